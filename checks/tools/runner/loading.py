"""A file whose examples are to run, and the names that they start with."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from . import REPOSITORY, Json, importing
from .errors import describe
from .statements import run_tolerantly


def holds(doc: object, block: Json) -> bool:
    if not isinstance(doc, str):
        return False
    squeezed = "".join(doc.split())
    return all("".join(line.split()) in squeezed for line in block["text"].splitlines())


class LoadedFile:
    def __init__(self, plan: Json, file: Json, preamble: str) -> None:
        self.facts: Json = {}
        self.module: ModuleType | None = None
        self.bare: dict[str, Any] = {"__name__": "__main__"}  # for examples that do not see the module
        path = REPOSITORY + file["path"]
        if file["name"]:
            try:
                self.module = importing.imported_from(path) or importing.import_file(file["name"], path)
            except BaseException as error:
                self.facts["error"] = describe(error)
                return
        self.with_globals = plan["module_globals"] and self.module is not None
        own = dict(vars(self.module)) if self.with_globals else {}
        self.namespace = {**self.bare, **own}
        self.facts["preamble_error"] = run_tolerantly(preamble, "<preamble>", self.namespace)
        self.facts["setup_error"] = run_tolerantly(plan["setup"], "<setup>", self.namespace)
        said = set((preamble + plan["setup"]).replace(",", " ").split())
        for name, value in self.namespace.items():
            if name not in own or own[name] is not value or name in said or "*" in said:
                self.bare[name] = value
        importing.preload(file["preload"])

    def names_for(self, blocks: list[Json]) -> dict[str, Any] | None:
        """Nothing for a string that turns out to be nobody's docstring."""
        if all(block["script"] for block in blocks):
            return dict(self.bare)
        if not blocks[0]["attached"]:
            return dict(self.namespace)
        for owner in self.documented():
            with contextlib.suppress(Exception):
                if holds(owner.__doc__, blocks[0]):
                    name = (
                        owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", "")
                    )
                    home = sys.modules.get(name)
                    return {**self.namespace, **(vars(home) if home and self.with_globals else {})}
        return None

    def documented(self) -> Iterator[Any]:
        """The modules of this package, what they hold, and what their classes hold."""
        package = getattr(self.module, "__name__", "").partition(".")[0]
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] == package:
                yield module
                for value in list(vars(module).values()):
                    yield value
                    if issubclass(type(value), type):
                        yield from vars(value).values()

    def rewrites(self, block: Json) -> bool:
        """Whether the docstring is a template, which a decorator fills in when the module is imported."""
        if not block["as_written"] or not any(mark in block["text"] for mark in "{%$"):
            return False
        try:
            doc = functools.reduce(getattr, filter(None, block["source"].split(".")), self.module).__doc__
        except Exception:
            return False
        return isinstance(doc, str) and ">>>" in doc and not holds(doc, block)
