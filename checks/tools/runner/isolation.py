"""Forked processes with time limits."""

from __future__ import annotations

import contextlib
import json
import mmap
import os
import random
import select
import shutil
import signal
import tempfile
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn

from . import Json

# A block reports its own timeout. This is how much longer it gets before it is killed instead.
GRACE_SECONDS = 1.0
# An example's own children may hold its pipe open, so its end is also polled for.
POLL_SECONDS = 0.2
MAX_RESULT_BYTES = 4 << 20


class Child:
    """What a forked block has of its parent: a scratch folder, and ways to report."""

    def __init__(self) -> None:
        self.folder = tempfile.mkdtemp()
        self.reader, self.writer = os.pipe()
        self.progress = memoryview(mmap.mmap(-1, 4)).cast("i")  # survives a crash
        self.pid = 0

    def finish(self, result: Json) -> NoReturn:
        if os.getpid() == self.pid:  # not a process that the example forked
            with open(self.writer, "wb") as pipe:
                pipe.write(json.dumps(result).encode() + b"\n")
        os._exit(0)


class Job(NamedTuple):
    work: Callable[[Child], None]
    timeout: float
    solo: bool


def silence_streams() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(null, stream)
    os.close(null)


@contextlib.contextmanager
def deadline(seconds: int) -> Iterator[None]:
    """Ends this process if the block takes longer."""
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)


def ending_of(status: int) -> Json:
    code = os.waitstatus_to_exitcode(status)
    if code == -signal.SIGALRM:
        return {"end": "timeout"}
    return {"end": "crash", "detail": signal.strsignal(-code) if code < 0 else f"exit status {code}"}


def fork() -> int:
    """Python reseeds after a fork, which would undo a seed that the project's code chose."""
    state = random.getstate()
    pid = os.fork()
    if pid == 0:
        random.setstate(state)
    return pid


def run_apart(work: Callable[[], None]) -> Json | None:
    """Runs `work` in a fork. If it did not return, says how it ended."""
    returned = mmap.mmap(-1, 1)
    pid = fork()
    if pid == 0:
        try:
            work()
            returned[0] = 1
        finally:
            os._exit(1)
    status = os.waitpid(pid, 0)[1]
    return None if returned[0] else ending_of(status)


class Running:
    def __init__(self, index: int, job: Job) -> None:
        self.index = index
        self.solo = job.solo
        self.child = Child()
        self.received = b""
        self.due = time.monotonic() + job.timeout + GRACE_SECONDS
        self.pid = fork()
        if self.pid == 0:
            self.child.pid = os.getpid()
            try:
                os.setpgid(0, 0)
                job.work(self.child)
            except BaseException:
                self.child.finish({"end": "runner_failed", "detail": traceback.format_exc(limit=-2)})
            os._exit(1)
        os.close(self.child.writer)

    def poll(self, readable: bool) -> Json | None:
        """The result, once there is one."""
        if readable:
            chunk = os.read(self.child.reader, 1 << 16)
            self.received += chunk
            if not chunk or chunk.endswith(b"\n") or len(self.received) > MAX_RESULT_BYTES:
                return self.collect(timed_out=False)
        elif os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            pending = select.select([self.child.reader], [], [], 0)[0]
            return None if pending else self.collect(timed_out=False)
        return self.collect(timed_out=True) if time.monotonic() > self.due else None

    def collect(self, timed_out: bool) -> Json:
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(OSError):
                kill(self.pid, signal.SIGKILL)
        ending = ending_of(os.waitpid(self.pid, 0)[1])
        os.close(self.child.reader)
        shutil.rmtree(self.child.folder, ignore_errors=True)
        with contextlib.suppress(ValueError, TypeError):
            return {**json.loads(self.received)}
        return {**({"end": "timeout"} if timed_out else ending), "line": self.child.progress[0]}


def run_all(jobs: list[Job], workers: int) -> Iterator[tuple[int, Json]]:
    """Yields each job's index and result. A solo job runs while no other does."""
    waiting = deque(enumerate(jobs))
    running: list[Running] = []
    while waiting or running:
        while waiting and len(running) < workers:
            if running and (running[0].solo or waiting[0][1].solo):
                break
            running.append(Running(*waiting.popleft()))
        readable = select.select([each.child.reader for each in running], [], [], POLL_SECONDS)[0]
        for each in list(running):
            result = each.poll(each.child.reader in readable)
            if result is not None:
                running.remove(each)
                yield each.index, result
