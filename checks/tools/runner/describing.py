"""Writes the type of a value as an annotation with full names, and runs none of the value's own code."""

from __future__ import annotations

import functools
import io
import itertools
import re
import sys
import types
from collections.abc import Iterable
from typing import Any

UNKNOWN = "object"
MAX_ELEMENTS = 20
LONGEST_RECORD = 8
LONGEST_PEEK = 1000

TEST_FILE = re.compile(r"^/repo/(.*/)?((tests?|testing_?utils?)/.*|test_[^/]*|[^/]*_test\.py|conftest\.py)$")
STAND_INS = {
    "mock",
    "unittest",
    "pretend",
    "flexmock",
    "freezegun",
    "pytest_mock",
    "_pytest",
    "abc",
    "typing",
}
PLAIN = (str, bytes, int, float, list, dict, tuple, set)
PEEKABLE = [type(iter(each)) for each in ([0], (0,), {0: 0}, {0: 0}.values(), {0: 0}.items())]
PROTOCOLS = (("__next__", "Iterator"), ("__call__", "Callable"), ("__iter__", "Iterable"))
WELL_KNOWN: dict[type, str] = {
    type(None): "None",
    types.GeneratorType: "generator",
    types.ModuleType: "types.ModuleType",
    types.TracebackType: "types.TracebackType",
    types.FrameType: "types.FrameType",
    functools.partial: "collections.abc.Callable",
    io.TextIOBase: "typing.TextIO",
    io.BufferedIOBase: "typing.BinaryIO",
}


def annotation_of(value: Any, depth: int = 3) -> str:
    kind: Any = type(value)
    if depth and kind in (list, set, frozenset, tuple, dict) and value:
        if kind is dict:
            return f"dict[{union_of(value, depth)}, {union_of(value.values(), depth)}]"
        if kind is tuple and len(value) <= LONGEST_RECORD:
            return f"tuple[{', '.join([annotation_of(item, depth - 1) for item in value])}]"
        return f"{kind.__name__}[{union_of(value, depth)}{', ...' if kind is tuple else ''}]"
    if depth and kind in PEEKABLE and 0 < value.__length_hint__() <= LONGEST_PEEK:
        # Pickling support lists what is left in it, and takes nothing out.
        return f"collections.abc.Iterator[{union_of(value.__reduce__()[1][0], depth)}]"
    if kind in (re.Pattern, re.Match):
        text = value.pattern if kind is re.Pattern else value.re.pattern
        return f"re.{kind.__name__}[{'str' if isinstance(text, str) else 'bytes'}]"
    return f"type[{name_of(value)}]" if issubclass(kind, type) else name_of(kind)


def union_of(items: Iterable[Any], depth: int) -> str:
    sample = itertools.islice(items, MAX_ELEMENTS)
    return " | ".join(sorted({annotation_of(item, depth - 1) for item in sample}))


@functools.cache
def name_of(kind: type) -> str:
    """The nearest class that an annotation could name: not a mock, nor one of a test's or an example's.

    A built-in class that it inherits from follows in parentheses.
    """
    bases = kind.__mro__[:-1]
    if any(base.__name__ == "NonCallableMock" for base in bases):
        return UNKNOWN
    for base, known in WELL_KNOWN.items():
        if issubclass(kind, base):
            return known
    for base in bases:
        if name := public_name(base):
            plain = next((each.__name__ for each in PLAIN if each in bases), None)
            if base.__module__ == "builtins":
                return base.__name__
            if not plain and base.__module__.startswith("numpy") and base.__name__ != "ndarray":
                return UNKNOWN  # Its scalars pass for Python's own.
            return f"{name}({plain})" if plain else name
    for method, protocol in PROTOCOLS:
        if any(method in vars(base) for base in bases):
            return f"collections.abc.{protocol}"
    return UNKNOWN


def public_name(kind: type) -> str | None:
    """By the module that defines it in the repository, and by the shortest path outside."""
    module = sys.modules.get(kind.__module__)
    source = getattr(module, "__dict__", {}).get("__file__") or ""
    parts = kind.__module__.split(".")
    if parts[0] in STAND_INS or parts[0] == "__main__" or TEST_FILE.match(source):
        return None
    if kind.__name__.startswith("_") and not source.startswith("/repo/"):
        return None
    for length in [len(parts)] if source.startswith("/repo/") else range(1, len(parts) + 1):
        home = ".".join(parts[:length])
        owner: Any = sys.modules.get(home)
        for part in kind.__qualname__.split("."):
            owner = getattr(owner, "__dict__", {}).get(part)
        # A test may have put a subclass in its place, as those do that stop the clock.
        if isinstance(owner, type) and kind in owner.__mro__:
            return f"{home}.{kind.__qualname__}"
    return None
