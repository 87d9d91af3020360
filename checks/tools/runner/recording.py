"""What one block did. Lines count from 0 in the block's text."""

from __future__ import annotations

import os
import signal
import sys
from types import FrameType
from typing import Any, NoReturn

from . import REPOSITORY, Json
from .errors import describe
from .generators import Generators
from .isolation import Child
from .tracing import Tracer

MAX_OUTPUT = 8 << 20  # characters in all; more is a flood
MAX_KEPT = 8000  # characters of one statement's output


class Recorder:
    def __init__(self, child: Child, plan: Json, block: Json, generators: Generators) -> None:
        self.child = child
        self.generators = generators
        self.marks = generators.marks()
        self.tracer = Tracer(plan["watched"], child.progress)
        self.printed: dict[int, str] = {}
        self.written = 0
        self.error: BaseException | None = None
        self.facts: Json = {"ran": [], "compared": [], "mismatches": [], "unset_variables": []}
        self.watch_environment()
        signal.signal(signal.SIGALRM, lambda number, frame: self.stop("timeout", frame))
        signal.setitimer(signal.ITIMER_REAL, block["timeout"])

    def watch_environment(self) -> None:
        environment: Any = type(os.environ)
        look_up = environment.__getitem__

        def noting(mapping: Any, key: str) -> Any:
            try:
                return look_up(mapping, key)
            except KeyError:
                if isinstance(key, str) and key not in self.facts["unset_variables"]:
                    self.facts["unset_variables"].append(key)
                raise

        environment.__getitem__ = noting

    def begin(self, filename: str, offset: int, lines: range) -> None:
        """These lines are about to run. Line 1 of the code compiled as `filename` is line `offset`."""
        self.facts["ran"] += lines
        self.child.progress[0] = lines.start
        self.tracer.follow(filename, offset)

    def tap(self, stream_class: Any) -> None:
        """Notes all that is written to the streams in which a runner captures output."""
        write = stream_class.write

        def noting(stream: Any, text: str) -> Any:
            if isinstance(text, str):
                self.wrote(text)
            return write(stream, text)

        stream_class.write = noting

    def wrote(self, text: str) -> None:
        self.written += len(text)
        if self.written > MAX_OUTPUT:
            self.stop("flood", sys._getframe())
        line = self.line_in(sys._getframe())
        so_far = self.printed.get(line, "")
        self.printed[line] = so_far + text[: MAX_KEPT - len(so_far)]

    def compared(self, lines: range) -> None:
        """What these lines printed counted towards output that is shown further down."""
        self.facts["compared"] += lines

    def mismatch(self, line: int, got: str, raised: bool) -> None:
        self.facts["mismatches"].append({"line": line, "got": got[:MAX_KEPT], "raised": raised})

    def raised(self, error: BaseException) -> None:
        self.error = error
        traceback = error.__traceback__
        while traceback and self.tracer.line_of(traceback.tb_frame) is None:
            traceback = traceback.tb_next
        offset = self.tracer.offsets[traceback.tb_frame.f_code.co_filename] if traceback else 0
        line = offset + traceback.tb_lineno - 1 if traceback else self.child.progress[0]
        self.facts.update(end="raised", line=line, error=describe(error))

    def malformed(self, line: int, detail: str) -> None:
        self.facts.update(end="malformed", line=line, detail=detail[:MAX_KEPT])

    def missed_repository_file(self) -> bool:
        """Whether it looked for a file that it would have found at the top of the repository."""
        name = self.error.filename if isinstance(self.error, FileNotFoundError) else None
        return isinstance(name, str) and not os.path.isabs(name) and os.path.exists(REPOSITORY + name)

    def line_in(self, frame: FrameType | None) -> int:
        """The line of the outermost statement that is running."""
        line: int = self.child.progress[0]
        while frame is not None:
            own = self.tracer.line_of(frame)
            line, frame = line if own is None else own, frame.f_back
        return line

    def stop(self, end: str, frame: FrameType | None) -> NoReturn:
        self.facts["line"] = self.line_in(frame)
        self.finish(end)

    def finish(self, end: str) -> NoReturn:
        self.tracer.stop()
        signal.setitimer(signal.ITIMER_REAL, 0)
        printed = [{"line": line, "text": text} for line, text in sorted(self.printed.items())]
        traced = self.tracer.facts()
        if traced["used_chance"] or self.generators.marks() != self.marks:
            traced.update(used_chance=True, generators=self.marks)
        self.child.finish({"end": end, "printed": printed, **traced, **self.facts})
