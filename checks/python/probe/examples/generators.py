"""The random generators that an import leaves behind, and that every fork would draw the same from."""

from __future__ import annotations

import contextlib
import copy
import functools
import gc
import os
import random
import sys
from types import BuiltinMethodType, CodeType, MethodType
from typing import Any

from . import STANDARD_LIBRARY


def kinds_of_generator() -> set[Any]:
    """Matched exactly, since a subclass's code is the project's."""
    numpy = sys.modules.get("numpy.random")
    return {random.Random, *(getattr(numpy, name, random.Random) for name in ("RandomState", "Generator"))}


def uses_chance(called: list[tuple[CodeType, dict[str, Any]]]) -> bool:
    """Whether any of this code, each with its globals, names `random`, a generator or a method of one."""
    kinds = kinds_of_generator()
    for code, names in called:
        if code.co_filename.startswith(STANDARD_LIBRARY):
            if os.path.basename(code.co_filename) == "random.py":
                return True
            continue
        if "random" in code.co_names:
            return True
        for value in map(names.get, code.co_names):
            is_method = type(value) is MethodType or type(value) is BuiltinMethodType
            found = type(getattr(value, "__self__", None) if is_method else value)
            if type(found) is type and found in kinds:
                return True
    return False


class Generators:
    """Made after the import. A generator counts as seeded if another process's import left it the same."""

    def __init__(self, earlier_marks: list[str] | None) -> None:
        self.shared_state = random.getstate()
        self.unseeded: list[Any] = []
        if earlier_marks is not None:
            self.unseeded = [each for mark, each in self.marked if mark not in earlier_marks]

    @functools.cached_property
    def marked(self) -> list[tuple[str, Any]]:
        """Each with the number that it would draw next."""
        objects: list[Any] = gc.get_objects()
        marked = []
        for found in (each for kind in kinds_of_generator() for each in objects if type(each) is kind):
            with contextlib.suppress(Exception):
                marked.append((repr(copy.deepcopy(found).random()), found))
        return marked

    def marks(self) -> list[str]:
        return [mark for mark, _ in self.marked]

    def enter_fork(self) -> None:
        # Python reseeds after a fork, which would undo a seed that the module or the set-up chose.
        random.setstate(self.shared_state)
        for each in self.unseeded:
            with contextlib.suppress(Exception):
                if hasattr(each, "bit_generator"):
                    each.bit_generator.state = type(each.bit_generator)().state
                else:
                    each.seed()
