"""mypy's options for a review: the base's configuration, with what docent must decide laid over it."""

from __future__ import annotations

import importlib
import io
import os
import re
import sys
from importlib.machinery import FileFinder
from typing import Any

from mypy.main import process_options
from mypy.modulefinder import get_search_dirs
from mypy.options import BuildType, Options

# What a project demands of the code it checks does not bind the code it leaves out.
LENIENT: dict[str, object] = {
    "check_untyped_defs": False,
    "disallow_any_decorated": False,
    "disallow_any_explicit": False,
    "disallow_any_expr": False,
    "disallow_any_unimported": False,
    "disallow_incomplete_defs": False,
    "disallow_subclassing_any": False,
    "disallow_untyped_calls": False,
    "disallow_untyped_decorators": False,
    "disallow_untyped_defs": False,
    "implicit_reexport": True,
    "strict_equality": False,
    "warn_return_any": False,
    "warn_unreachable": False,
}
EXAMPLE = LENIENT | {
    "allow_redefinition_old": True,
    "allow_redefinition_new": False,
    "check_untyped_defs": True,
    "ignore_errors": False,
    "disable_error_code": ["top-level-await", "await-not-async", "empty-body"],
}
NO_CODES: dict[str, object] = {"enable_error_code": [], "disable_error_code": []}


def project_options(request: dict[str, Any]) -> Options:
    """What the project itself would run mypy with."""
    config = os.path.join(request["base"], request["config"]) if request["config"] else ""
    # Naming a module keeps mypy from crawling the configured `files`.
    arguments = ["--config-file", config, "--no-site-packages", "-m", "builtins"]
    _, options = process_options(arguments, stdout=io.StringIO(), stderr=sys.stderr)
    options.build_type = BuildType.STANDARD
    return options


def review_options(request: dict[str, Any], batch: dict[str, Any], plugins: list[str]) -> Options:
    options = project_options(request)
    options.python_version = tuple(request["version"])
    options.python_executable = request["python"] or None
    options.plugins = plugins
    configured = [in_repository(path, request) for path in options.mypy_path]
    options.mypy_path = [os.path.abspath(root) for root in batch["roots"]] + configured
    if options.follow_imports == "normal":
        options.follow_imports = "silent"

    options.cache_dir = request["cache"]
    options.incremental = options.sqlite_cache = options.fixed_format_cache = True
    options.skip_version_check = options.cache_fine_grained = options.bazel = False
    options.num_workers = 0
    options.output = "json"
    options.report_dirs = {}
    options.many_errors_threshold = -1
    options.pdb = options.warn_unused_configs = options.show_error_context = False
    options.show_traceback = True

    # Always on, so that one cache serves every choice of rules.
    options.warn_unused_ignores = options.disallow_any_generics = True
    options.enable_error_code = [*options.enable_error_code, "ignore-without-code"]
    for unit in batch["units"]:
        if unit["example"]:
            options.per_module_options[unit["module"]] = NO_CODES | EXAMPLE
        elif request["config"] and not is_covered(options, unit, request):
            own = options.per_module_options.get(unit["module"], NO_CODES)
            options.per_module_options[unit["module"]] = own | LENIENT
    return options


def in_repository(path: str, request: dict[str, Any]) -> str:
    """$MYPY_CONFIG_FILE_DIR points into the base, but stubs belong to the version under review."""
    inside = os.path.relpath(path, request["base"])
    return os.path.abspath(path if inside.startswith(os.pardir) else inside)


def is_covered(options: Options, unit: dict[str, Any], request: dict[str, Any]) -> bool:
    """Whether the project's own run of mypy would read this file. It takes a stub in place of its module."""
    if not request["config"] or unit["behind_stub"]:
        return False
    files = [os.path.relpath(in_repository(name, request)) for name in options.files or []]
    packages = [*(options.packages or []), *(options.modules or [])]
    if any(name == os.curdir or f"{unit['path']}/".startswith(f"{name}/") for name in files):
        return True
    return any(f"{unit['module']}.".startswith(f"{name}.") for name in packages) or not (files or packages)


def coverage(options: Options, unit: dict[str, Any], request: dict[str, Any]) -> dict[str, bool]:
    """What the project's own `options` ask of this file."""
    covered = is_covered(options, unit, request)
    return {
        "configured": covered,
        "excluded": any(re.search(pattern, unit["path"]) for pattern in options.exclude),
        "bans_bare_generics": covered and options.clone_for_module(unit["module"]).disallow_any_generics,
    }


def load_plugins(request: dict[str, Any], names: list[str]) -> dict[str, str]:
    """Imports plugins from the environment or the base. Returns why, for each that cannot be used."""
    repository = os.getcwd()

    def hide_repository(path: str) -> FileFinder:
        # Some plugins put mypy's search path on Python's. A finder with no loaders finds nothing.
        if os.path.commonpath([os.path.abspath(path), repository]) == repository:
            return FileFinder(path)
        raise ImportError(path)

    # mypy remembers this answer, which must not include the folders added below.
    get_search_dirs(request["python"] or None)
    sys.path_hooks.insert(0, hide_repository)
    sys.path += [os.path.join(request["base"], root) for root in request["base_roots"]]
    sys.path += request["site_packages"]
    failures = {}
    for name in names:
        target = name.partition(":")[0]
        try:
            if target.endswith(".py"):
                os.stat(os.path.join(request["base"], target))
            else:
                importlib.import_module(target)
        except Exception as error:
            failures[name] = f"{type(error).__name__}: {error}"
    return failures
