"""What the blocks of one fork did. Lines count from 0 in a block's text."""

from __future__ import annotations

import builtins
import os
import re
import signal
import sys
from types import FrameType
from typing import Any, NoReturn

from . import REPOSITORY, Json, executed
from .errors import describe
from .generators import Generators
from .isolation import Child
from .tracing import Tracer

MAX_OUTPUT = 8 << 20  # characters in all; more is a flood
MAX_KEPT = 8000  # characters of one statement's output
SKIPS = ("Skipped", "XFailed", "SkipTest")
BINDING = re.compile(
    r"(?m)^[>.\s]*([\w, ]+?) *(?::[^=\n]+)?=(?!=)|\bimport (.+)|\b(?:def|class|as|for) (\w+)"
)


class Recorder:
    """One block. It has an id if its result is wanted, and none if it only runs before one that is."""

    def __init__(self, tape: Tape, block: Json) -> None:
        self.tape = tape
        self.block = block
        self.marks = tape.generators.marks()
        self.tracer = Tracer(tape.plan, tape.child.progress)
        self.printed: dict[int, str] = {}
        self.written = 0
        self.error: BaseException | None = None
        self.facts: Json = {"ran": [], "compared": [], "mismatches": [], "unset_variables": []}

    def begin(self, filename: str, offset: int, lines: range) -> None:
        """These lines are about to run. Line 1 of the code compiled as `filename` is line `offset`."""
        self.facts["ran"] += lines
        self.tape.child.progress[0] = lines.start
        self.tracer.follow(filename, offset)

    def wrote(self, text: str) -> None:
        self.written += len(text)
        if self.written > MAX_OUTPUT:
            self.tape.stop("flood", sys._getframe())
        line = self.line_in(sys._getframe())
        so_far = self.printed.get(line, "")
        self.printed[line] = so_far + text[: MAX_KEPT - len(so_far)]

    def compared(self, lines: range) -> None:
        """What these lines printed counted towards output that is shown further down."""
        self.facts["compared"] += lines

    def mismatch(self, line: int, got: str, raised: bool) -> None:
        self.facts["mismatches"].append({"line": line, "got": got[:MAX_KEPT], "raised": raised})

    def raised(self, error: BaseException) -> None:
        self.tracer.stop()
        if type(error).__name__ in SKIPS:
            self.facts["end"] = "skipped"
            return
        self.error = error
        offsets = self.tracer.offsets
        line = self.tape.child.progress[0]
        traceback = error.__traceback__
        while traceback and traceback.tb_frame.f_code.co_filename not in offsets:
            traceback = traceback.tb_next
        if traceback:
            line = offsets[traceback.tb_frame.f_code.co_filename] + (traceback.tb_lineno or 1) - 1
            error.__traceback__ = traceback.tb_next
        elif isinstance(error, SyntaxError) and self.block["script"] and error.filename in offsets:
            line = offsets[error.filename] + (error.lineno or 1) - 1
        end = "memory" if isinstance(error, MemoryError) else "raised"
        self.facts.update(end=end, line=max(line, 0), error=describe(error))

    def malformed(self, line: int, detail: str) -> None:
        self.facts.update(end="malformed", line=line, detail=detail[:MAX_KEPT])

    def missed_repository_file(self) -> bool:
        """Whether it looked for a file that it would have found at the top of the repository."""
        name = self.error.filename if isinstance(self.error, FileNotFoundError) else None
        return isinstance(name, str) and not os.path.isabs(name) and os.path.exists(REPOSITORY + name)

    def names_left_unbound(self) -> list[str]:
        """Those that the statement which raised, and the rest below it, would have bound."""
        lines = self.block["text"].splitlines()
        first = max((line for line in self.facts["ran"] if line <= self.facts["line"]), default=0)
        while first > 0 and lines[first].lstrip().startswith("..."):
            first -= 1
        rest = "\n".join(lines if self.block["script"] else lines[first:])
        return re.findall(r"\w+|\*", " ".join(map(" ".join, BINDING.findall(rest))))

    def line_in(self, frame: FrameType | None) -> int:
        """The line of the outermost statement that is running."""
        line: int = self.tape.child.progress[0]
        while frame is not None:
            own = self.tracer.line_of(frame)
            line, frame = line if own is None else own, frame.f_back
        return line

    def result(self) -> Json:
        printed = [{"line": line, "text": text} for line, text in sorted(self.printed.items())]
        traced = {**self.tracer.facts(), "executed": executed.names()}
        if traced["used_chance"] or self.tape.generators.marks() != self.marks:
            traced.update(used_chance=True, generators=self.marks)
        return {"block": self.block["id"], "end": "finished", "printed": printed, **traced, **self.facts}


class Tape:
    """Sends output and time to the block that is running, and its result to the parent when it is left."""

    def __init__(self, child: Child, plan: Json, wanted: list[Json], generators: Generators) -> None:
        self.child = child
        self.plan = plan
        self.wanted = wanted
        self.generators = generators
        self.recorders: dict[int, Recorder] = {}
        self.current: Recorder | None = None
        self.tapped: set[type] = set()
        self.lost_names: dict[str, Json] = {}  # each with the error that kept it from being bound
        self.watch_environment()

    def watch_environment(self) -> None:
        environment: Any = type(os.environ)
        look_up = environment.__getitem__

        def noting(mapping: Any, key: str) -> Any:
            try:
                return look_up(mapping, key)
            except KeyError:
                unset = self.current.facts["unset_variables"] if self.current else []
                if isinstance(key, str) and key not in unset:
                    unset.append(key)
                raise

        environment.__getitem__ = noting

    def tap(self, stream_class: Any) -> None:
        """Notes all that is written to the streams in which a runner captures output."""
        if stream_class in self.tapped:
            return
        self.tapped.add(stream_class)
        write = stream_class.write

        def noting(stream: Any, text: str) -> Any:
            if isinstance(text, str) and self.current:
                self.current.wrote(text)
            return write(stream, text)

        stream_class.write = noting

    def enter(self, block: Json, namespace: dict[str, Any] | None) -> Recorder:
        """Its `number` says which of the file's blocks it is. A wanted block of that number stands for it."""
        number = block["number"]
        if self.current and self.current.block["number"] == number:
            return self.current
        self.leave()
        index = next((index for index, each in enumerate(self.wanted) if each["number"] == number), -1)
        if number not in self.recorders:
            self.recorders[number] = self.start(block if index < 0 else self.wanted[index], namespace)
        self.current = self.recorders[number]
        self.child.progress[1] = index
        self.child.allow(block["timeout"])
        signal.signal(signal.SIGALRM, lambda number, frame: self.stop("timeout", frame))
        signal.setitimer(signal.ITIMER_REAL, block["timeout"])
        return self.current

    def start(self, block: Json, namespace: dict[str, Any] | None) -> Recorder:
        recorder = Recorder(self, block)
        if namespace is not None:
            known = {*namespace, *vars(builtins)}
            recorder.facts["unbound"] = [name for name in block["names"] if name not in known]
        for name in [*block["names"], "*"]:
            if name in self.lost_names:
                recorder.facts.update(follows=self.lost_names[name], unbound=[])
        return recorder

    def leave(self) -> None:
        recorder, self.current = self.current, None
        if recorder is None:
            return
        recorder.tracer.stop()
        signal.setitimer(signal.ITIMER_REAL, 0)
        if recorder.error is not None:
            cause: Json = recorder.facts.get("follows") or recorder.facts["error"]
            self.lost_names.update(dict.fromkeys(recorder.names_left_unbound(), cause))
        if "id" in recorder.block:
            self.child.send(recorder.result())
        self.child.progress[1] = -1
        self.child.allow(self.plan["import_timeout"])

    def close(self, facts: Json) -> None:
        """`facts` say why the wanted blocks that never began did not."""
        self.leave()
        for block in self.wanted:
            if block["number"] not in self.recorders:
                self.child.send({"block": block["id"], **facts})

    def stop(self, end: str, frame: FrameType | None) -> NoReturn:
        if self.current:
            self.current.facts.update(end=end, line=self.current.line_in(frame))
        self.leave()
        self.child.finish()
