"""Tells the recorder of calls: through sys.monitoring, or before Python 3.12 through sys.settrace."""

from __future__ import annotations

import dis
import sys
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from .recording import Function, Recorder

# Ids that no debugger, profiler or coverage tool claims.
FINDER, WATCHER = 3, 4


class Watch:
    """`watched` lists the functions of each file by name, first line and key."""

    def __init__(self, watched: dict[str, list[dict[str, Any]]], recorder: Recorder) -> None:
        self.keys = {
            ("/repo/" + path, each["name"], each["line"]): (path, each["key"])
            for path, functions in watched.items()
            for each in functions
        }
        self.recorder = recorder
        self.functions: dict[int, Function] = {}  # By the code's id, since hashing code reads all of it.
        self.used: set[Function] = set()

    def find(self, code: CodeType) -> Iterator[Function]:
        place = self.keys.get((code.co_filename, code.co_name, code.co_firstlineno))
        if place is not None and id(code) not in self.functions:
            self.functions[id(code)] = Function(code, *place)
            yield self.functions[id(code)]
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                yield from self.find(inner)

    def next_test(self) -> None:
        for function in self.used:
            function.refill()
        self.used.clear()


class Monitor(Watch):
    """Only watched code has events, and loses them while a test has used up its allowance."""

    def __init__(self, watched: dict[str, list[dict[str, Any]]], recorder: Recorder) -> None:
        super().__init__(watched, recorder)
        self.api: Any = getattr(sys, "monitoring")  # noqa: B009
        events = self.api.events
        self.all_events = events.PY_START | events.PY_RETURN | events.PY_YIELD
        self.paused: set[Function] = set()
        for tool, event, callback in (
            (FINDER, events.PY_START, self.on_any_start),
            (WATCHER, events.PY_START, self.on_start),
            (WATCHER, events.PY_RETURN, self.on_return),
            (WATCHER, events.PY_YIELD, self.on_yield),
        ):
            if self.api.get_tool(tool) is None:
                self.api.use_tool_id(tool, "docent")
            self.api.register_callback(tool, event, callback)
        self.api.set_events(FINDER, events.PY_START)

    def next_test(self) -> None:
        super().next_test()
        for function in self.paused:
            self.api.set_local_events(WATCHER, function.code, self.all_events)
        self.paused.clear()

    def on_any_start(self, code: CodeType, offset: int) -> Any:
        if code.co_name == "<module>" and code.co_filename.startswith("/repo/"):
            for function in self.find(code):
                self.api.set_local_events(WATCHER, function.code, self.all_events)
        return self.api.DISABLE

    def on_start(self, code: CodeType, offset: int) -> None:
        function = self.functions[id(code)]
        self.used.add(function)
        if function.left > 0:
            self.recorder.enter(function, sys._getframe(1))
        else:
            self.pause(function)

    def on_return(self, code: CodeType, offset: int, value: Any) -> None:
        self.recorder.returned(self.functions[id(code)], sys._getframe(1), value)

    def on_yield(self, code: CodeType, offset: int, value: Any) -> None:
        function = self.functions[id(code)]
        self.recorder.yielded(function, sys._getframe(1), value)
        if function.left < 0:
            self.used.add(function)
            self.pause(function)

    def pause(self, function: Function) -> None:
        self.paused.add(function)
        self.api.set_local_events(WATCHER, function.code, 0)


class Trace(Watch):
    """Sees calls alone, and no lines."""

    def __init__(self, watched: dict[str, list[dict[str, Any]]], recorder: Recorder) -> None:
        super().__init__(watched, recorder)
        sys.settrace(self.on_call)

    def next_test(self) -> None:
        super().next_test()
        sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        function = self.functions.get(id(code))
        if function is None:
            if code.co_name == "<module>" and code.co_filename.startswith("/repo/"):
                list(self.find(code))
            return None
        self.used.add(function)
        if frame.f_trace is None and function.left > 0:  # not a generator that resumes
            frame.f_trace_lines = False
            self.recorder.enter(function, frame)
            return self.on_event
        return None

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        function = self.functions[id(frame.f_code)]
        if event == "exception":
            self.recorder.running.pop(frame, None)
        elif event == "return" and dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN_"):
            self.recorder.returned(function, frame, value)
        elif event == "return" and function.left >= 0:
            self.recorder.yielded(function, frame, value)
        return self.on_event


def start(watched: dict[str, list[dict[str, Any]]], recorder: Recorder) -> Watch:
    return (Monitor if hasattr(sys, "monitoring") else Trace)(watched, recorder)
