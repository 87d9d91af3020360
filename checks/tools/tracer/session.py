"""Runs a project's tests under its own pytest, and writes the types that they show as lines of JSON."""

from __future__ import annotations

import importlib.util
import json
import os
import random
import signal
import sys
import time
from collections import defaultdict
from typing import Any

from ..runner import importing
from . import watching
from .recording import Recorder

# More cases of one test seldom show another type.
MAX_CASES = 40
# Where the plug-in is installed, these keep the tests in this process, in order and unmeasured.
NEUTRALISERS = {
    "xdist": ["-n0"],
    "pytest_cov": ["--no-cov"],
    "pytest_randomly": ["-pno:randomly"],
    "pytest_benchmark": ["--benchmark-disable"],
}
PATCHERS = {"monkeypatch", "mocker", "patch"}
USAGE_ERROR = 4


class Plugin:
    def __init__(self, recorder: Recorder, watch: watching.Watch, seconds: int) -> None:
        self.recorder = recorder
        self.watch = watch
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds
        self.ran = 0
        self.error = ""
        signal.signal(signal.SIGALRM, self.on_alarm)

    def on_alarm(self, *_: Any) -> None:
        raise KeyboardInterrupt if time.monotonic() >= self.deadline else TimeoutError

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        cases: dict[str, list[Any]] = defaultdict(list)
        for item in items:
            function = getattr(item, "function", None)
            if function is not None and not getattr(function, "is_hypothesis_test", False):  # random
                cases[item.nodeid.partition("[")[0]].append(item)
        items[:] = [each for all_ in cases.values() for each in all_[:: -(-len(all_) // MAX_CASES)]]

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed and not self.error:
            self.error = str(report.longrepr).splitlines()[-1]

    def pytest_runtest_logfinish(self) -> None:
        self.ran += 1

    def pytest_runtest_protocol(self, item: Any) -> None:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, min(left, self.seconds / 4))
        random.seed(0)
        code = getattr(item.function, "__code__", None)
        names = {*item.fixturenames, *(code.co_names if code else ())}
        patched = hasattr(item.function, "patchings") or not PATCHERS.isdisjoint(names)
        self.recorder.begin(item.name.partition("[")[0], patched)
        self.watch.next_test()


def main() -> int:
    plan = json.load(sys.stdin)
    out = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    if importlib.util.find_spec("pytest") is None:
        print(json.dumps({"end": "no pytest"}), file=out)
        return 0
    pytest = importlib.import_module("pytest")
    for root, package in plan["packages"]:
        importing.prepare(root, package, {**plan, "removed": []})
        importing.forget_installed(package)
    recorder = Recorder(out)
    plugin = Plugin(recorder, watching.start(plan["watched"], recorder), plan["seconds"])
    options = ["-qq", "--tb=no", "--assert=plain", "--maxfail=0", "--continue-on-collection-errors"]
    # The repository is read-only.
    options += ["-o", "cache_dir=/tmp/pytest-cache", "--junit-xml=", "--log-file=/dev/null"]
    options += [*plan["options"], *plan["tests"]]
    options += [each for name, off in NEUTRALISERS.items() if importlib.util.find_spec(name) for each in off]
    if pytest.main(options, [plugin]) == USAGE_ERROR:  # The project's options need a plug-in that is missing.
        pytest.main([*options, "-o", "addopts="], [plugin])
    signal.setitimer(signal.ITIMER_REAL, 0)
    late = time.monotonic() >= plugin.deadline
    print(json.dumps({"end": "late" if late else "done", "ran": plugin.ran, "error": plugin.error}), file=out)
    os._exit(0)  # A test may have left a thread running.
