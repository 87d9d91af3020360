"""The random generators that an import leaves behind, and that every fork would draw the same from."""

from __future__ import annotations

import contextlib
import gc
import os
import pickle
import random
import sys
from types import CodeType
from typing import Any

from . import STANDARD_LIBRARY

NAMES_OF_CHANCE = frozenset({"random", "default_rng", "RandomState"})


def names_chance(code: CodeType) -> bool:
    """Notices draws from a generator that is made later, or that is another library's."""
    if code.co_filename.startswith(STANDARD_LIBRARY):
        return os.path.basename(code.co_filename) == "random.py"
    return not NAMES_OF_CHANCE.isdisjoint(code.co_names)


def mark_of(generator: Any) -> str:
    """The number that it would draw next."""
    try:
        return repr(pickle.loads(pickle.dumps(generator)).random())
    except Exception:
        return ""


def find_all() -> list[Any]:
    """Not instances of subclasses, whose code is the project's."""
    numpy = sys.modules.get("numpy.random")
    old, new = (getattr(numpy, name, None) for name in ("RandomState", "Generator"))
    plain = random.Random
    return [each for each in gc.get_objects() if (kind := type(each)) is plain or kind is old or kind is new]


class Generators:
    """Made after the import. A generator counts as seeded if another process's import left it the same."""

    def __init__(self, earlier_marks: list[str] | None) -> None:
        self.all = find_all()
        self.unseeded: list[Any] = []
        if earlier_marks is not None:
            self.unseeded = [each for each in self.all if mark_of(each) not in earlier_marks]

    def marks(self) -> list[str]:
        return [mark_of(each) for each in self.all]

    def renew_unseeded(self) -> None:
        for each in self.unseeded:
            with contextlib.suppress(Exception):
                if hasattr(each, "bit_generator"):
                    each.bit_generator.state = type(each.bit_generator)().state
                else:
                    each.seed()
