"""What forks that run side by side share."""

from __future__ import annotations

import contextlib
import fcntl
import importlib
import os
import sys
import tempfile
from collections.abc import Iterator

from .generators import freeze
from .importing import RepositoryLoader, is_installed
from .isolation import deadline


def nameless_file() -> int:
    descriptor, path = tempfile.mkstemp()
    os.unlink(path)
    return descriptor


class Lock:
    """Between the forks of the process that made it. One that dies lets go."""

    def __init__(self) -> None:
        self.file = nameless_file()

    @contextlib.contextmanager
    def held(self, alone: bool) -> Iterator[None]:
        fcntl.lockf(self.file, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        try:
            yield
        finally:
            fcntl.lockf(self.file, fcntl.LOCK_UN)


def is_foreign(name: str) -> bool:
    facts = vars(sys.modules[name]) if sys.modules[name] else {}
    return is_installed(facts.get("__file__") or "") and not isinstance(
        facts.get("__loader__"), RepositoryLoader
    )


class LateImports:
    """Installed modules that an example imported as it ran. Later forks start with them."""

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        self.file = nameless_file()
        fcntl.fcntl(self.file, fcntl.F_SETFL, os.O_APPEND)
        self.read = 0

    def tell(self, names: list[str]) -> None:
        with contextlib.suppress(Exception):  # The example may have closed the file, or left anything there.
            os.write(self.file, "".join(f"{name} " for name in names if is_foreign(name)).encode())

    def catch_up(self) -> None:
        told = os.pread(self.file, os.fstat(self.file).st_size - self.read, self.read)
        self.read += len(told)
        for name in told.decode(errors="replace").split():
            with deadline(self.seconds), contextlib.suppress(BaseException):
                importlib.import_module(name)
        if told:
            freeze()
