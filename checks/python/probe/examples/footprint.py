"""Notes which of the repository's files and folders the project's code looks at, besides its modules."""

from __future__ import annotations

import sys
from os import getcwd
from sys import _getframe
from typing import Any

from . import REPOSITORY
from .isolation import fork

# Audit events whose first argument is a path, and what marks that kind of path.
ENDINGS = {"open": "", "sqlite3.connect": "", "os.listdir": "/", "os.scandir": "/"}
NEW_PROCESS = {"subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "_posixsubprocess.fork_exec"}
WATCHED = {*ENDINGS, *NEW_PROCESS}
MAX_PATHS = 2000
EVERYTHING = ""


class Footprint:
    """Its hook runs inside the example, so it calls nothing that the example could have mocked."""

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.scratch: str | None = None

    def start(self) -> None:
        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in WATCHED:
                self.on_event(event, arguments, _getframe().f_back)

        sys.addaudithook(hook)

    def enter_block(self, scratch: str) -> None:
        """What a block looks for in its current folder, it would be given from the top of the repository."""
        self.scratch = scratch + "/"
        self.paths.clear()

    def on_event(self, event: str, arguments: tuple[Any, ...], caller: Any) -> None:
        if event in NEW_PROCESS:
            if not (caller and caller.f_code is fork.__code__):
                self.paths.add(EVERYTHING)
        # Importing lists every folder that may hold a module.
        elif not (ENDINGS[event] and caller and "importlib" in caller.f_code.co_filename):
            name = arguments[0]
            self.note(name.decode(errors="replace") if type(name) is bytes else name, ENDINGS[event])

    def note(self, name: object, ending: str) -> None:
        if not isinstance(name, str) or name.endswith((".py", ".pyc")):
            return
        try:
            path = name if name.startswith("/") else f"{getcwd()}/{name}"
        except OSError:  # The current folder was removed.
            return
        path = path.encode(errors="replace").decode()  # A lone surrogate would spoil the whole reply.
        for top in (REPOSITORY, self.scratch or REPOSITORY):
            if f"{path}/".startswith(top):
                self.paths.add(f"./{path[len(top) :]}{ending}" if len(self.paths) < MAX_PATHS else EVERYTHING)


footprint = Footprint()
