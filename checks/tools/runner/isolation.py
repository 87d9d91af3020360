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
from typing import NamedTuple, NoReturn, TypeVar

from . import Json

# A block reports its own timeout. This is how much longer it gets before it is killed instead.
GRACE_SECONDS = 1.0
# An example's own children may hold its pipe open, so its end is also polled for.
POLL_SECONDS = 0.2
MAX_RESULT_BYTES = 16 << 20
RETURNED = 117  # an exit status that a module is unlikely to end with
LAST_LINE = b"null\n"

Thing = TypeVar("Thing")


class Child:
    """What a fork has of its parent: a scratch folder, and ways to report."""

    def __init__(self, seconds: float) -> None:
        self.folder = tempfile.mkdtemp()
        self.reader, self.writer = os.pipe()
        # These survive a crash: the line that runs and the number of its block, and when to give up.
        self.progress = memoryview(mmap.mmap(-1, 8)).cast("i")
        self.progress[1] = -1
        self.due = memoryview(mmap.mmap(-1, 8)).cast("d")
        self.allow(seconds)
        self.pid = 0

    def allow(self, seconds: float) -> None:
        self.due[0] = time.monotonic() + seconds + GRACE_SECONDS

    def send(self, result: Json | None) -> None:
        if os.getpid() != self.pid:  # a process that the example forked
            os._exit(0)
        data = json.dumps(result).encode() + b"\n"
        while data:
            data = data[os.write(self.writer, data) :]

    def finish(self) -> NoReturn:
        self.send(None)
        os._exit(0)


class Job(NamedTuple):
    work: Callable[[Child], None]
    blocks: list[str]  # the ids of those that it reports on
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
    if code == -signal.SIGKILL:  # Nothing else in the sandbox sends it unasked.
        return {"end": "memory"}
    return {"end": "crash", "detail": signal.strsignal(-code) if code < 0 else f"exit status {code}"}


def fork() -> int:
    """Python reseeds after a fork, which would undo a seed that the project's code chose."""
    state = random.getstate()
    pid = os.fork()
    if pid == 0:
        random.setstate(state)
    return pid


def leave_fork() -> NoReturn:
    """Ends the work of `run_apart` as if it had returned."""
    os._exit(RETURNED)


def run_apart(
    work: Callable[[Thing], None], things: list[Thing], at_once: int, prepare: Callable[[], None]
) -> Iterator[tuple[Thing, Json]]:
    """Does `work` on each thing in a fork. Yields those on which it did not return, with how it ended."""
    running: dict[int, Thing] = {}
    waiting = deque(things)
    while waiting or running:
        while waiting and len(running) < at_once:
            thing = waiting.popleft()
            prepare()
            pid = fork()
            if pid == 0:
                try:
                    work(thing)
                    leave_fork()
                finally:
                    os._exit(1)
            running[pid] = thing
        pid, status = os.wait()
        if pid in running:  # and not a process that an import started
            thing = running.pop(pid)
            if os.waitstatus_to_exitcode(status) != RETURNED:
                yield thing, ending_of(status)


class Running:
    def __init__(self, job: Job, seconds: float) -> None:
        self.job = job
        self.child = Child(seconds)
        self.received = b""
        self.pid = fork()
        if self.pid == 0:
            self.child.pid = os.getpid()
            try:
                os.setpgid(0, 0)
                job.work(self.child)
            except BaseException:
                detail = traceback.format_exc(limit=-2)
                for block in job.blocks:
                    self.child.send({"block": block, "end": "runner_failed", "detail": detail})
            finally:
                self.child.finish()
        os.close(self.child.writer)

    def poll(self, readable: bool) -> list[Json] | None:
        """The results, once it has ended."""
        if readable:
            chunk = os.read(self.child.reader, 1 << 16)
            self.received += chunk
            if not chunk or self.received.endswith(LAST_LINE) or len(self.received) > MAX_RESULT_BYTES:
                return self.collect(timed_out=False)
        elif os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            pending = select.select([self.child.reader], [], [], 0)[0]
            return None if pending else self.collect(timed_out=False)
        return self.collect(timed_out=True) if time.monotonic() > self.child.due[0] else None

    def collect(self, timed_out: bool) -> list[Json]:
        # An example that closed the pipe, or is on its way out, must not look like one that was killed.
        ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if not ended and not timed_out and not self.received.endswith(LAST_LINE):
            time.sleep(POLL_SECONDS)
            ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(OSError):
                kill(self.pid, signal.SIGKILL)
        ending = ending_of(os.waitpid(self.pid, 0)[1])
        if ending["end"] == "memory" and not ended:
            ending = {"end": "timeout"} if timed_out else {"end": "crash", "detail": "stopped"}
        os.close(self.child.reader)
        shutil.rmtree(self.child.folder, ignore_errors=True)
        results: Json = {}  # A later word on a block replaces an earlier one.
        for line in self.received.splitlines():
            with contextlib.suppress(ValueError, TypeError, KeyError):
                result = json.loads(line)
                results[result["block"]] = result
        line_number, running = self.child.progress
        if not self.received.endswith(LAST_LINE) and 0 <= running < len(self.job.blocks):
            block = self.job.blocks[running]
            results[block] = {**ending, "line": line_number, "block": block}
        return list(results.values())


def run_all(jobs: list[Job], workers: int, seconds: float, prepare: Callable[[], None]) -> Iterator[Json]:
    """Yields each block's result. A job has `seconds` until it asks for more. A solo one runs alone."""
    waiting = deque(jobs)
    running: list[Running] = []
    while waiting or running:
        while waiting and len(running) < workers:
            if running and (running[0].job.solo or waiting[0].solo):
                break
            prepare()
            running.append(Running(waiting.popleft(), seconds))
        readable = select.select([each.child.reader for each in running], [], [], POLL_SECONDS)[0]
        for each in list(running):
            results = each.poll(each.child.reader in readable)
            if results is not None:
                running.remove(each)
                yield from results
