"""GitHub behind itself: reads that show an older state, and writes that land after their answer."""

import copy
import math
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from .model import Repository


class Replica:
    """A repository's threads as they are now, for `times` reads or `seconds` from the first."""

    def __init__(
        self, repo: Repository, shared: Iterable[object], path: str, times: int, seconds: float
    ) -> None:
        self.repo, self.path, self.times, self.seconds, self.until = repo, path, times, seconds, math.inf
        self.issues = copy.deepcopy(repo.issues, {id(each): each for each in shared})

    def answers(self, path: str) -> bool:
        if not self.times or f"/{self.repo.full_name}/" not in path or not re.search(self.path, path):
            return False
        self.times, self.until = self.times - 1, min(self.until, time.monotonic() + self.seconds)
        return time.monotonic() < self.until


class Lag:
    """Guarded by the lock of the model."""

    def __init__(self, lock: threading.RLock) -> None:
        self.replica: Replica | None = None
        self.stale_reads = self.late_writes = 0
        self._lock = lock
        self._pending: list[tuple[float, Callable[[], object]]] = []

    @contextmanager
    def view(self, method: str, path: str) -> Iterator[None]:
        """Every request sees the writes that are due, however late their timers are."""
        with self._lock:
            self.land()
            if method == "GET" and (replica := self.replica) and replica.answers(path):
                self.stale_reads += 1
                present, replica.repo.issues = replica.repo.issues, replica.issues
                try:
                    yield
                finally:
                    replica.repo.issues = present
                return
        yield

    def postpone(self, write: Callable[[], object], seconds: float) -> None:
        with self._lock:
            self.late_writes += 1
            self._pending.append((time.monotonic() + seconds, write))
        timer = threading.Timer(seconds, self.land)
        timer.daemon = True
        timer.start()

    def land(self, everything: bool = False) -> None:
        with self._lock:
            for entry in [entry for entry in self._pending if everything or entry[0] <= time.monotonic()]:
                self._pending.remove(entry)
                entry[1]()
