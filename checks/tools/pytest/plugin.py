"""docent as a plug-in: pytest collects one file at a time, and each fork runs the tests that it needs."""

from __future__ import annotations

import doctest
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any

import pytest
from _pytest.doctest import DoctestItem, DoctestTextfile

from ..doctest.observer import Observer, Outline
from ..runner import REPOSITORY, Json, executed
from ..runner.errors import describe
from ..runner.hosting import Collection, Host
from ..runner.isolation import leave_fork
from ..runner.recording import Tape


class Slot(DoctestItem):
    """A doctest to conftests and fixtures. What runs in it is a block that pytest did not find by itself."""

    number: int
    work: Callable[[dict[str, Any]], None]

    def setup(self) -> None:
        self._request._fillfixtures()
        self.dtest.globs["getfixture"] = self._request.getfixturevalue
        for name in ("doctest_namespace", "xdoctest_namespace"):
            if name in self.session._fixturemanager._arg2fixturedefs:
                self.dtest.globs.update(self._request.getfixturevalue(name))

    def runtest(self) -> None:
        self.work(self.dtest.globs)


class Slots(DoctestTextfile):
    file: Json

    def collect(self) -> Iterator[DoctestItem]:
        for block in {block["number"]: block for block in self.file["blocks"]}.values():
            name = ".".join(filter(None, [self.file["name"], block["source"]])) or self.name
            test = doctest.DocTest([], {}, name, str(self.path), 0, block["text"])
            slot = Slot.from_parent(self, name=name, runner=doctest.DebugRunner(), dtest=test)
            slot.number = block["number"]
            yield slot


def mentions(item: Any, page: str) -> bool:
    values = item.callspec.params.values() if hasattr(item, "callspec") else [page]
    return any(os.path.basename(page) in str(value) for value in values)


def holds_resource(fixture: Any) -> bool:
    """Whether it is one of the project's, or of a plug-in's, that has something to tear down."""
    function = inspect.unwrap(fixture.func)
    yields = inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function)
    is_own = fixture.baseid or not function.__module__.startswith("_pytest")
    return bool(is_own) and (yields or "request" in fixture.argnames)


class Collected(Collection):
    def __init__(self, guest: Guest, file: Json) -> None:
        super().__init__({"missing": guest.missing()})
        self.guest = guest
        self.file = file
        self.folder = REPOSITORY + guest.options["folder"]
        self.outline = Outline(file)
        self.items: list[Any] = []
        self.slots: dict[int, Slot] = {}
        self.observer: Observer | None = None
        self.error: Json | None = None  # of a fixture, or of a test before it reached an example

    def fill(self, items: list[Any], error: Json | None) -> None:
        self.slots = {item.number: item for item in items if isinstance(item, Slot)}
        self.items = [item for item in items if not isinstance(item, Slot)]
        if self.guest.options["driver"]:
            self.items = [item for item in self.items if mentions(item, self.file["path"])]
        else:
            self.items = [item for item in self.items if not isinstance(item, pytest.Function)]
        self.is_whole = self.guest.options["collects"] and error is None
        self.facts["host_error"] = error
        # Forks would give a fixture's server, socket or database the same name.
        self.shares_resources = any(
            holds_resource(definition)
            for item in items[-1:] + items[:1]
            for definitions in getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {}).values()
            for definition in definitions
        ) or any("getfixture" in block["text"] for block in self.file["blocks"])

    def are_apart(self) -> bool:
        """Docstrings each have their own names. The parts of a page, or of a Sybil document, do not."""
        is_module = self.file["name"] and not self.file["in_company"]
        return bool(is_module) and all(isinstance(item, DoctestItem) for item in self.items)

    def divide(self, blocks: list[Json]) -> list[list[Json]]:
        return [[block] for block in blocks] if self.are_apart() or not blocks else [blocks]

    def run(self, tape: Tape) -> None:
        items = self.items
        if self.are_apart():
            items = self.outline.tests_of(tape.wanted[0], items)
        self.observer = Observer(self.outline, tape)
        self.run_items(items, tape)

    def within_fixtures(self, tape: Tape, work: Callable[[dict[str, Any]], None]) -> None:
        slot = self.slots.get(tape.wanted[0]["number"])
        if slot is None and self.guest.options["driver"]:
            work({})
            return
        if slot is not None:
            slot.work = work
        self.run_items([slot] if slot else [], tape)

    def run_items(self, items: list[Any], tape: Tape) -> None:
        last = max(block["lines"][-1] for block in tape.wanted)
        # Sybil has a test for each statement, and says where it is.
        items = [item for item in items if getattr(getattr(item, "example", None), "line", 0) <= last]
        for item, following in zip(items, [*items[1:], None]):
            if isinstance(item, DoctestItem) and self.has_run_all(tape):
                item.session._setupstate.teardown_exact(None)
                break
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            if following is not None and self.file["name"] and isinstance(following, DoctestItem):
                executed.start_again()
        tape.close({"end": "unseen", "fixture_error": self.error})

    def has_run_all(self, tape: Tape) -> bool:
        return all(block["number"] in tape.recorders for block in tape.wanted)


class Unfound:
    """The last finder. It notes what a conftest that has files to ignore imports in vain."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if path is not None:
            return
        codes = (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe(1)))
        asker = next((code for code in codes if "importlib" not in code.co_filename), None)
        if asker and asker.co_filename.endswith("conftest.py") and "collect_ignore" in asker.co_names:
            self.names.add(name)


class Guest(Host):
    def __init__(self, options: Json, work: Callable[[Host], None], missing: Callable[[], list[str]]) -> None:
        super().__init__()
        self.options = options
        self.work = work
        self.missing = missing
        self.collect_error: Json | None = None
        self.on_the_way: set[Path] = set()
        self.unfound = Unfound()
        sys.meta_path.append(self.unfound)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: Any) -> None:
        self.session = session
        # pytest collects whatever it is named. It must decide as it does when the project names the paths.
        self.named = [Path(REPOSITORY + path) for path in self.options["paths"]]
        session.isinitpath = lambda path, with_parents=False: any(
            Path(path) == each or (with_parents and Path(path) in each.parents) for each in self.named
        )
        self.work(self)
        leave_fork()  # Whatever plug-ins do at the end of a session, they have no results to do it with.

    def collect(self, file: Json) -> Collection:
        self.collected = Collected(self, file)
        if not file["blocks"]:
            return self.collected
        path = REPOSITORY + (self.options["driver"] or file["path"])
        items = self.items_in(path)
        if items is None and self.collect_error is None and self.unfound.names:
            # It may be left out only for want of these, so it runs as if a plug-in were missing.
            self.named.append(Path(path))
            self.collected.facts["missing"] = sorted(self.unfound.names)
            items = self.items_in(path)
        self.collected.ignored = items is None and self.collect_error is None
        self.collected.fill(items or [], self.collect_error)
        return self.collected

    def items_in(self, path: str) -> list[Any] | None:
        self.on_the_way = {Path(path), *Path(path).parents}
        try:
            return list(self.session.perform_collect([path]))
        except pytest.UsageError:
            return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """pytest would look at everything in each folder above the file."""
        return None if collection_path in self.on_the_way or collection_path.name == "__init__.py" else True

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: Any) -> Generator[None, Any, None]:
        outcome = yield
        file = self.collected.file
        if str(file_path) == REPOSITORY + file["path"] and not outcome.excinfo:
            slots = Slots.from_parent(parent, path=file_path)
            slots.file = file
            outcome.force_result([*(outcome.get_result() if self.options["collects"] else []), slots])

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            self.collect_error = describe(call.excinfo.value.__cause__ or call.excinfo.value)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, Any, None]:
        observer = self.collected.observer
        if observer is not None:
            observer.begin_test(getattr(getattr(item, "example", None), "line", None))
        outcome = yield
        error = outcome.excinfo[1] if outcome.excinfo else None
        expected = item.get_closest_marker("xfail") is not None
        if not (observer and observer.end_test(error, expected)):
            self.note(error)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_setup(self) -> Generator[None, Any, None]:
        outcome = yield
        self.note(outcome.excinfo[1] if outcome.excinfo else None)

    def note(self, error: BaseException | None) -> None:
        if error is not None and not isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception)):
            self.collected.error = self.collected.error or describe(error)
