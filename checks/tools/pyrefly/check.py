"""Runs pyrefly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ..type_checker.program import TREE, Error, ask, interpreter, serve


def check(request: dict[str, Any]) -> Iterator[Error]:
    command = [*request["program"], "check", "--output-format=json", "--relative-to=", *request["flags"]]
    for config in [*TREE.rglob("pyrefly.toml"), *TREE.rglob("pyproject.toml"), TREE / request["config"]]:
        if config.is_file():
            # A build system is a command, which could be a script of the head's.
            config.write_bytes(re.sub(rb"build[-_]system", b"unused-build-system", config.read_bytes()))
    if request["config"]:
        command.append(f"--config={TREE / request['config']}")
    command += ["--python-interpreter-path", interpreter(request), "@/dev/stdin"]
    for item in ask(request, command)["errors"]:
        if item.get("severity", "error") == "error":
            begin, end = (item["line"], item["column"] - 1), (item["stop_line"], item["stop_column"] - 1)
            yield Error(item["path"], begin, end, item["name"], item["description"])


def main() -> None:
    serve(check)
