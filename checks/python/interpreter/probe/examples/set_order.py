"""Whether a block handled a set whose order another hash seed could change.

Most sets show in the code that makes or names them. The exception is `set()`, which is too often only a
record of what was seen: it counts once it, or any set, is seen to get a member whose hash has a seed.
"""

from __future__ import annotations

import dis
import os
import sys
from types import BuiltinMethodType, CodeType, FrameType
from typing import Any

from . import STANDARD_LIBRARY

MAKERS = {"set", "frozenset"}
OTHER_NAMES = {"hash", "union", "intersection", "difference", "symmetric_difference"}
FILLERS = {"add", "update", "symmetric_difference_update"}
VIEWS = {"keys", "items"}
OPERATOR_FUNCTIONS = {"or_", "ior", "xor", "ixor", "__or__", "__ior__"}
# Python 3.11 and later have one instruction for them all.
OPERATORS = {"OR": "|", "XOR": "^", "AND": "&", "SUBTRACT": "-"}
# Some versions of Python put these between a name and its call.
PADDING = {"PUSH_NULL", "PRECALL", "EXTENDED_ARG"}
# A larger set is not searched after each addition.
MAX_MEMBERS = 200


class SetWatch:
    def __init__(self) -> None:
        self.filled = False

    def start(self) -> None:
        if not self.filled:
            sys.setprofile(self.on_event)

    def on_event(self, frame: FrameType, event: str, function: Any) -> None:
        if event != "c_return" or type(function) is not BuiltinMethodType or function.__name__ not in FILLERS:
            return
        owner = function.__self__
        if isinstance(owner, set) and is_the_projects(frame.f_code) and has_seeded_member(owner):
            self.filled = True
            sys.setprofile(None)

    def saw_any(self, called: list[tuple[CodeType, dict[str, Any]]]) -> bool:
        """`called` has the code that ran, each with its globals."""
        own = [(code, names) for code, names in called if is_the_projects(code)]
        if self.filled or any(makes_sets(code, names) for code, names in own):
            return True
        if all(MAKERS.isdisjoint(code.co_names) for code, _ in own):
            return False
        # Another thread has no profiler.
        threaded = any(code.co_filename == f"{STANDARD_LIBRARY}/threading.py" for code, _ in called)
        return threaded or any(may_fill_unseen(code) for code, _ in own)


def is_the_projects(code: CodeType) -> bool:
    """The code of its dependencies counts too, but not Python's own or a runner's."""
    path = code.co_filename
    standard = path.startswith(STANDARD_LIBRARY) and "-packages/" not in path
    return not (standard or path.startswith(("<frozen", os.path.dirname(__file__))) or "/xdoctest/" in path)


def has_seeded_member(members: set[Any]) -> bool:
    return set.__len__(members) > MAX_MEMBERS or not all(map(has_fixed_hash, set.__iter__(members)))


def has_fixed_hash(value: Any) -> bool:
    return type(value) in (int, bool) or (type(value) is tuple and all(map(has_fixed_hash, value)))


def is_set(value: Any) -> bool:
    return type(value) in (set, frozenset)


def makes_sets(code: CodeType, module_globals: dict[str, Any]) -> bool:
    """Apart from `set()`, and from those that it only tests with `in`."""
    if not OTHER_NAMES.isdisjoint(code.co_names) or dis.opmap["BUILD_SET"] in code.co_code[::2]:
        return True
    named = {name for name in code.co_names if name in MAKERS or is_set(module_globals.get(name))}
    if not named and not any(map(is_set, code.co_consts)):
        return False
    steps = [step for step in dis.get_instructions(code) if step.opname not in PADDING]
    for step, following in zip(steps, steps[1:]):
        if not is_set(step.argval) and not (step.opcode in dis.hasname and step.argval in named):
            continue
        is_empty = step.argval in MAKERS and following.opname.startswith("CALL") and following.arg == 0
        if following.opname != "CONTAINS_OP" and not is_empty:
            return True
    return False


def may_fill_unseen(code: CodeType) -> bool:
    """Neither an operator nor `map(seen.add, names)` makes a call that a profiler is told of."""
    operators = "|^" if VIEWS.isdisjoint(code.co_names) else "|^&-"
    joins_types = False  # on this line, as in `isinstance(x, list | tuple)`
    for step in dis.get_instructions(code):
        if step.starts_line:
            joins_types = False
        joins_types |= step.opcode in dis.hasname and step.argval == "isinstance"
        if step.opname == "LOAD_ATTR" and step.argval in FILLERS and "NULL" not in step.argrepr:
            return True
        sign = step.argrepr[0] if step.opname == "BINARY_OP" else OPERATORS.get(step.opname.split("_")[-1])
        if sign and sign in operators and not joins_types:
            return True
    return not OPERATOR_FUNCTIONS.isdisjoint(code.co_names)
