"""Notes which of the repository's files and folders the project's code looks at, besides its modules."""

from __future__ import annotations

import os
import sys
from typing import Any

from . import REPOSITORY, bytecode

# Audit events whose first argument is a path, and what marks that kind of path.
ENDINGS = {"open": "", "sqlite3.connect": "", "os.listdir": "/", "os.scandir": "/"}
MAX_PATHS = 2000
EVERYTHING = ""

paths: set[str] = set()


def start() -> None:
    sys.addaudithook(on_event)


def on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ENDINGS or not isinstance(arguments[0], (str, bytes, os.PathLike)):
        return
    try:
        name = os.fsdecode(arguments[0])
        # Importing reads modules and lists every folder that may hold one.
        if ENDINGS[event] and "importlib" in sys._getframe(1).f_code.co_filename:
            return
        if not name.endswith((".py", ".pyc")) and not name.startswith(bytecode.FOLDER):
            note(os.path.realpath(name), ENDINGS[event])
    except Exception:  # It would be taken for the example's own.
        paths.add(EVERYTHING)


def note(path: str, ending: str) -> None:
    if f"{path}/".startswith(REPOSITORY):
        paths.add(path[len(REPOSITORY) :] + ending if len(paths) < MAX_PATHS else EVERYTHING)
