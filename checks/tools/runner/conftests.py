"""What a project's conftest.py files do for its examples, without starting pytest.

They run against a stand-in for pytest and one statement at a time, so that they work in an environment
that lacks pytest or the test suite's own dependencies.
"""

from __future__ import annotations

import ast
import contextlib
import fnmatch
import importlib
import inspect
import os
import pathlib
import re
import tempfile
import warnings
from collections.abc import Callable
from typing import Any

from . import REPOSITORY, Json
from .errors import describe
from .stand_ins import Config, Pytest
from .statements import run_statements

# What a conftest.py must mention to be followed, by whether pytest is known to run the project's examples.
SIGNS = {
    True: rb"doctest|collect_ignore|autouse|printoptions|pytest_configure|seed",
    None: rb"doctest|collect_ignore|autouse|printoptions",
    False: rb"doctest|collect_ignore",
}
STARTING_HOOKS = ("pytest_addoption", "pytest_configure", "pytest_sessionstart")


class Conftests:
    """Those from the top of the repository down to one module."""

    def __init__(self, by_pytest: bool | None) -> None:
        self.signs = SIGNS[by_pytest]
        self.pytest = Pytest()
        self.config = Config()
        self.ignored: dict[str, str] = {}
        self.setups: list[Callable[..., Any]] = []
        self.seed_error: Json | None = None
        self.teardowns: list[Any] = []  # kept so that a fixture's clean-up does not run early
        self.visited: set[pathlib.PurePath] = set()

    def load_above(self, path: str) -> None:
        for folder in reversed(pathlib.PurePath(REPOSITORY + path).parents):
            if folder in self.visited:
                continue
            self.visited.add(folder)
            with contextlib.suppress(OSError):
                source = pathlib.Path(folder, "conftest.py").read_bytes()
                if re.search(self.signs, source):
                    # pytest, too, drops the filters that a conftest.py sets.
                    with warnings.catch_warnings():
                        self.load(folder, source)

    def load(self, folder: pathlib.PurePath, source: bytes) -> None:
        path = str(folder / "conftest.py")
        namespace: dict[str, Any] = {"__name__": "conftest", "__file__": path, "__package__": package(folder)}
        if namespace["__package__"]:
            # A failure here is met again, and reported, by each module.
            with contextlib.suppress(BaseException):
                importlib.import_module(namespace["__package__"])
        with self.pytest.installed():
            for statement, _ in run_statements(source, path, namespace):
                # What is left out under a condition is left out for a lack in this environment.
                when = "here" if isinstance(statement, (ast.If, ast.Try, ast.For)) else "always"
                for name in ("collect_ignore", "collect_ignore_glob"):
                    for pattern in namespace.get(name, ()):
                        self.ignored.setdefault(os.path.normpath(folder / pattern), when)
            for name in filter(namespace.__contains__, STARTING_HOOKS):
                self.call_hook(namespace[name])
        if "pytest_runtest_setup" in namespace:
            self.setups.append(namespace["pytest_runtest_setup"])

    def call_hook(self, hook: Callable[..., Any]) -> None:
        try:
            hook(**dict.fromkeys(inspect.signature(hook).parameters, self.config))
        except BaseException as error:
            self.note_failure(hook, error)

    def note_failure(self, function: Callable[..., Any], error: BaseException) -> None:
        names = getattr(getattr(function, "__code__", None), "co_names", ())
        if self.seed_error is None and any("seed" in name for name in names):
            self.seed_error = describe(error)

    def ignores(self, module_path: str) -> str:
        """Whether pytest leaves the module out: "always", "here" or "never"."""
        path = REPOSITORY + module_path
        for pattern, when in self.ignored.items():
            if fnmatch.fnmatch(path, pattern) or fnmatch.fnmatch(path, pattern + "/*"):
                return when
        return "never"

    def supply(self, namespace: dict[str, Any]) -> Json:
        """Prepares one example. Returns the first errors of what would have added names or set a seed."""
        for hook in self.setups:
            self.call_hook(hook)
        values: dict[str, Any] = {"doctest_namespace": namespace}
        first_error = None
        for name in self.pytest.automatic:
            fixture = self.pytest.fixtures[name]
            try:
                self.value_of(name, values)
            except BaseException as error:
                self.note_failure(fixture, error)
                if "doctest_namespace" in inspect.signature(fixture).parameters:
                    first_error = first_error or describe(error)
        namespace.setdefault("getfixture", lambda name: self.value_of(name, values))
        return {"fixture_error": first_error, "seed_error": self.seed_error}

    def value_of(self, name: str, values: dict[str, Any]) -> Any:
        if name not in values:
            function = self.pytest.fixtures.get(name)
            if function is None:
                return self.builtin_fixture(name)
            value = function(
                *(self.value_of(need, values) for need in inspect.signature(function).parameters)
            )
            if inspect.isgenerator(value):
                self.teardowns.append(value)
                value = next(value)
            values[name] = value
        return values[name]

    def builtin_fixture(self, name: str) -> Any:
        if name in ("tmp_path", "tmpdir"):
            return pathlib.Path(tempfile.mkdtemp())
        if name == "monkeypatch":
            return importlib.import_module("pytest").MonkeyPatch()
        return self.config


def package(folder: pathlib.PurePath) -> str:
    parts: list[str] = []
    while os.path.exists(folder / "__init__.py") and str(folder).startswith(REPOSITORY):
        parts.insert(0, folder.name)
        folder = folder.parent
    return ".".join(parts)
