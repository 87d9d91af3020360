"""The repository as mypy sees it: some files replaced, and none trusted by its date."""

from __future__ import annotations

import errno
import hashlib
import os
import stat

from mypy.fscache import FileSystemCache

# Everything imported from such a module is Any.
OPAQUE_MODULE = "def __getattr__(name): ...\n"


class OverBudget(BaseException):
    """Not an Exception, which mypy would take for a crash of its own."""


class Files(FileSystemCache):
    """Shows `texts` in place of the files at those absolute paths, and the `hidden` ones not at all."""

    def __init__(self, repository: str, texts: dict[str, str], hidden: set[str], budget: int | None) -> None:
        super().__init__()
        self.prefix = repository + os.sep
        # The BOM overrides a coding line, which no longer describes a decoded text.
        self.texts = {path: text.encode("utf-8-sig", "replace") for path, text in texts.items()}
        self.hidden = hidden
        self.budget = budget
        self.opened: set[str] = set()
        self.stamps: dict[str, os.stat_result | None] = {}

    def stat_or_none(self, path: str) -> os.stat_result | None:
        """mypy trusts a size and a whole-second mtime, so the mtime is made from the contents."""
        if path not in self.stamps:
            self.stamps[path] = self.stamp(os.path.abspath(path))
        return self.stamps[path]

    def stamp(self, path: str) -> os.stat_result | None:
        if path in self.hidden or not os.path.exists(path):
            return None
        real = os.stat(path)
        if not (
            path.endswith((".py", ".pyi")) and path.startswith(self.prefix) and stat.S_ISREG(real.st_mode)
        ):
            return real
        data = self.contents(path)
        mtime = int.from_bytes(hashlib.sha256(data).digest()[:6], "big")
        return os.stat_result((*real[:6], len(data), mtime, mtime, mtime))

    def stat(self, path: str) -> os.stat_result:
        """What older versions of mypy call."""
        found = self.stat_or_none(path)
        if found is None:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        return found

    def read(self, path: str) -> bytes:
        """mypy reads a file only when its cache does not answer for it."""
        path = os.path.abspath(path)
        if path not in self.texts:
            self.opened.add(path)
        if self.budget is not None and len(self.opened) > self.budget:
            raise OverBudget
        return self.contents(path)

    def hash_digest(self, path: str) -> str:
        return hashlib.sha256(self.read(path)).hexdigest()

    def contents(self, path: str) -> bytes:
        if path in self.texts:
            return self.texts[path]
        with open(path, "rb") as file:
            return file.read()
