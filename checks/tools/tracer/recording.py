"""Records the types in calls of the watched functions. What is sampled depends on counts, never on time."""

from __future__ import annotations

import functools
import gc
import inspect
import json
import linecache
from collections import Counter
from types import CodeType, FrameType
from typing import Any, TextIO

from ..runner.describing import MAX_ELEMENTS, TEST_FILE, annotation_of

# Calls looked at in each test, by how many in a row have shown nothing new.
ALLOWANCES = ((2000, 1), (200, 5), (0, 50))
# So many tests are named for each type, which tells a habit from one test's trick.
WITNESSES = 3
MAX_RECORDS = 300

Arguments = dict[str, list[str]]


class Function:
    def __init__(self, code: CodeType, path: str, key: str) -> None:
        self.code = code
        self.path = path
        self.key = key
        self.names, self.rest, self.keywords = inspect.getargs(code)
        self.left = self.stale = self.records = 0
        self.tests: Counter[tuple[Any, ...]] = Counter()
        self.last_test: dict[tuple[Any, ...], str] = {}
        self.refill()

    def refill(self) -> None:
        self.left = next(calls for stale, calls in ALLOWANCES if self.stale >= stale)

    def arguments(self, values: Any) -> Arguments:
        passed = {name: [annotation_of(values[name])] for name in self.names if name in values}
        if self.rest:
            passed[self.rest] = sorted(set(map(annotation_of, values[self.rest][:MAX_ELEMENTS])))
        if self.keywords:
            passed[self.keywords] = sorted(set(map(annotation_of, values[self.keywords].values())))
        return passed


class Recorder:
    """A call is written only once it returns or yields: tests pass wrong types to see them refused."""

    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.test = "import"
        self.patched = False
        self.running: dict[FrameType, tuple[Arguments, bool]] = {}

    def begin(self, test: str, patched: bool) -> None:
        self.test = test
        self.patched = patched
        self.running.clear()

    def enter(self, function: Function, frame: FrameType) -> None:
        function.left -= 1
        caller = frame.f_back
        direct = caller is not None and is_test(caller.f_code.co_filename)
        if caller is None or not direct or not is_excused(caller.f_code.co_filename, caller.f_lineno):
            self.running[frame] = function.arguments(frame.f_locals), direct

    def returned(self, function: Function, frame: FrameType, value: Any) -> None:
        call = self.running.pop(frame, None)
        if call is not None and value is not NotImplemented:
            generator = function.code.co_flags & (inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR)
            self.write(function, *call, "result", "" if generator else annotation_of(value))

    def yielded(self, function: Function, frame: FrameType, value: Any) -> None:
        call = self.running.get(frame)
        flags = function.code.co_flags
        if call is None or flags & inspect.CO_COROUTINE:
            return
        if flags & inspect.CO_ASYNC_GENERATOR:  # It also pauses to await.
            if type(value).__name__ != "async_generator_wrapped_value":
                return
            value = gc.get_referents(value)[0]
        function.left -= 1
        self.write(function, *call, "yielded", annotation_of(value))

    def write(self, function: Function, arguments: Arguments, direct: bool, kind: str, value: str) -> None:
        news = False
        for seen in [(kind, value), *((name, each) for name in arguments for each in arguments[name])]:
            fact = (*seen, direct, self.patched)
            if function.tests[fact] < WITNESSES and function.last_test.get(fact) != self.test:
                function.tests[fact] += 1
                function.last_test[fact] = self.test
                news = True
        if not news or function.records >= MAX_RECORDS:
            function.stale += 1
            return
        function.stale = 0
        function.records += 1
        record = {"path": function.path, "key": function.key, "test": self.test, "direct": direct}
        print(
            json.dumps({**record, "patched": self.patched, "arguments": arguments, kind: value}),
            file=self.out,
        )


@functools.cache
def is_test(filename: str) -> bool:
    return TEST_FILE.match(filename) is not None


@functools.cache
def is_excused(filename: str, line: int) -> bool:
    """Whether the test says that it passes a wrong type."""
    text = linecache.getline(filename, line)
    return "type: ignore" in text or "pyright: ignore" in text
