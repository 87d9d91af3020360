"""Runs pyright."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any

import tomllib

from ..type_checker.program import TREE, Error, ask, interpreter, serve


def check(request: dict[str, Any]) -> Iterator[Error]:
    # pyright takes either a file of settings or files to check, so these settings name the files.
    config = TREE / request["config"]
    folder = config.parent if request["config"] else TREE / request["folder"]
    settings: dict[str, Any] = {
        "include": [os.path.relpath(TREE / unit["path"], folder) for unit in request["units"]]
    }
    if request["config"]:
        settings["extends"] = f"./{config.name}"
    if config.name == "pyproject.toml":
        # pyright, where it stands in, does not read its fork's table.
        settings = (
            tomllib.loads(config.read_text("utf-8-sig")).get("tool", {}).get("basedpyright", {}) | settings
        )
    own = folder / "_docent_pyrightconfig.json"
    own.write_text(json.dumps(settings), encoding="utf-8")
    flags = [word for flag in request["flags"] for word in flag.split("=", 1)]
    command = [
        *request["program"],
        "--outputjson",
        "--project",
        str(own),
        "--pythonpath",
        interpreter(request),
    ]
    failing = {"error", "warning"} if "--warnings" in flags else {"error"}
    for item in ask(request, command + flags)["generalDiagnostics"]:
        if item["severity"] in failing and "range" in item:
            begin, end = (
                (item["range"][at]["line"] + 1, item["range"][at]["character"]) for at in ("start", "end")
            )
            yield Error(item["file"], begin, end, item.get("rule", "error"), item["message"])


def main() -> None:
    serve(check)
