"""Gives the repository's own distributions the metadata and the version file that a build would."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from . import REPOSITORY, Json


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


class VersionFile:
    """Loads what setuptools-scm writes."""

    def __init__(self, version: str) -> None:
        self.version = version

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        numbers = tuple(map(int, re.findall(r"\d+", self.version)))
        for name, value in {"version": self.version, "version_tuple": numbers, "commit_id": None}.items():
            vars(module).update({name: value, f"__{name}__": value})


class Finder:
    """It comes last, and yields to an installed copy."""

    def __init__(self, distributions: list[Json]) -> None:
        self.distributions = distributions

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        places = [f"{folder}/{name.rpartition('.')[2]}.py" for folder in path or ()]
        for facts in self.distributions:
            if REPOSITORY + facts.get("version_file", "") in places:
                return ModuleSpec(name, VersionFile(facts["version"]))  # type: ignore[arg-type]
        return None

    def invalidate_caches(self) -> None:
        pass

    def find_distributions(self, context: Any = None) -> Iterator[Any]:
        from importlib import metadata  # slow, and seldom needed

        class Uninstalled(metadata.Distribution):
            def __init__(self, facts: Json) -> None:
                self.facts = facts

            def read_text(self, filename: str) -> str | None:
                return files_of(self.facts).get(filename)

            def locate_file(self, path: Any) -> Any:
                return Path(REPOSITORY, path)

        wanted = getattr(context, "name", None)
        for facts in self.distributions:
            if wanted is None or normal(wanted) == facts["name"]:
                own = metadata.DistributionFinder.Context(name=facts["name"])
                if not any(metadata.MetadataPathFinder().find_distributions(own)):
                    yield Uninstalled(facts)


def files_of(facts: Json) -> dict[str, str]:
    groups = (f"[{group}]\n" + "\n".join(lines) for group, lines in facts["entry_points"].items())
    return {
        "METADATA": f"Metadata-Version: 2.1\nName: {facts['name']}\nVersion: {facts['version']}\n",
        "entry_points.txt": "\n".join(groups),
    }


def supply(distributions: list[Json]) -> None:
    if distributions:
        sys.meta_path.append(Finder(distributions))
