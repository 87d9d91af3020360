"""Runs a block as sphinx.ext.doctest does, with the settings that the project's conf.py makes."""

from __future__ import annotations

import contextlib
import doctest
import functools
import importlib
import os
import platform
import re
import sys
import warnings
from typing import Any

from ..doctest.run import Runner, run_with
from ..runner import REPOSITORY, Json
from ..runner.recording import Recorder
from ..runner.statements import run_statements


@functools.cache
def settings_in(config: str) -> dict[str, Any]:
    """Goes on past what fails, since themes and extensions are seldom installed and mean nothing here."""
    path = REPOSITORY + config
    settings: dict[str, Any] = {"__file__": path, "__name__": "conf"}
    if os.path.isfile(path):
        os.chdir(os.path.dirname(path))
        with open(path, "rb") as file, warnings.catch_warnings():
            list(run_statements(file.read(), path, settings))
        sys.path[:0] = map(os.path.abspath, settings.get("doctest_path", ()))
        os.chdir("/tmp")
    return settings


def read_setup(options: Json) -> str | None:
    return settings_in(options["config"]).get("doctest_global_setup")


def is_skipped(options: Json, namespace: dict[str, Any]) -> bool:
    """Also if a condition cannot be told here."""
    with contextlib.suppress(Exception):
        if "skipif" in options and eval(options["skipif"], dict(namespace)):
            return True
        if "pyversion" not in options:
            return False
        versions = importlib.import_module("packaging.specifiers").SpecifierSet(options["pyversion"])
        return platform.python_version() not in versions
    return True


class SphinxRunner(Runner):
    def report_success(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        """By default Sphinx compares only an exception's type, so a wrong message would stay for ever."""
        super().report_success(out, test, example, got)
        shown, real = example.exc_msg, self.checker.last_refused
        if not shown or not real or not shown.partition(":")[2].strip():
            return
        flags = self.optionflags | doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        if not example.options and not self.checker.check_output(
            shown.partition(":")[2], real.partition(":")[2], flags
        ):
            self.recorder.facts.setdefault("other_messages", []).append({"line": example.lineno, "got": real})


def run(plan: Json, block: Json, namespace: dict[str, Any], recorder: Recorder) -> None:
    settings = settings_in(block["runner"]["config"])
    switched_off = "bare" in block["options"] and not settings.get("doctest_test_doctest_blocks", True)
    if switched_off or is_skipped(block["options"], namespace):
        return
    runner = SphinxRunner(plan, block["runner"], recorder)
    if block["runner"]["config"] and not runner.lenient:
        namespace.pop("__name__", None)  # Sphinx gives none, so a class prints as `<class 'A'>`.
    flags = settings.get("doctest_default_flags")
    if isinstance(flags, int):
        flags &= ~(doctest.REPORT_ONLY_FIRST_FAILURE | doctest.FAIL_FAST)
        runner.optionflags = flags | (runner.optionflags if runner.lenient else 0)
    given = re.findall(r"([+-])(\w+)", block["options"].get("options", ""))
    options = {doctest.OPTIONFLAGS_BY_NAME.get(name, 0): sign == "+" for sign, name in given}
    run_with(runner, block, namespace, options)
