"""Notes which of the repository's functions run in this process."""

from __future__ import annotations

import inspect
import sys
import threading
import time
from types import CodeType, FrameType
from typing import Any

from . import REPOSITORY

TOOL = 4  # an id that no debugger, profiler or coverage tool claims
# Before Python 3.12 every call costs, so a long run goes on unwatched.
IMPORT_SECONDS = 20.0
EXAMPLE_SECONDS = 3.0


class Notes:
    def __init__(self, is_last: bool) -> None:
        self.is_last = is_last
        self.seen: dict[int, CodeType] = {}  # By the code's id, since hashing code reads all of it.
        self.due = time.process_time() + (EXAMPLE_SECONDS if is_last else IMPORT_SECONDS)
        self.events = 0
        self.complete = True

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        self.seen[id(frame.f_code)] = frame.f_code
        self.events += 1
        if self.events % 1024 == 0 and time.process_time() > self.due:
            self.complete = False
            sys.setprofile(None)


notes: Notes | None = None
earlier: list[Notes | None] = []  # To free them would make a fork copy every page that holds code.


def on_start(code: CodeType, offset: int) -> Any:
    if notes is not None and code.co_filename.startswith(REPOSITORY):
        notes.seen[id(code)] = code
        # The forks must hear of it too, and to ask anew would take longer than most examples.
        if not notes.is_last:
            return None
    return sys.monitoring.DISABLE


def start(is_last: bool) -> None:
    """Forgets what ran so far. `is_last` in an example's fork, and not in those that import for it."""
    global notes
    earlier.append(notes)
    notes = Notes(is_last)
    if sys.version_info < (3, 12):
        threading.setprofile(notes.on_event)
        sys.setprofile(notes.on_event)
    elif sys.monitoring.get_tool(TOOL) is None:
        sys.monitoring.use_tool_id(TOOL, "docent")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.PY_START, on_start)
        sys.monitoring.set_events(TOOL, sys.monitoring.events.PY_START)


def start_again() -> None:
    """For a fork that goes on to an example with names of its own."""
    if notes is not None:
        start(is_last=True)
        if sys.version_info >= (3, 12):
            sys.monitoring.restart_events()


def names() -> dict[str, str] | None:
    """By path, with spaces between them. An inner function counts as the one around it. None if unknown."""
    if notes is None or not notes.complete:
        return None
    found: dict[str, set[str]] = {}
    for code in list(notes.seen.values()):
        # The body of a module or a class is not optimised.
        if code.co_filename.startswith(REPOSITORY) and code.co_flags & inspect.CO_OPTIMIZED:
            name = getattr(code, "co_qualname", code.co_name).partition(".<")[0]
            found.setdefault(code.co_filename, set()).add(name)
    return {path.removeprefix(REPOSITORY): " ".join(sorted(each)) for path, each in found.items()}
