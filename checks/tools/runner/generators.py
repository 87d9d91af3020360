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

frozen: list[Any] = []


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


def renew(generator: Any) -> None:
    with contextlib.suppress(Exception):
        if hasattr(generator, "bit_generator"):
            generator.bit_generator.state = type(generator.bit_generator)().state
        else:
            generator.seed()


def freeze() -> None:
    """Hides all objects from the collector, so that no fork reads them again, and lists their generators.

    An instance of a subclass does not count, since its code is the project's.
    """
    numpy = sys.modules.get("numpy.random")
    old, new = (getattr(numpy, name, None) for name in ("RandomState", "Generator"))
    plain = random.Random
    frozen.extend(
        each for each in gc.get_objects() if (kind := type(each)) is plain or kind is old or kind is new
    )
    gc.freeze()


class Generators:
    """Made in a block's fork. Those that another process's import left in another state get a new seed."""

    def __init__(self, earlier_marks: list[str] | None) -> None:
        freeze()
        self.all = list(frozen)
        if earlier_marks is not None:
            for each in self.all:
                if mark_of(each) not in earlier_marks:
                    renew(each)

    def marks(self) -> list[str]:
        return [mark_of(each) for each in self.all]
