"""Runs a block with xdoctest."""

from __future__ import annotations
import __future__

from typing import Any

from xdoctest import checker, constants, doctest_example, exceptions, parser
from xdoctest.utils import util_stream

from ..runner import Json
from ..runner.comparing import normalised
from ..runner.recording import Recorder

# Its tokenizer compiles a large pattern on first use, which would be once in every fork.
parser.DoctestParser().parse(">>> 1\n1")


class Follower:
    """Hooks into each part of a test, since xdoctest has no callbacks and stops at the first mismatch."""

    def __init__(self, test: Any, recorder: Recorder) -> None:
        self.filename = f"<doctest:{test.node}>"
        self.recorder = recorder
        self.unshown_from: int | None = None

    def attach(self, part: Any) -> None:
        source, check = part.compilable_source, part.check
        lines = range(part.line_offset, part.line_offset + part.n_exec_lines)

        def begin() -> str:
            if self.unshown_from is None:
                self.unshown_from = lines.start
            self.recorder.begin(self.filename, 0, lines)
            # All parts share one file name, so only their line numbers can tell them apart.
            return "\n" * lines.start + str(source())

        def passes(printed: str, value: Any, state: Any, earlier: list[str]) -> bool:
            try:
                check(printed, value, state, earlier)
            except checker.GotWantException:
                return False
            return True

        def compare(printed: str, value: Any, state: Any, unmatched: list[str]) -> None:
            first = lines.start
            if not passes(printed, value, state, []):
                has_value = value is not None and value is not constants.NOT_EVALED
                got = repr(value) if has_value and not printed else printed
                joined = passes(printed, value, state, unmatched)
                if joined or (any(unmatched) and len(part.want_lines) > len(got.splitlines())):
                    first, got = self.unshown_from or 0, "".join(unmatched) + printed
                if not joined:
                    self.recorder.mismatch(lines[-1], got, raised=False)
            self.recorder.compared(range(first, lines.stop))
            self.unshown_from = None

        part.compilable_source, part.check = begin, compare


def prepare(plan: Json, block: Json, namespace: dict[str, Any]) -> Any:
    compare = checker.check_output

    def check_output(got: str, want: str, runstate: Any = None) -> Any:
        return compare(got, want, runstate) or compare(
            normalised(got, plan), normalised(want, plan), runstate
        )

    checker.check_output = check_output
    test: Any = doctest_example.DocTest(block["text"], callname="example", mode="native")
    flags = block["runner"]["flags"] + ["IGNORE_WHITESPACE"] * plan["ignore_whitespace"]
    test.config["default_runtime_state"] = dict.fromkeys(flags, True)
    test.global_namespace = namespace
    # It takes `from __future__` flags only from a module that it imported itself.
    globals_and_flags = test._test_globals()
    future = __future__.annotations.compiler_flag * (namespace.get("annotations") is __future__.annotations)
    test._test_globals = lambda: (namespace, globals_and_flags[1] | future)
    return test


def run(plan: Json, block: Json, namespace: dict[str, Any], recorder: Recorder) -> None:
    test = prepare(plan, block, namespace)
    try:
        test._parse()
    except exceptions.DoctestParseError as error:
        recorder.malformed(0, str(error.orig_ex))
        return
    follower = Follower(test, recorder)
    for part in test._parts:
        follower.attach(part)
    recorder.tape.tap(util_stream.TeeStringIO)
    try:
        test.run(verbose=0, on_error="raise")
    except checker.GotWantException as error:
        part = test.failed_part
        recorder.mismatch(part.line_offset + part.n_exec_lines - 1, error.got, raised=True)
    except BaseException as error:
        if str(error).startswith("Failed to parse directive"):
            recorder.malformed(test.failed_part.line_offset, repr(error.__context__))
        else:
            recorder.raised(error)
