"""What a project's conftest.py files do for its examples, without starting pytest.

They run against a stand-in for pytest and one statement at a time, so that they work in an environment
that lacks pytest or the test suite's own dependencies.
"""

from __future__ import annotations
import __future__

import ast
import contextlib
import fnmatch
import importlib
import inspect
import os
import pathlib
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from . import REPOSITORY, Json
from .errors import describe

CONCERNS_EXAMPLES = re.compile(rb"doctest|collect_ignore|autouse|printoptions|pytest_configure|seed")
FUTURE_ANNOTATIONS = __future__.annotations.compiler_flag


class Inert:
    """Stands for any object of pytest's that does not matter here. As a decorator it changes nothing."""

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return args[0] if len(args) == 1 and inspect.isfunction(args[0]) else self

    def __bool__(self) -> bool:
        return False

    def getoption(self, name: str, default: Any = None, **kwargs: Any) -> Any:
        return "doctest" in name or default


class StandIn(ModuleType):
    def __init__(self) -> None:
        super().__init__("pytest")
        self.fixtures: dict[str, Callable[..., Any]] = {}
        self.automatic: list[str] = []

    def __getattr__(self, name: str) -> Any:
        # A module that was imported meanwhile may go on to use pytest in its examples.
        if sys.modules.get("pytest") is not self and not name.startswith("__"):
            with contextlib.suppress(ImportError):
                return getattr(importlib.import_module("pytest"), name)
        return getattr(Inert(), name)

    def fixture(self, function: Any = None, **options: Any) -> Any:
        def register(body: Callable[..., Any]) -> Callable[..., Any]:
            name = options.get("name") or body.__name__
            self.fixtures[name] = body
            if options.get("autouse"):
                self.automatic.append(name)
            return body

        return register if function is None else register(function)

    def importorskip(self, name: str, *args: Any, **kwargs: Any) -> ModuleType:
        return importlib.import_module(name)


def run_statements(
    source: str | bytes, filename: str, namespace: dict[str, Any]
) -> Iterator[tuple[ast.stmt | None, Json | None]]:
    """Runs each top-level statement, and yields it with its error, if it had one."""
    try:
        statements = ast.parse(source, filename).body
    except (SyntaxError, ValueError) as error:
        yield None, describe(error)
        return
    for statement in statements:
        failure = None
        try:
            exec(compile(ast.Module([statement], []), filename, "exec", FUTURE_ANNOTATIONS), namespace)
        except BaseException as error:
            failure = describe(error)
        yield statement, failure


def run_tolerantly(source: str, filename: str, namespace: dict[str, Any]) -> Json | None:
    """Runs every statement that will run, and returns the first error."""
    errors = [error for _, error in run_statements(inspect.cleandoc("\n" + source), filename, namespace)]
    return next(filter(None, errors), None)


class Conftests:
    """Those from the top of the repository down to one module."""

    def __init__(self) -> None:
        self.pytest = StandIn()
        self.ignored: dict[str, str] = {}
        self.teardowns: list[Any] = []  # kept so that a fixture's clean-up does not run early
        self.visited: set[pathlib.PurePath] = set()

    def load_above(self, path: str) -> None:
        for folder in reversed(pathlib.PurePath(REPOSITORY + path).parents):
            if folder in self.visited:
                continue
            self.visited.add(folder)
            with contextlib.suppress(OSError):
                source = pathlib.Path(folder, "conftest.py").read_bytes()
                if CONCERNS_EXAMPLES.search(source):
                    self.load(folder, source)

    def load(self, folder: pathlib.PurePath, source: bytes) -> None:
        path = str(folder / "conftest.py")
        namespace: dict[str, Any] = {"__name__": "conftest", "__file__": path, "__package__": package(folder)}
        real = sys.modules.pop("pytest", None)
        sys.modules["pytest"] = self.pytest
        for statement, _ in run_statements(source, path, namespace):
            # What is left out under a condition is left out for a lack in this environment.
            when = "here" if isinstance(statement, (ast.If, ast.Try, ast.For)) else "always"
            for pattern in [*namespace.get("collect_ignore", ()), *namespace.get("collect_ignore_glob", ())]:
                self.ignored.setdefault(os.path.normpath(folder / pattern), when)
        with contextlib.suppress(BaseException):
            namespace["pytest_configure"](Inert())
        del sys.modules["pytest"]
        if real is not None:
            sys.modules["pytest"] = real

    def ignores(self, module_path: str) -> str:
        """Whether pytest leaves the module out: "always", "here" or "never"."""
        path = REPOSITORY + module_path
        for pattern, when in self.ignored.items():
            if fnmatch.fnmatch(path, pattern) or fnmatch.fnmatch(path, pattern + "/*"):
                return when
        return "never"

    def supply(self, namespace: dict[str, Any]) -> Json | None:
        """Runs the autouse fixtures. Returns the first error of one that would have added names."""
        values: dict[str, Any] = {"doctest_namespace": namespace}
        first_error = None
        for name in self.pytest.automatic:
            try:
                self.value_of(name, values)
            except BaseException as error:
                if "doctest_namespace" in inspect.signature(self.pytest.fixtures[name]).parameters:
                    first_error = first_error or describe(error)
        namespace.setdefault("getfixture", lambda name: self.value_of(name, values))
        return first_error

    def value_of(self, name: str, values: dict[str, Any]) -> Any:
        if name not in values:
            function = self.pytest.fixtures.get(name)
            if function is None:
                return builtin_fixture(name)
            value = function(
                *(self.value_of(need, values) for need in inspect.signature(function).parameters)
            )
            if inspect.isgenerator(value):
                self.teardowns.append(value)
                value = next(value)
            values[name] = value
        return values[name]


def builtin_fixture(name: str) -> Any:
    if name in ("tmp_path", "tmpdir"):
        return pathlib.Path(tempfile.mkdtemp())
    if name == "monkeypatch":
        return importlib.import_module("pytest").MonkeyPatch()
    return Inert()


def package(folder: pathlib.PurePath) -> str:
    parts: list[str] = []
    while os.path.exists(folder / "__init__.py") and str(folder).startswith(REPOSITORY):
        parts.insert(0, folder.name)
        folder = folder.parent
    return ".".join(parts)
