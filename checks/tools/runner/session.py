"""Reads a plan from stdin and writes one JSON line for each module and block.

A process is forked for each package, from that one for each module, and from that one for each block.
So everything is imported once, and whatever hangs or crashes takes only its own part with it.
"""

from __future__ import annotations

import builtins
import contextlib
import functools
import importlib
import itertools
import json
import os
import pwd
import shutil
import signal
import sys
import tempfile
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import REPOSITORY, Json, importing, isolation
from .conftests import Conftests
from .errors import describe
from .generators import Generators
from .recording import Recorder
from .statements import run_tolerantly

Runner = Callable[[Json, Json, dict[str, Any], Recorder], None]


class Session:
    def __init__(self, plan: Json) -> None:
        self.plan = plan
        self.report = os.fdopen(os.dup(1), "w", encoding="ascii")
        isolation.silence_streams()
        # Before the repository is on the path, where a module of its own could shadow a runner's.
        probes = {block["runner"]["probe"] for module in plan["modules"] for block in module["blocks"]}
        self.runners: dict[str, Runner] = {name: importlib.import_module(name).run for name in probes}
        self.conftests = Conftests(plan["by_pytest"])  # Each fork goes on with its own copy.
        del sys.modules["probe"]

    def emit(self, event: Json) -> None:
        self.report.write(json.dumps(event) + "\n")
        self.report.flush()

    def run(self) -> None:
        self.emit({"builtins": dir(builtins), "standard": importing.standard_modules()})
        for (root, package), group in itertools.groupby(self.plan["modules"], package_of):
            self.import_apart(functools.partial(self.run_package, root, package), list(group))

    def import_apart(self, work: Callable[[list[Json]], None], modules: list[Json]) -> None:
        ending = isolation.run_apart(functools.partial(work, modules))
        if ending is not None:
            for module in modules:
                self.emit({"module": module["path"], "ending": ending})

    def run_package(self, root: str, package: str, modules: list[Json]) -> None:
        importing.prepare(root, package, self.plan)
        if len(modules) == 1:
            self.run_module(modules)
            return
        # A failure here is met again, and reported, by each module.
        with isolation.deadline(self.plan["import_timeout"]), contextlib.suppress(BaseException):
            self.conftests.load_above(os.path.join(root, package))
            importlib.import_module(package)
        for module in modules:
            self.import_apart(self.run_module, [module])

    def run_module(self, modules: list[Json]) -> None:
        (module,) = modules
        with isolation.deadline(self.plan["import_timeout"]):
            loaded = LoadedModule(self.plan, module, self.conftests)
        facts = {"imported": importing.imported, **loaded.facts}
        self.emit({"module": module["path"], **facts})
        if "error" in loaded.facts or loaded.facts["ignored"] == "always":
            return
        jobs = [
            isolation.Job(functools.partial(self.run_block, loaded, block), block["timeout"], block["solo"])
            for block in module["blocks"]
        ]
        for index, result in isolation.run_all(jobs, self.plan["workers"]):
            self.emit({**result, "block": module["blocks"][index]["id"]})

    def run_block(self, loaded: LoadedModule, block: Json, child: isolation.Child) -> None:
        self.report.close()
        loaded.generators.renew_unseeded()
        for in_repository in (False, True):
            enter_scratch(child.folder, in_repository)
            namespace = dict(loaded.namespace)
            recorder = Recorder(child, self.plan, block, loaded.generators)
            recorder.facts.update(loaded.conftests.supply(namespace))
            known = {*namespace, *vars(builtins)}
            recorder.facts["unbound"] = [name for name in block["names"] if name not in known]
            if loaded.rewrites(block):
                recorder.finish("rewritten")
            self.runners[block["runner"]["probe"]](self.plan, block, namespace, recorder)
            if not recorder.missed_repository_file():
                break
        recorder.finish("finished")


class LoadedModule:
    """A module that was imported, and the names that its examples start with."""

    def __init__(self, plan: Json, module: Json, conftests: Conftests) -> None:
        self.conftests = conftests
        conftests.load_above(module["path"])
        self.facts: Json = {"ignored": self.conftests.ignores(module["path"])}
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.module: ModuleType | None = None
        if self.facts["ignored"] == "always":
            return
        try:
            self.module = importing.import_file(module["name"], REPOSITORY + module["path"])
        except BaseException as error:
            self.facts["error"] = describe(error)
            return
        if plan["module_globals"]:
            self.namespace.update(vars(self.module))
        self.facts["preamble_error"] = run_tolerantly(plan["preamble"], "<preamble>", self.namespace)
        self.facts["setup_error"] = run_tolerantly(plan["setup"], "<setup>", self.namespace)
        importing.preload(module["preload"])
        self.generators = Generators(plan["generators"].get(module["path"]))

    def rewrites(self, block: Json) -> bool:
        """Whether the docstring is a template, which a decorator fills in when the module is imported."""
        if not any(mark in block["text"] for mark in "{%$"):
            return False
        try:
            owner = functools.reduce(getattr, filter(None, block["source"].split(".")), self.module)
            doc = owner.__doc__
        except Exception:
            return False
        if not isinstance(doc, str) or ">>>" not in doc or not block["as_written"]:
            return False
        squeezed = "".join(doc.split())
        return any("".join(line.split()) not in squeezed for line in block["text"].splitlines())


def package_of(module: Json) -> tuple[str, str]:
    return module["root"], module["name"].partition(".")[0]


def move_home(home: str) -> None:
    """The user's entry in the password database moves too, since code may expect the two to agree."""
    os.environ["HOME"] = home

    def moved(look_up: Callable[[Any], pwd.struct_passwd], key: Any) -> pwd.struct_passwd:
        entry = look_up(key)
        return pwd.struct_passwd((*entry[:5], home, entry[6])) if entry.pw_uid == os.getuid() else entry

    for name in ("getpwuid", "getpwnam"):
        setattr(pwd, name, functools.partial(moved, getattr(pwd, name)))


def enter_scratch(folder: str, in_repository: bool) -> None:
    """Gives the example an empty current folder and HOME, or else one with links to the repository."""
    for name in ("work", "home", "temp"):
        shutil.rmtree(f"{folder}/{name}", ignore_errors=True)
        os.mkdir(f"{folder}/{name}")
    os.chdir(f"{folder}/work")
    move_home(f"{folder}/home")
    os.environ["TMPDIR"] = tempfile.tempdir = f"{folder}/temp"
    if in_repository:
        for name in os.listdir(REPOSITORY):
            os.symlink(REPOSITORY + name, name)


def main() -> None:
    plan = json.loads(sys.stdin.buffer.read())
    # The project may have a package called `probe` of its own.
    own_folder = __file__.partition("/probe/")[0]
    sys.path[:] = [folder for folder in sys.path if folder not in ("", own_folder)]
    del sys.argv[1:]
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    Session(plan).run()
    os._exit(0)
