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
from .outcomes import note_mismatch, note_start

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
        self.last_refused: str | None = None

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        if optionflags & OPTION["IGNORE_OUTPUT"] or super().check_output(want, got, optionflags):
            return True
        self.last_refused = got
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
        self.checker.last_refused = None
        note_start(self.recorder, test, example, example.lineno)

    def report_success(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        if example.want:
            self.unshown.clear()
        elif got:
            self.recorder.compared(range(example.lineno, example.lineno + 1))

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        if self.lenient and not example.want:
            self.unshown.append((example.lineno, got))
            return
        if not self.matches_with_unshown(example, got) and not MAY_VARY.search(example.source + example.want):
            note_mismatch(self.recorder, example, example.lineno, got)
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
        self.recorder.raised(exc_info[1])
        raise StopBlock


def parse(block: Json) -> list[doctest.Example]:
    """A script is one example, whose output counts only where something is to be shown for it."""
    script = block["script"]
    if script is None:
        return doctest.DocTestParser().get_examples(block["text"], "example")
    shown = script["shown"] or ""
    raising = doctest.DocTestParser._EXCEPTION_RE.match(shown)  # type: ignore[attr-defined]
    options = {doctest.DONT_ACCEPT_BLANKLINE: True, OPTION["IGNORE_OUTPUT"]: script["shown"] is None}
    return [doctest.Example(script["code"], shown, raising and raising["msg"], options=options)]


def run_with(runner: Any, block: Json, namespace: dict[str, Any], options: dict[int, bool]) -> None:
    try:
        examples = parse(block)
    except ValueError as error:
        place = re.match(r"line (\d+) of the \w+ for example (.*)", str(error), re.DOTALL)
        runner.recorder.malformed(*((int(place[1]) - 1, place[2]) if place else (0, str(error))))
        return
    for example in examples:
        example.options = {**options, **example.options}
    test = doctest.DocTest(examples, {}, f"example {block['number']}", None, 0, None)
    test.globs = namespace  # not a copy, since the next block may go on with it
    if block["script"] is not None:
        # doctest has no other way to run several statements as one. Sphinx does the same.
        vars(doctest)["compile"] = lambda code, name, mode, *rest: compile(code, name, "exec", *rest)
    runner.recorder.tape.tap(type(runner._fakeout))
    try:
        runner.run(test, out=lambda text: None, clear_globs=False)
    except StopBlock:
        pass
    except KeyboardInterrupt as error:
        runner.recorder.raised(error)
    finally:
        vars(doctest).pop("compile", None)


def run(plan: Json, block: Json, namespace: dict[str, Any], recorder: Recorder) -> None:
    run_with(Runner(plan, block["runner"], recorder), block, namespace, {})
