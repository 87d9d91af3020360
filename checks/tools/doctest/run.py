"""Runs a block with the standard library's doctest."""

from __future__ import annotations

import contextlib
import doctest
import importlib
import re
from typing import Any

from ..runner import Json
from ..runner.comparing import normalised, with_numbers_of
from ..runner.recording import Recorder

# Options that pytest and its doctest plug-ins add.
ADDED_OPTIONS = "NUMBER FLOAT_CMP ALLOW_UNICODE ALLOW_BYTES IGNORE_OUTPUT IGNORE_WARNINGS SHOW_WARNINGS"
OPTION = {name: doctest.register_optionflag(name) for name in ADDED_OPTIONS.split()}
MAY_VARY = re.compile(r"#\s*(may vary|random|uninitialized)\s*$", re.MULTILINE)

# doctest makes a debugger for each block, which would load these libraries anew in every fork.
with contextlib.suppress(ImportError):
    importlib.import_module("readline")


class StopBlock(BaseException):
    """Whatever fails after an exception is only its consequence."""


class Checker(doctest.OutputChecker):
    def __init__(self, plan: Json) -> None:
        self.plan = plan

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        if optionflags & OPTION["IGNORE_OUTPUT"] or super().check_output(want, got, optionflags):
            return True
        want, got = normalised(want, self.plan), normalised(got, self.plan)
        for name, prefix in (("ALLOW_UNICODE", "uU"), ("ALLOW_BYTES", "bB")):
            if optionflags & OPTION[name]:
                want, got = (re.sub(rf"""(?<!\w)[{prefix}](?=[rR]?['"])""", "", each) for each in (want, got))
        if optionflags & (OPTION["NUMBER"] | OPTION["FLOAT_CMP"]):
            got = with_numbers_of(want, got, relative=1e-5 if optionflags & OPTION["FLOAT_CMP"] else 0.0)
        if self.plan["ignore_whitespace"]:
            want, got = ("".join(each.replace(doctest.BLANKLINE_MARKER, "").split()) for each in (want, got))
        return super().check_output(want, got, optionflags)


class Runner(doctest.DocTestRunner):
    def __init__(self, plan: Json, options: Json, recorder: Recorder) -> None:
        self.checker = Checker(plan)
        self.recorder = recorder
        self.lenient = options["lenient"]
        self.unshown: list[tuple[int, str]] = []
        flags = sum({doctest.OPTIONFLAGS_BY_NAME.get(name, 0) for name in options["flags"]})
        super().__init__(self.checker, verbose=False, optionflags=flags)

    def report_start(self, out: Any, test: doctest.DocTest, example: doctest.Example) -> None:
        index = next(index for index, each in enumerate(test.examples) if each is example)
        lines = range(example.lineno, example.lineno + example.source.count("\n"))
        self.recorder.begin(f"<doctest {test.name}[{index}]>", example.lineno, lines)

    def report_success(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        if example.want:
            self.unshown.clear()
        elif got:
            self.recorder.compared(range(example.lineno, example.lineno + 1))

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        if self.lenient and not example.want:
            self.unshown.append((example.lineno, got))
            return
        _, header, stack = got.partition("Traceback (most recent call last):\n")
        if example.exc_msg is not None and header:
            message = re.split(r"(?m)^(?=\w)", stack.rpartition(header)[2], maxsplit=1)[-1]
            self.recorder.mismatch(example.lineno, message, raised=True)
        elif not self.matches_with_unshown(example, got) and not MAY_VARY.search(
            example.source + example.want
        ):
            self.recorder.mismatch(example.lineno, got, raised=False)
        self.unshown.clear()

    def matches_with_unshown(self, example: doctest.Example, got: str) -> bool:
        """Authors whose examples no runner checks often show several statements' output together."""
        for line, earlier in reversed(self.unshown):
            got = earlier + got
            if self.checker.check_output(example.want, got, self.optionflags):
                self.recorder.compared(range(line, example.lineno))
                return True
        return False

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        self.recorder.tracer.stop()
        if type(exc_info[1]).__name__ not in ("Skipped", "SkipTest"):
            self.recorder.raised(exc_info[1])
        raise StopBlock


def run(plan: Json, block: Json, namespace: dict[str, Any], recorder: Recorder) -> None:
    try:
        test = doctest.DocTestParser().get_doctest(block["text"], namespace, "example", None, 0)
    except ValueError as error:
        place = re.match(r"line (\d+) of the \w+ for example (.*)", str(error), re.DOTALL)
        recorder.malformed(*((int(place[1]) - 1, place[2]) if place else (0, str(error))))
        return
    runner: Any = Runner(plan, block["runner"], recorder)
    recorder.tap(type(runner._fakeout))
    try:
        runner.run(test, out=lambda text: None, clear_globs=False)
    except StopBlock:
        pass
    except KeyboardInterrupt as error:
        recorder.raised(error)
