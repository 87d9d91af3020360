"""Follows a running block: which of its lines run, and which types pass through watched functions."""

from __future__ import annotations

import dis
import inspect
import sys
import time
from types import CodeType, FrameType
from typing import Any

from . import REPOSITORY, Json
from .describing import MAX_ELEMENTS, annotation_of
from .generators import names_chance

# Tracing slows code down severalfold, so a long example runs on without it.
BUDGET_SECONDS = 1.0

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Tracer:
    def __init__(self, plan: Json, progress: memoryview) -> None:
        self.watched = plan["watched"]
        self.calls_observed = plan["calls_observed"]
        self.progress = progress
        self.offsets: dict[str, int] = {}
        self.lines: set[int] = set()
        # By the code's id, since hashing code reads all of it on every call.
        self.called: dict[int, CodeType] = {}
        self.observed: dict[int, Observation] = {}
        self.due = time.process_time() + BUDGET_SECONDS
        self.events = 0
        self.complete = True
        self.lines_known = True

    def follow(self, filename: str, offset: int) -> None:
        # Some runners compile every statement under one name.
        self.lines_known &= self.offsets.get(filename, offset) == offset
        self.offsets[filename] = offset
        if self.complete:
            sys.settrace(self.on_call)

    def stop(self) -> None:
        sys.settrace(None)

    def line_of(self, frame: FrameType) -> int | None:
        offset = self.offsets.get(frame.f_code.co_filename)
        return None if offset is None else offset + (frame.f_lineno or 1) - 1

    def count_event(self) -> None:
        self.events += 1
        if self.events % 1024 == 0 and time.process_time() > self.due:
            self.complete = False
            self.stop()

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.count_event()
        code = frame.f_code
        key = id(code)
        if key not in self.called:
            self.called[key] = code
            for function in self.watched.get(code.co_filename.removeprefix(REPOSITORY), ()):
                if function["name"] == code.co_name and function["line"] == code.co_firstlineno:
                    self.observed[key] = Observation(code, function["key"], self.calls_observed)
        if code.co_filename in self.offsets:
            return self.on_line
        observation = self.observed.get(key)
        return None if observation is None else observation.enter(frame)

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.count_event()
        line = self.line_of(frame)
        if event == "line" and line is not None:
            self.lines.add(line)
            if frame.f_code.co_name == "<module>":
                self.progress[0] = line
        return self.on_line

    def facts(self) -> Json:
        return {
            "traced": sorted(self.lines) if self.complete and self.lines_known else None,
            "used_chance": any(map(names_chance, self.called.values())),
            "observed": [observation.facts() for observation in self.observed.values()],
        }


class Observation:
    """The types in calls of one function. A call that raised is left out: examples make those on purpose."""

    def __init__(self, code: CodeType, key: str, calls_left: int) -> None:
        self.code = code
        self.key = key
        self.calls_left = calls_left
        self.parameters: dict[str, set[str]] = {}
        self.results: set[str] = set()

    def enter(self, frame: FrameType) -> Any:
        if frame.f_trace is not None:  # a generator that resumes
            return frame.f_trace
        if not self.calls_left:
            return None
        self.calls_left -= 1
        passed = self.arguments(frame.f_locals)
        raising = False

        def on_event(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal raising
            if event == "return":
                returned = dis.opname[self.code.co_code[frame.f_lasti]].startswith("RETURN_")
                if returned or (self.code.co_flags & RESUMABLE and not raising):
                    for name, types in passed.items():
                        self.parameters.setdefault(name, set()).update(types)
                if returned and not self.code.co_flags & (inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR):
                    self.results.add(annotation_of(arg))
            raising = event == "exception"
            return on_event

        frame.f_trace_lines = False
        return on_event

    def arguments(self, values: Any) -> dict[str, set[str]]:
        names, rest, keywords = inspect.getargs(self.code)
        passed = {name: [values[name]] for name in names if name in values}
        if rest:
            passed[rest] = list(values[rest])
        if keywords:
            passed[keywords] = list(values[keywords].values())
        return {name: set(map(annotation_of, each[:MAX_ELEMENTS])) for name, each in passed.items() if each}

    def facts(self) -> Json:
        return {
            "path": self.code.co_filename.removeprefix(REPOSITORY),
            "key": self.key,
            "parameters": {name: sorted(types) for name, types in self.parameters.items()},
            "results": sorted(self.results),
        }
