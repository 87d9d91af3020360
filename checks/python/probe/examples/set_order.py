"""Whether a block handled a set whose order another hash seed could change. In doubt, it did."""

from __future__ import annotations

import dis
import os
import sys
from types import BuiltinMethodType, CodeType, FrameType
from typing import Any

MAKERS = {"set", "frozenset"}
OTHER_NAMES = {"hash", "union", "intersection", "difference", "symmetric_difference"}
FILLERS = {"add", "update", "symmetric_difference_update"}
NAME_LOADS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"}
# Some versions of Python put these between a name and its call.
PADDING = {"PUSH_NULL", "PRECALL", "EXTENDED_ARG"}
STANDARD_LIBRARY = os.path.dirname(os.__file__)
# A larger set is not searched after each addition.
MAX_MEMBERS = 200


class SetWatch:
    """Sees sets that start empty as they are filled. The others show in the code that makes or names them."""

    def __init__(self) -> None:
        self.filled = False

    def start(self) -> None:
        if not self.filled:
            sys.setprofile(self.on_event)

    def on_event(self, frame: FrameType, event: str, function: Any) -> None:
        if event != "c_return" or type(function) is not BuiltinMethodType or function.__name__ not in FILLERS:
            return
        owner = function.__self__
        if isinstance(owner, set) and is_the_projects(frame.f_code) and has_seeded_order(owner):
            self.filled = True
            sys.setprofile(None)

    def saw_any(self, called: list[tuple[CodeType, dict[str, Any]]]) -> bool:
        """`called` has the code that ran, each with its globals."""
        return self.filled or any(is_the_projects(code) and uses_sets(code, names) for code, names in called)


def is_the_projects(code: CodeType) -> bool:
    """The code of its dependencies counts too, but not Python's own or a runner's."""
    path = code.co_filename
    standard = path.startswith(STANDARD_LIBRARY) and "-packages/" not in path
    return not (standard or path.startswith(("<frozen", os.path.dirname(__file__))) or "/xdoctest/" in path)


def has_seeded_order(members: set[Any]) -> bool:
    size = set.__len__(members)
    return size > MAX_MEMBERS or (size > 1 and not all(map(has_fixed_hash, set.__iter__(members))))


def has_fixed_hash(value: Any) -> bool:
    return type(value) in (int, bool) or (type(value) is tuple and all(map(has_fixed_hash, value)))


def uses_sets(code: CodeType, module_globals: dict[str, Any]) -> bool:
    if not OTHER_NAMES.isdisjoint(code.co_names) or dis.opmap["BUILD_SET"] in code.co_code[::2]:
        return True
    named = {name for name in code.co_names if name in MAKERS or is_set(module_globals.get(name))}
    if not named and not any(map(is_set, code.co_consts)):
        return False
    steps = [step for step in dis.get_instructions(code) if step.opname not in PADDING]
    if named and any(map(may_fill_unseen, steps)):
        return True
    for step, following in zip(steps, steps[1:]):
        names_one = isinstance(step.argval, str) and step.opcode in dis.hasname and step.argval in named
        if (names_one or is_set(step.argval)) and not leaves_order_unseen(step, following):
            return True
    return False


def may_fill_unseen(step: dis.Instruction) -> bool:
    """Neither an operator nor `map(seen.add, names)` makes a call that a profiler is told of."""
    if step.opname == "LOAD_ATTR":
        return step.argval in FILLERS and "NULL" not in step.argrepr
    return step.opname.endswith(("_OR", "_XOR")) or (step.opname == "BINARY_OP" and step.argrepr[0] in "|^")


def leaves_order_unseen(step: dis.Instruction, following: dis.Instruction) -> bool:
    """True of `x in NAMES`, and of `set()`, which is watched as it fills."""
    if following.opname == "CONTAINS_OP":
        return True
    is_bare_call = following.opname in ("CALL", "CALL_FUNCTION") and following.arg == 0
    return is_bare_call and step.opname in NAME_LOADS and step.argval in MAKERS


def is_set(value: Any) -> bool:
    return type(value) in (set, frozenset)
