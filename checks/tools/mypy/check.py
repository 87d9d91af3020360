"""Runs mypy on batches of files and examples. The current folder is the repository; none of it is run."""

from __future__ import annotations

import contextlib
import gc
import io
import json
import os
import re
import shutil
import sys
from typing import Any

from mypy import build
from mypy.errors import CompileError
from mypy.modulefinder import BuildSource

from .files import OPAQUE_MODULE, Files, OverBudget
from .options import coverage, load_plugins, project_options, review_options

# Each file that stops mypy costs another attempt.
MAX_ATTEMPTS = 25
BLOCKER = re.compile(r"(?P<file>.+?)(?::\d+)*: error: (?P<message>.*)", re.DOTALL)
SHADOW = re.compile(r'mypy: "(?P<file>.+)" (?P<message>shadows library module .*)')


def read_message(line: str) -> dict[str, Any]:
    """Errors that stop mypy come as plain text even when JSON is asked for."""
    if line.startswith("{"):
        return dict(json.loads(line))
    match = BLOCKER.match(line.removeprefix("mypy: "))
    return {"severity": "error", **match.groupdict()} if match else {"severity": "note", "message": line}


def is_installed(module: str, folders: list[str]) -> bool:
    """mypy also misses modules that exist but are compiled or have no types."""
    for part in module.split("."):
        names = [(folder, name) for folder in folders if os.path.isdir(folder) for name in os.listdir(folder)]
        found = [os.path.join(folder, name) for folder, name in names if name.partition(".")[0] == part]
        if any(path.endswith((".py", ".pyi", ".so")) for path in found):
            return True
        folders = [path for path in found if os.path.basename(path) == part]
    return bool(folders)


class Batch:
    """Units that can share one build. Files that stop mypy are set aside one by one."""

    def __init__(self, request: dict[str, Any], batch: dict[str, Any], plugins: list[str]) -> None:
        self.request = request
        self.batch = batch
        self.plugins = plugins
        self.unreadable: dict[str, str] = {}
        self.hidden: set[str] = set()

    def check(self) -> dict[str, Any]:
        for _ in range(MAX_ATTEMPTS):
            try:
                return {"units": self.build(), "unreadable": self.unreadable}
            except CompileError as error:
                if not (self.hide_shadow(error) or self.set_aside(error)):
                    return {"failure": "\n".join(read_message(line)["message"] for line in error.messages)}
        return {"failure": "\n".join(f"{path}: {why}" for path, why in self.unreadable.items())}

    def hide_shadow(self, error: CompileError) -> bool:
        """mypy refuses to start beside a script named like one of its core modules, such as types.py."""
        match = SHADOW.match(error.messages[0]) if error.messages else None
        if match is None:
            return False
        self.hidden.add(os.path.abspath(match["file"]))
        if any(unit["path"] == match["file"] for unit in self.batch["units"]):
            self.unreadable[match["file"]] = match["message"]
        return True

    def set_aside(self, error: CompileError) -> bool:
        errors = [message for message in map(read_message, error.messages) if message["severity"] == "error"]
        paths = [unit["path"] for unit in self.batch["units"] if unit["module"] == error.module_with_blocker]
        for message in reversed(errors):
            path = os.path.relpath(message["file"])
            path = os.path.abspath(path) if path.startswith(os.pardir) else path
            suspect = path in paths if paths else path.endswith((".py", ".pyi"))
            if suspect and path not in self.unreadable:
                self.unreadable[path] = message["message"]
                return True
        return False

    def build(self) -> dict[str, Any]:
        units = [unit for unit in self.batch["units"] if unit["path"] not in self.unreadable]
        if not units:
            return {}
        texts = {unit["path"]: unit["text"] for unit in units} | dict.fromkeys(self.unreadable, OPAQUE_MODULE)
        by_path = {os.path.abspath(path): text for path, text in texts.items()}
        sources = [
            BuildSource(
                os.path.abspath(unit["path"]), unit["module"], unit["text"] if unit["example"] else None
            )
            for unit in units
        ]
        options = review_options(self.request, self.batch, self.plugins)
        files = Files(os.getcwd(), by_path, self.hidden, self.request["budget"])
        result = build.build(sources, options, fscache=files)

        search = result.manager.search_paths
        folders = [*search.mypy_path, *search.python_path, *search.package_path]
        own = project_options(self.request)
        facts: dict[str, Any] = {}
        for unit in units:
            state = result.graph[unit["module"]]
            facts[unit["path"]] = coverage(own, unit, self.request) | {
                "errors": [],
                "opaque": state.suppressed,
                "missing": [name for name in state.suppressed if not is_installed(name, folders)],
            }
        for message in map(read_message, result.errors):
            if message["severity"] == "error" and (path := os.path.relpath(message["file"])) in facts:
                source = "".join(texts[path].split("\n")[message["line"] - 1 : message["line"]])
                facts[path]["errors"].append(message | {"source": source})
        return facts


def check_batch(request: dict[str, Any], batch: dict[str, Any], plugins: list[str]) -> dict[str, Any]:
    """A crash loses this batch only. mypy prints its traceback and exits."""
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            return Batch(request, batch, plugins).check()
    except SystemExit:
        lines = output.getvalue().splitlines()
        return {"failure": "\n".join([line for line in lines if re.match(r"[\w.]+(: |$)", line)] or lines)}
    except Exception as error:
        return {"failure": f"{type(error).__name__}: {error}"}


def check(request: dict[str, Any]) -> dict[str, Any]:
    if request["seed"]:
        shutil.copytree(request["seed"], request["cache"], copy_function=shutil.copyfile, dirs_exist_ok=True)
    names = project_options(request).plugins
    unusable = load_plugins(request, names)
    plugins = [name for name in names if name not in unusable]
    try:
        batches = [
            check_batch(request, batch, plugins) | {"paths": [unit["path"] for unit in batch["units"]]}
            for batch in request["batches"]
        ]
    except OverBudget:
        return {"over_budget": True}
    return {"batches": batches, "unusable_plugins": unusable}


def main() -> None:
    sys.setrecursionlimit(2**14)
    gc.freeze()
    with contextlib.redirect_stdout(sys.stderr):
        reply = check(json.load(sys.stdin))
    print(json.dumps(reply), flush=True)
    # Freeing mypy's trees takes as long as a warm check.
    os._exit(0)
