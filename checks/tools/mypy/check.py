"""Runs mypy on batches of files and examples. None of the repository under review is run."""

from __future__ import annotations

import contextlib
import functools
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
from mypy.find_sources import InvalidSourceList, SourceFinder
from mypy.fscache import FileSystemCache
from mypy.modulefinder import BuildSource

from .files import OPAQUE_MODULE, Files, OverBudget
from .hook import unseen_packages
from .options import demands, in_repository, load_plugins, review_options
from .settings import Settings

# Each file that stops mypy costs another attempt.
MAX_ATTEMPTS = 25
# Not every version can write JSON, and none does for the errors that stop it.
MESSAGE = re.compile(
    r"(?P<file>.+?)(?P<place>(?::-?\d+)*): (?P<severity>error|note): "
    r"(?P<message>.*?)(?:  \[(?P<code>[\w-]+)\])?",
    re.DOTALL,
)
SHADOW = re.compile(r'mypy: "(?P<file>.+)" (?P<message>shadows library module .*)')


def read_errors(lines: list[str]) -> list[dict[str, Any]]:
    """The notes that follow an error on its line are its hint."""
    errors: list[dict[str, Any]] = []
    for match in filter(None, (MESSAGE.fullmatch(line.removeprefix("mypy: ")) for line in lines)):
        place = [int(number) for number in match["place"].split(":")[1:]] or [1]
        line, column = place[0], max(place[1] - 1, 0) if len(place) > 1 else 0
        span = [line, column, *(place[2:] or [line, column])]
        if match["severity"] == "error":
            error = {"file": os.path.abspath(match["file"]), "span": span, "hint": ""}
            errors.append(error | {"code": match["code"] or "misc", "message": match["message"]})
        elif errors and errors[-1]["span"][:2] == span[:2]:
            errors[-1]["hint"] = f"{errors[-1]['hint']}\n{match['message']}".lstrip("\n")
    return errors


def batches_of(request: dict[str, Any], settings: Settings) -> list[dict[str, Any]]:
    """Most changes make one build. Two files with one module name abort mypy, so a module behind a stub goes
    into another, as does each folder of scripts outside the import roots."""
    options = settings.options()
    options.mypy_path = [in_repository(path, request) for path in options.mypy_path]
    finder = SourceFinder(FileSystemCache(), options)
    batches: list[dict[str, Any]] = []
    for unit in request["units"]:
        unit["file"] = os.path.join(request["top"], unit["path"])
        root = os.path.normpath(os.path.join(request["top"], unit["root"]))
        if unit["covered"] and options.explicit_package_bases:
            # The settings' sections go by mypy's name for the module.
            with contextlib.suppress(InvalidSourceList):
                unit["module"], root = finder.crawl_up(unit["file"])
        roots = [os.path.normpath(os.path.join(request["top"], each)) for each in request["roots"]]
        kind = {"roots": roots if root in roots else [root, *roots], "behind_stub": unit["behind_stub"]}
        batch = next((b for b in batches if b["kind"] == kind and unit["module"] not in b["modules"]), None)
        if batch is None:
            batches.append(batch := {"kind": kind, "roots": kind["roots"], "modules": set(), "units": []})
        batch["modules"].add(unit["module"])
        batch["units"].append(unit)
    return batches


@functools.cache
def is_installed(module: str, folders: tuple[str, ...]) -> bool:
    """mypy also misses modules that exist but are compiled or have no types."""
    for part in module.split("."):
        names = [(folder, name) for folder in folders if os.path.isdir(folder) for name in os.listdir(folder)]
        found = [os.path.join(folder, name) for folder, name in names if name.partition(".")[0] == part]
        if any(path.endswith((".py", ".pyi", ".so")) for path in found):
            return True
        folders = tuple(path for path in found if os.path.basename(path) == part)
    return bool(folders)


class Batch:
    """Units that can share one build. Files that stop mypy are set aside one by one."""

    def __init__(self, request: dict[str, Any], batch: dict[str, Any], settings: Settings) -> None:
        self.request = request
        self.batch = batch
        self.settings = settings
        self.unreadable: dict[str, str] = {}
        self.hidden: set[str] = set(request["hidden"])

    def check(self) -> dict[str, Any]:
        for _ in range(MAX_ATTEMPTS):
            try:
                units = self.build()
            except CompileError as error:
                if self.hide_shadow(error) or self.set_aside(error):
                    continue
                return {"failure": "\n".join(error.messages)}
            prefix = self.request["top"] + os.sep
            unreadable = {path.removeprefix(prefix): why for path, why in self.unreadable.items()}
            return {"units": units, "unreadable": unreadable}
        return {"failure": "\n".join(f"{path}: {why}" for path, why in self.unreadable.items())}

    def hide_shadow(self, error: CompileError) -> bool:
        """mypy refuses to start beside a script named like one of its core modules, such as types.py."""
        match = SHADOW.match(error.messages[0]) if error.messages else None
        if match is None:
            return False
        path = os.path.abspath(match["file"])
        self.hidden.add(path)
        if any(unit["file"] == path for unit in self.batch["units"]):
            self.unreadable[path] = match["message"]
        return True

    def set_aside(self, error: CompileError) -> bool:
        paths = [unit["file"] for unit in self.batch["units"] if unit["module"] == error.module_with_blocker]
        for message in reversed(read_errors(error.messages)):
            path = message["file"]
            if self.settings.states_version and not path.startswith(self.request["top"] + os.sep):
                # The packages were installed for the environment's Python, and may use its syntax.
                self.settings.states_version = False
                return True
            suspect = path in paths if paths else path.endswith((".py", ".pyi"))
            if suspect and path not in self.unreadable:
                self.unreadable[path] = message["message"]
                return True
        return False

    def build(self) -> dict[str, Any]:
        units = {unit["file"]: unit for unit in self.batch["units"] if unit["file"] not in self.unreadable}
        if not units:
            return {}
        # The cache goes by a module's name and text, and would give one file's errors to its twin.
        texts = {
            path: f"{unit['text']}# {path!a}\n" for path, unit in units.items() if unit["text"] is not None
        }
        sources = [
            BuildSource(path, unit["module"], unit["text"] if unit["example"] else None)
            for path, unit in units.items()
        ]
        options = review_options(self.settings, self.request, self.batch)
        options.plugins = self.request["plugins"]
        texts |= dict.fromkeys(self.unreadable, OPAQUE_MODULE)
        files = Files(self.request["top"], texts, self.hidden, self.request["budget"])
        result = build.build(sources, options, fscache=files)

        search = result.manager.search_paths
        folders = (*search.mypy_path, *search.python_path, *search.package_path)
        own = self.settings.options()
        facts: dict[str, Any] = {}
        for path, unit in units.items():
            opaque = result.graph[unit["module"]].suppressed
            missing = [name for name in opaque if not is_installed(name, folders)]
            facts[path] = demands(own, unit) | {"errors": [], "opaque": opaque, "missing": missing}
        lines_of = functools.cache(lambda path: files.contents(path).decode(errors="replace").split("\n"))
        for error in read_errors(result.errors):
            if (path := error.pop("file")) in facts:
                source = "".join(lines_of(path)[error["span"][0] - 1 : error["span"][0]])
                facts[path]["errors"].append(error | {"source": source})
        return {units[path]["path"]: found for path, found in facts.items()}


def check_batch(request: dict[str, Any], batch: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """A crash loses this batch only. mypy prints its traceback and exits."""
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            return Batch(request, batch, settings).check()
    except SystemExit:
        lines = output.getvalue().splitlines()
        return {"failure": "\n".join([line for line in lines if re.match(r"[\w.]+(: |$)", line)] or lines)}
    except Exception as error:
        return {"failure": f"{type(error).__name__}: {error}"}


def check(request: dict[str, Any]) -> dict[str, Any]:
    if request["seed"]:
        shutil.copytree(request["seed"], request["cache"], copy_function=shutil.copyfile, dirs_exist_ok=True)
    with contextlib.suppress(OSError):
        os.chdir(os.path.join(request["top"], request["folder"]))
    settings = Settings(request)
    names = settings.options().plugins
    unusable = load_plugins(request, names)
    request["plugins"] = [name for name in names if name not in unusable]
    isolated = request["isolated_with"] is not None
    request["hidden"] = (
        unseen_packages(request["site_packages"], request["isolated_with"]) if isolated else ()
    )
    try:
        batches = [
            check_batch(request, batch, settings) | {"paths": [unit["path"] for unit in batch["units"]]}
            for batch in batches_of(request, settings)
        ]
    except OverBudget:
        return {"over_budget": True}
    return {"batches": batches, "unusable_plugins": unusable, "settings_apply": settings.usable}


def main() -> None:
    sys.setrecursionlimit(2**14)
    gc.freeze()
    with contextlib.redirect_stdout(sys.stderr):
        reply = check(json.load(sys.stdin))
    print(json.dumps(reply), flush=True)
    # Freeing mypy's trees takes as long as a warm check.
    os._exit(0)
