"""Runs a type checker that is a program of its own, on a copy of the code under the base's settings."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

TREE = Path("/tmp/tree")
CODE = (".py", ".pyi", "py.typed")
SETTINGS = (".toml", ".json", ".ini", ".cfg")
MAX_SETTINGS_BYTES = 1 << 20


class Error(NamedTuple):
    path: str
    begin: tuple[int, int]  # A line from 1, and a column in characters from 0.
    end: tuple[int, int]
    code: str
    text: str


def copy_files(source: str, endings: tuple[str, ...], max_bytes: float) -> None:
    for folder, folders, names in os.walk(source):
        target = TREE / os.path.relpath(folder, source)
        links = [name for name in folders if endings == CODE and os.path.islink(os.path.join(folder, name))]
        for name in [*links, *(name for name in names if name.endswith(endings))]:
            path = os.path.join(folder, name)
            if os.lstat(path).st_size <= max_bytes and not os.path.lexists(target / name):
                target.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target / name, follow_symlinks=False)


def lay_out(request: dict[str, Any]) -> None:
    """Settings come first, so that no link of the head's can stand in their way."""
    (TREE / request["folder"]).mkdir(parents=True)
    copy_files(request["base"], SETTINGS, MAX_SETTINGS_BYTES)
    for unit in request["units"]:
        if unit["text"] is not None:
            (TREE / unit["path"]).parent.mkdir(parents=True, exist_ok=True)
            (TREE / unit["path"]).write_text(unit["text"], encoding="utf-8")
    copy_files(request["top"], CODE, float("inf"))


def import_roots(request: dict[str, Any]) -> list[str]:
    return [str(TREE / root) for root in request["roots"] if (TREE / root).is_dir()]


def interpreter(request: dict[str, Any]) -> str:
    """A Python that has the repository on its path, as if installed, for a checker that asks it with `-c`.
    What the question needs is imported beforehand, so that no file of the repository is."""
    prelude = "import json, os, site, sys, sysconfig; sysconfig.get_paths()"
    code = f"{prelude}; sys.path[:0] = {import_roots(request)}; exec(sys.argv[-1])"
    command = shlex.join([request["python"], "-I", "-c", code])
    script = Path("/tmp/python")
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n', encoding="utf-8")
    script.chmod(0o700)
    return str(script)


def ask(request: dict[str, Any], command: list[str]) -> Any:
    """The program's JSON. The units' paths are its input, one to a line."""
    paths = "".join(f"{TREE / unit['path']}\n" for unit in request["units"])
    folder = TREE / request["folder"]
    done = subprocess.run(
        command, cwd=folder, input=paths, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode not in (0, 1) or not done.stdout.strip():
        sys.exit(done.stderr.strip() or f"exit status {done.returncode}")
    return json.loads(done.stdout)


def serve(check: Callable[[dict[str, Any]], Iterable[Error]]) -> None:
    request = json.load(sys.stdin)
    lay_out(request)
    found: dict[str, list[dict[str, Any]]] = {unit["path"]: [] for unit in request["units"]}
    texts: dict[str, list[str]] = {}
    for error in check(request):
        path = os.path.relpath(TREE / request["folder"] / error.path, TREE)
        if path not in found:
            continue
        if path not in texts:
            texts[path] = (TREE / path).read_text(encoding="utf-8-sig", errors="replace").split("\n")
        span = []
        for line, column in error.begin, error.end:
            span += [line, len("".join(texts[path][line - 1 : line])[:column].encode())]
        message, _, hint = error.text.replace(f"{TREE}/", "").replace("\xa0", " ").partition("\n")
        found[path].append({"span": span, "code": error.code, "message": message, "hint": hint})
    json.dump(found, sys.stdout)
