"""Watches another program run a file's examples, and tells which block each belongs to.

That program parses, skips and compares. Those with prompts it hands to doctest, whose reports are taken
over here. Those without it hands to `compile`, which an audit hook sees.
"""

from __future__ import annotations

import difflib
import doctest
import sys
from typing import Any, NamedTuple

from ..runner import Json
from ..runner.comparing import normalised
from ..runner.recording import SKIPS, Recorder, Tape
from ..runner.statements import run_tolerantly
from .outcomes import note_mismatch, note_start


class Prompt(NamedTuple):
    block: Json
    line: int
    key: str


def key_of(source: str) -> str:
    """Some runners drop the comments."""
    return "".join(source.partition("\n")[0].partition("#")[0].split())


def code_lines(source: str) -> list[tuple[int, str]]:
    return [(index, line.strip()) for index, line in enumerate(source.splitlines()) if line.strip()]


class Outline:
    """The prompts of a file. Each runner counts lines in its own way, so examples are known by text."""

    def __init__(self, file: Json) -> None:
        self.is_module = bool(file["name"])
        self.module = file["name"].rpartition(".")[2]
        blocks = [block for block in file["others"] if block["collected"]]
        self.scripts = [block for block in blocks if block["script"]]
        self.prompts = [
            Prompt(block, index, key_of(line.lstrip()[3:]))
            for block in blocks
            for index, line in enumerate(block["text"].splitlines())
            if line.lstrip().startswith(">>>") and not block["script"]
        ]

    def source_named(self, name: str) -> str | None:
        sources = {prompt.block["source"] for prompt in self.prompts}
        fitting = [each for each in sources if f".{name}".endswith(f".{self.module}.{each}".rstrip("."))]
        return max(fitting, key=len) if fitting and self.is_module else None

    def match(self, test: doctest.DocTest, near: int | None = None) -> dict[int, Prompt]:
        """By the index of the test's example. `near` is the line of the file where it starts, if known."""
        keys = [key_of(example.source) for example in test.examples]
        source = self.source_named(test.name)
        pool = [prompt for prompt in self.prompts if source in (None, prompt.block["source"])]
        if near is not None:
            pool = [prompt for prompt in pool if prompt.block["lines"][prompt.line] >= near]
        runs = difflib.SequenceMatcher(
            None, keys, [prompt.key for prompt in pool], False
        ).get_matching_blocks()
        found = {ours + step: pool[theirs + step] for ours, theirs, size in runs for step in range(size)}
        # A docstring that is written elsewhere may share a line or two with one that is here.
        is_stranger = self.is_module and source is None and len(found) < len(keys)
        return {} if is_stranger else found

    def tests_of(self, block: Json, items: list[Any]) -> list[Any]:
        named = [item for item in items if self.source_named(item.dtest.name) == block["source"]]
        unnamed = (item for item in items if self.source_named(item.dtest.name) is None)
        return (
            named
            or [
                item
                for item in unnamed
                if any(
                    prompt.block["number"] == block["number"] for prompt in self.match(item.dtest).values()
                )
            ][:1]
        )


class Reports:
    """Takes the place of a runner's report methods for one test, so that it goes on after a failure."""

    def __init__(self, observer: Observer, test: doctest.DocTest) -> None:
        self.observer = observer
        self.tape = observer.tape
        found = observer.outline.match(test, observer.near)
        self.prompts = {id(test.examples[index]): prompt for index, prompt in found.items()}
        if not observer.outline.is_module:  # a page may come as several tests, in its order
            taken = set(map(id, found.values()))
            observer.outline.prompts = [each for each in observer.outline.prompts if id(each) not in taken]

    def report_start(self, out: Any, test: doctest.DocTest, example: doctest.Example) -> None:
        prompt = self.prompts.get(id(example))
        self.observer.in_prompt = prompt is not None
        if prompt is None:
            self.tape.leave()
        else:
            note_start(self.observer.enter(prompt.block, test.globs), test, example, prompt.line)

    def report_success(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        if self.tape.current and id(example) in self.prompts:
            line = self.prompts[id(example)].line
            self.tape.current.compared(range(line, line + 1))

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        if self.tape.current:
            prompt = self.prompts.get(id(example))
            note_mismatch(self.tape.current, example, prompt.line if prompt else 0, got)

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        recorder = self.tape.current
        if recorder and "end" not in recorder.facts:
            recorder.raised(exc_info[1])
            # The rest of the block would only show the consequences.
            for each in test.examples:
                if (
                    id(each) in self.prompts
                    and self.prompts[id(each)].block["number"] == recorder.block["number"]
                ):
                    each.options[doctest.SKIP] = True
        if type(exc_info[1]).__name__ in SKIPS:
            raise exc_info[1]


class Observer:
    """For one fork, whose doctest and `compile` it watches from now on."""

    def __init__(self, outline: Outline, tape: Tape) -> None:
        self.outline = outline
        self.tape = tape
        self.near: int | None = None
        self.entered: list[Recorder] | None = None  # during a test
        self.in_doctest = self.in_prompt = False
        self.set_up: list[dict[str, Any]] = []
        run = doctest.DocTestRunner.run

        def observed(runner: Any, test: doctest.DocTest, *rest: Any, **named: Any) -> Any:
            if self.in_doctest or self.entered is None:  # an example or a fixture that uses doctest itself
                return run(runner, test, *rest, **named)
            self.take_over(runner, test)
            self.in_doctest = True
            try:
                return run(runner, test, *rest, **named)
            finally:
                self.in_doctest = self.in_prompt = False
                tape.leave()

        doctest.DocTestRunner.run = observed  # type: ignore[method-assign,assignment]
        if outline.scripts:
            sys.addaudithook(self.on_event)

    def take_over(self, runner: Any, test: doctest.DocTest) -> None:
        reports = Reports(self, test)
        for name in ("report_start", "report_success", "report_failure", "report_unexpected_exception"):
            setattr(runner, name, getattr(reports, name))
        runner.optionflags &= ~(doctest.REPORT_ONLY_FIRST_FAILURE | doctest.FAIL_FAST)
        self.tape.tap(type(runner._fakeout))
        plan = self.tape.plan
        if not any(each is test.globs for each in self.set_up):
            self.set_up.append(test.globs)
            run_tolerantly(plan["setup"], "<setup>", test.globs)
        if plan["rewrites"] or plan["round_digits"] is not None or plan["ignore_whitespace"]:
            check = type(runner._checker).check_output.__get__(runner._checker)

            def eased(text: str) -> str:
                text = normalised(text, plan)
                return "".join(text.replace("<BLANKLINE>", "").split()) if plan["ignore_whitespace"] else text

            runner._checker.check_output = lambda want, got, flags: (
                check(want, got, flags) or check(eased(want), eased(got), flags)
            )

    def enter(self, block: Json, namespace: dict[str, Any] | None) -> Recorder:
        recorder = self.tape.enter(block, namespace)
        if self.entered is not None:
            self.entered.append(recorder)
        return recorder

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "compile" or self.entered is None or self.in_prompt:
            return
        source, filename = arguments
        if not isinstance(source, (str, bytes)):
            return
        compiled = code_lines(source if isinstance(source, str) else source.decode(errors="replace"))
        fitting = []
        for block in self.outline.scripts:
            written = code_lines(block["script"]["code"])
            # Some runners put the code of earlier blocks above it.
            if written and [text for _, text in compiled[-len(written) :]] == [text for _, text in written]:
                is_current = self.tape.current and self.tape.current.block["number"] == block["number"]
                is_done = block["number"] in self.tape.recorders and not is_current
                is_above = block["lines"][-1] < (self.near or 0)
                fitting.append(((is_done, is_above, -len(written), block["number"]), block, written))
        if fitting:
            _, block, written = min(fitting, key=lambda each: each[0])
            lines = range(written[0][0], written[-1][0] + 1)
            self.enter(block, None).begin(str(filename), written[-1][0] - compiled[-1][0], lines)

    def begin_test(self, near: int | None) -> None:
        self.near = near
        self.entered = []

    def end_test(self, error: BaseException | None, expected_to_fail: bool) -> bool:
        """Returns whether the test reached a block, which then answers for how it ended."""
        entered, self.entered = self.entered or [], None
        if error is not None and self.tape.current is not None:
            self.tape.current.raised(error)
        self.tape.leave()
        for recorder in entered if expected_to_fail else ():
            if "id" in recorder.block:
                self.tape.child.send({"block": recorder.block["id"], "end": "unseen"})
        return bool(entered)
