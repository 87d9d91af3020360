"""Imports the repository's modules, over an installed copy if there is one, with the base's bytecode."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from . import REPOSITORY, STANDARD_LIBRARY, Json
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
    """Finds each module of one package in the repository first, and then in its installed copy.

    That copy has what only a build makes: extension modules and generated files. If it has extension
    modules, the repository's files also take its place in `__file__`, since such packages look for their
    libraries beside it.
    """

    def __init__(self, root: str, package: str, removed: list[str]) -> None:
        self.root = root
        self.package = package
        self.removed = {REPOSITORY + path.removesuffix(".py").removesuffix("/__init__") for path in removed}
        self.site = installed_in(package)
        self.compiled = self.site is not None and has_extensions(os.path.join(self.site, package))

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        parts = name.split(".")
        if parts[0] != self.package:
            return None
        ours = PathFinder.find_spec(name, [os.path.join(self.root, *parts[:-1])])
        if ours is None or ours.origin is None or not isinstance(ours.loader, SourceFileLoader):
            if ours is None and os.path.join(self.root, *parts) in self.removed:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            return None
        ours.loader = RepositoryLoader(name, ours.origin)
        if self.site is not None:
            twin = os.path.join(self.site, os.path.relpath(ours.origin, self.root))
            if ours.submodule_search_locations is not None:
                ours.submodule_search_locations.append(os.path.dirname(twin))
            if self.compiled and os.path.isdir(os.path.dirname(twin)):
                ours.origin = twin
        return ours


def is_installed(location: str) -> bool:
    return "/site-packages" in location or "/dist-packages" in location


def installed_in(package: str) -> str | None:
    sites = (folder for folder in sys.path if is_installed(folder))
    return next((site for site in sites if os.path.isdir(os.path.join(site, package))), None)


def has_extensions(folder: str) -> bool:
    suffixes = tuple(EXTENSION_SUFFIXES)
    return any(name.endswith(suffixes) for _, _, names in os.walk(folder) for name in names)


def prepare(root: str, package: str, plan: Json) -> None:
    roots = [os.path.normpath(REPOSITORY + folder) for folder in dict.fromkeys([root, *plan["roots"]])]
    sys.meta_path.insert(0, PackageFinder(roots[0], package, plan["removed"]))
    sys.path[:0] = roots


def import_file(name: str, path: str) -> ModuleType:
    """Imports a module as part of its package or, if its name is taken or no identifier, by its path."""
    if all(part.isidentifier() for part in name.split(".")):
        package = name.partition(".")[0]
        taken = getattr(sys.modules.get(package), "__loader__", None)
        if taken is not None and not isinstance(taken, RepositoryLoader):
            for other in [each for each in sys.modules if each.partition(".")[0] == package]:
                del sys.modules[other]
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
