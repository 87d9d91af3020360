"""Runs ruff on the given texts, with no configuration but the request's."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

OPTIONS = "--isolated --no-cache --exit-zero --output-format=json --config=exclude=[] --no-respect-gitignore"


def span_of(item: dict[str, Any], lines: list[str]) -> list[int]:
    """ruff counts characters from 1, and docent bytes from 0."""
    span = []
    for at in item["location"], item["end_location"]:
        line = lines[at["row"] - 1] if at["row"] <= len(lines) else ""
        span += [at["row"], len(line[: at["column"] - 1].encode())]
    return span


def main() -> None:
    request = json.load(sys.stdin)
    texts: dict[str, str] = request["files"]
    folder = Path(tempfile.mkdtemp())
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    command = [str(Path(sys.executable).with_name("ruff")), "check", *OPTIONS.split(), *request["arguments"]]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True)

    lints = []
    for item in json.loads(done.stdout):
        path = Path(item["filename"]).relative_to(folder).as_posix()
        lines = texts[path].split("\n")
        edits = item["fix"]["edits"] if item["fix"] else []
        fix = [{"span": span_of(edit, lines), "text": edit["content"]} for edit in edits]
        code = "newer-syntax" if "syntax was added in" in item["message"] else item["code"] or ""
        lints.append({"path": path, "code": code, "span": span_of(item, lines), "fix": fix})
    json.dump(lints, sys.stdout)
