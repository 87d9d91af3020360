"""What a runner that is built on doctest reports, as facts for the recorder."""

from __future__ import annotations

import doctest
import re

from ..runner.recording import Recorder


def note_start(recorder: Recorder, test: doctest.DocTest, example: doctest.Example, line: int) -> None:
    index = next(index for index, each in enumerate(test.examples) if each is example)
    recorder.begin(f"<doctest {test.name}[{index}]>", line, range(line, line + example.source.count("\n")))


def exception_in(got: str) -> str | None:
    """The last lines of the traceback that ends this output."""
    _, header, stack = got.partition("Traceback (most recent call last):\n")
    return re.split(r"(?m)^(?=\w)", stack.rpartition(header)[2], maxsplit=1)[-1] if header else None


def note_mismatch(recorder: Recorder, example: doctest.Example, line: int, got: str) -> None:
    if recorder.block["script"] is not None:
        line = recorder.block["script"]["shown_at"]
    raised = None if example.exc_msg is None else exception_in(got)
    recorder.mismatch(line, raised or got, raised=raised is not None)
