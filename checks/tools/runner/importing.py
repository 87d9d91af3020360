"""Imports the repository's modules, over an installed copy if there is one, with the base's bytecode."""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from . import REPOSITORY, STANDARD_LIBRARY, Json, metadata
from .bytecode import cached_name

# The repository's files that were imported, and whether each had bytecode.
imported: dict[str, bool] = {}
first_errors: dict[str, BaseException] = {}


class RepositoryLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
        code: CodeType | None = None
        with contextlib.suppress(OSError, EOFError, ValueError):
            code = marshal.loads(self.get_data(cached_name(self.path, source)))
        imported[self.path.removeprefix(REPOSITORY)] = code is not None
        return code or self.source_to_code(source, self.path)

    def exec_module(self, module: ModuleType) -> None:
        """A second attempt may trip over what the first left behind, so the first error stands."""
        try:
            return super().exec_module(module)
        except BaseException as error:
            first = first_errors.setdefault(self.path, error)
        raise first


class PackageFinder:
    """Finds each module of the repository's packages there first, and then in the installed copy.

    That copy has what only a build makes: extension modules and generated files. If it has extension
    modules, the repository's files also take its place in `__file__`, since such packages look for their
    libraries beside it.
    """

    def __init__(self, roots: list[str], package: str, removed: list[str]) -> None:
        self.roots = roots
        self.removed = {REPOSITORY + path.removesuffix(".py").removesuffix("/__init__") for path in removed}
        self.homes: dict[str, str | None] = {**dict.fromkeys(standard_modules()), package: roots[0]}

    def root_of(self, package: str) -> str | None:
        if package not in self.homes:
            holders = (root for root in self.roots if os.path.isfile(f"{root}/{package}/__init__.py"))
            self.homes[package] = next(holders, None)
        return self.homes[package]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        parts = name.split(".")
        root = self.root_of(parts[0])
        if root is None:
            return None
        ours = PathFinder.find_spec(name, [os.path.join(root, *parts[:-1])])
        if ours is None or ours.origin is None or not isinstance(ours.loader, SourceFileLoader):
            if ours is None and os.path.join(root, *parts) in self.removed:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            return None
        ours.loader = RepositoryLoader(name, ours.origin)
        site = installed_in(parts[0])
        if site is not None:
            twin = os.path.join(site, os.path.relpath(ours.origin, root))
            if ours.submodule_search_locations is not None:
                ours.submodule_search_locations.append(os.path.dirname(twin))
            if has_extensions(os.path.join(site, parts[0])) and os.path.isdir(os.path.dirname(twin)):
                ours.origin = twin
        return ours


def is_installed(location: str) -> bool:
    return "/site-packages" in location or "/dist-packages" in location


@functools.cache
def installed_in(package: str) -> str | None:
    sites = (folder for folder in sys.path if is_installed(folder))
    return next((site for site in sites if os.path.isdir(os.path.join(site, package))), None)


@functools.cache
def has_extensions(folder: str) -> bool:
    suffixes = tuple(EXTENSION_SUFFIXES)
    return any(name.endswith(suffixes) for _, _, names in os.walk(folder) for name in names)


def prepare(root: str, package: str, plan: Json) -> None:
    roots = [os.path.normpath(REPOSITORY + folder) for folder in dict.fromkeys([root, *plan["roots"]])]
    sys.meta_path.insert(0, PackageFinder(roots, package, plan["removed"]))
    metadata.supply(plan["distributions"])
    sys.path[:0] = roots


def imported_from(path: str) -> ModuleType | None:
    """The module of that file, if a runner has imported it, under whatever name."""
    modules = (each for each in list(sys.modules.values()) if type(each) is ModuleType)
    return next((each for each in modules if vars(each).get("__file__") == path), None)


def forget_installed(package: str) -> None:
    """A runner may have imported another copy of the package, for its own use."""
    taken = getattr(sys.modules.get(package), "__loader__", None)
    if taken is not None and not isinstance(taken, RepositoryLoader):
        for name in [each for each in sys.modules if each.partition(".")[0] == package]:
            del sys.modules[name]


def import_file(name: str, path: str) -> ModuleType:
    """Imports a module as part of its package or, if its name is taken or no identifier, by its path."""
    if all(part.isidentifier() for part in name.split(".")):
        forget_installed(name.partition(".")[0])
        module = importlib.import_module(name)
        if getattr(getattr(module, "__loader__", None), "path", path) == path:
            return module
    spec = importlib.util.spec_from_file_location(name, path, loader=RepositoryLoader(name, path))
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def standard_modules() -> list[str]:
    # Python 3.9 keeps no such list.
    files = (name.removesuffix(".py") for name in os.listdir(STANDARD_LIBRARY))
    return sorted(getattr(sys, "stdlib_module_names", None) or {*files, *sys.builtin_module_names, "math"})


def preload(names: list[str]) -> None:
    """Imports installed packages that several examples will ask for."""
    for name in names:
        with contextlib.suppress(Exception):
            spec = importlib.util.find_spec(name)
            if spec is not None and is_installed(spec.origin or ""):
                importlib.import_module(name)
