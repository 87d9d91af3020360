"""Reads a plan from stdin and writes one JSON line for each file and block.

A process is forked for each package, from that one for each file, and from that one for each block, or
for each chain of blocks that share their names. So everything is imported once, and whatever hangs or
crashes takes only its own part with it. Files run side by side, as do the blocks of one.
"""

from __future__ import annotations

import builtins
import collections
import contextlib
import functools
import importlib
import json
import math
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from . import REPOSITORY, Json, executed, importing, isolation
from .generators import Generators, freeze
from .hosting import Collection, Host
from .loading import LoadedFile
from .recording import Tape
from .scratch import enter_scratch
from .sharing import LateImports, Lock

# Each may import much that the others do not share.
MAX_FILES_AT_ONCE = 4


def grouped(things: Iterable[Json], key: Callable[[Json], Hashable]) -> list[list[Json]]:
    groups: dict[Hashable, list[Json]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return list(groups.values())


def rounds(blocks: list[Json]) -> list[list[Json]]:
    """A block may be asked for several times. No round has it twice."""
    seen: collections.Counter[int] = collections.Counter()

    def turn(block: Json) -> int:
        seen[block["number"]] += 1
        return seen[block["number"]]

    return grouped(blocks, turn)


def chains_of(blocks: list[Json]) -> list[list[Json]]:
    return grouped(blocks, lambda block: block["id"] if block["chain"] is None else block["chain"])


def package_of(file: Json) -> tuple[str, str]:
    return file["root"], file["name"].partition(".")[0]


class Session:
    def __init__(self, plan: Json) -> None:
        self.plan = plan
        self.report = os.fdopen(os.dup(1), "w", encoding="ascii")
        isolation.silence_streams()
        self.reporting, self.machine = Lock(), Lock()
        self.late_imports = LateImports(plan["import_timeout"])
        # Before the repository is on the path, where a module of its own could shadow a runner's.
        tools = [block["runner"] for file in plan["files"] for block in file["blocks"] + file["others"]]
        tools += [file["host"] for file in plan["files"] if file["host"]]
        self.probes = {tool["probe"]: importlib.import_module(tool["probe"]) for tool in tools}
        del sys.modules["probe"]

    def emit(self, event: Json) -> None:
        line = json.dumps(event) + "\n"
        with self.reporting.held(alone=True):
            self.report.write(line)
            self.report.flush()

    def run(self) -> None:
        self.emit({"builtins": dir(builtins), "standard": importing.standard_modules()})
        for files in grouped(self.plan["files"], lambda file: (package_of(file), json.dumps(file["host"]))):
            self.import_apart(self.run_package, [files])

    def import_apart(self, work: Callable[[list[Json]], None], groups: list[list[Json]]) -> None:
        """Each group of files gets a fork."""

        def guarded(files: list[Json]) -> None:
            try:
                work(files)
            except Exception:  # docent's own, which must not look like a failed import
                detail = traceback.format_exc(limit=-2)
                for block in (block for file in files for block in file["blocks"]):
                    self.emit({"block": block["id"], "end": "runner_failed", "detail": detail})

        at_once = min(self.plan["workers"], MAX_FILES_AT_ONCE)
        for files, ending in isolation.run_apart(guarded, groups, at_once, self.late_imports.catch_up):
            for file in files:
                self.emit({"module": file["path"], "ending": ending})

    def run_package(self, files: list[Json]) -> None:
        if self.plan["notes_executed"]:
            executed.start(is_last=False)
        importing.prepare(*package_of(files[0]), self.plan)
        # Its own, since any process above this one would import the installed copy of the package.
        self.late_imports = LateImports(self.plan["import_timeout"])
        options = files[0]["host"]
        if self.plan["gpu"] and not options:
            for file in files:
                self.run_unforked(file)
            return
        signal.alarm(self.plan["import_timeout"])
        if options:
            self.probes[options["probe"]].serve(options, files, functools.partial(self.run_files, files))
        else:
            self.run_files(files, Host())

    def run_files(self, files: list[Json], host: Host) -> None:
        if len(files) == 1:
            self.run_file(files[0], host, self.plan["workers"])
            return
        # A failure here is met again, and reported, by each module.
        with isolation.deadline(self.plan["import_timeout"]), contextlib.suppress(BaseException):
            self.preamble_of(files[0])
            importlib.import_module(package_of(files[0])[1])
        freeze()
        total = sum(len(file["blocks"]) for file in files) or 1

        def run_share(group: list[Json]) -> None:
            share = math.ceil(self.plan["workers"] * len(group[0]["blocks"]) / total)
            self.run_file(group[0], host, max(share, self.plan["workers"] // MAX_FILES_AT_ONCE, 1))

        longest_first = sorted(files, key=lambda file: -len(file["blocks"]))
        self.import_apart(run_share, [[file] for file in longest_first])

    def run_unforked(self, file: Json) -> None:
        """CUDA does not survive a fork, and an import may start it. So each chain imports for itself."""

        def work(blocks: list[Json], child: isolation.Child) -> None:
            loaded = LoadedFile(self.plan, file, self.preamble_of(file))
            if "error" not in loaded.facts:
                for job in FileRuns(self, file, loaded, Collection({})).jobs(blocks):
                    job.work(child)

        self.import_apart(lambda _: self.run_file(file, Host(), workers=0), [[file]])
        jobs = [
            isolation.Job(functools.partial(work, chain), [block["id"] for block in chain], solo=True)
            for blocks in rounds(file["blocks"])
            for chain in chains_of(blocks)
        ]
        for result in isolation.run_all(jobs, 1, self.plan["import_timeout"], lambda: None):
            self.emit(result)

    def preamble_of(self, file: Json) -> str:
        """A runner whose settings are code runs them now, and may find set-up code in them."""
        for block in file["blocks"]:
            read = getattr(self.probes[block["runner"]["probe"]], "read_setup", None)
            if read is not None:
                return str(read(block["runner"]) or file["preamble"])
        return str(file["preamble"])

    def run_file(self, file: Json, host: Host, workers: int) -> None:
        """With no workers, it only imports."""
        with isolation.deadline(self.plan["import_timeout"]):
            collection = host.collect(file)
            loaded = None if collection.ignored else LoadedFile(self.plan, file, self.preamble_of(file))
        facts = {"imported": importing.imported, "ignored": collection.ignored, **collection.facts}
        facts["executed"] = executed.names()
        self.emit({"module": file["path"], **facts, **(loaded.facts if loaded else {})})
        if not workers or loaded is None or "error" in loaded.facts:
            return
        runs = FileRuns(self, file, loaded, collection)
        jobs = [job for blocks in rounds(file["blocks"]) for job in runs.jobs(blocks)]
        freeze()
        with self.machine.held(alone=any(job.solo for job in jobs)):
            for result in isolation.run_all(
                jobs, workers, self.plan["import_timeout"], self.late_imports.catch_up
            ):
                self.emit(result)


class FileRuns:
    def __init__(self, session: Session, file: Json, loaded: LoadedFile, collection: Collection) -> None:
        self.session = session
        self.plan = session.plan
        self.file = file
        self.loaded = loaded
        self.collection = collection

    def jobs(self, blocks: list[Json]) -> list[isolation.Job]:
        collected, own = [], []
        for block in blocks:
            if self.loaded.rewrites(block):
                self.session.emit({"block": block["id"], "end": "rewritten"})
            elif block["collected"] and self.collection.is_whole:
                collected.append(block)
            else:
                own.append(block)
        return [
            *(self.job(self.collection.run, each) for each in self.collection.divide(collected)),
            *(self.job(self.run_own, each) for each in chains_of(own)),
        ]

    def job(self, run: Callable[[Tape], None], blocks: list[Json]) -> isolation.Job:
        def work(child: isolation.Child) -> None:
            self.session.report.close()
            generators = Generators(self.plan["generators"].get(self.file["path"]))
            enter_scratch(child.folder, self.collection.folder)
            if self.plan["notes_executed"]:
                executed.start(is_last=True)
            before = len(sys.modules)
            run(Tape(child, self.plan, blocks, generators))
            if self.plan["shares_imports"] and self.file["host"]:
                self.session.late_imports.tell(list(sys.modules)[before:])

        solo = any(block["solo"] for block in blocks) or self.collection.shares_resources
        return isolation.Job(work, [block["id"] for block in blocks], solo)

    def run_own(self, tape: Tape) -> None:
        """Hands the blocks' text to their runner, where no host finds them by itself."""
        names = self.loaded.names_for(tape.wanted)
        if names is None:
            tape.close({"end": "unseen"})
            return

        def run_with(supplied: dict[str, Any]) -> None:
            self.run_chain(tape, {**names, **supplied})
            missed = any(recorder.missed_repository_file() for recorder in tape.recorders.values())
            if missed and self.collection.folder is None:
                enter_scratch(tape.child.folder, REPOSITORY)
                tape.recorders.clear()
                tape.lost_names.clear()
                self.run_chain(tape, {**names, **supplied})

        self.collection.within_fixtures(tape, run_with)

    def run_chain(self, tape: Tape, namespace: dict[str, Any]) -> None:
        left = {block["number"]: block for block in tape.wanted}
        chain = tape.wanted[0]["chain"]
        for number in list(left) if chain is None else self.file["chains"][chain]:
            block = left.pop(number, None) or self.file["others"][number]
            recorder = tape.enter(block, namespace)
            self.session.probes[block["runner"]["probe"]].run(self.plan, block, namespace, recorder)
            tape.leave()
            if not left:
                break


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
