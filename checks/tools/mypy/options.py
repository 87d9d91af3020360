"""mypy's options for a review: the base's configuration, with what docent must decide laid over it."""

from __future__ import annotations

import importlib
import os
import re
import sys
from importlib.machinery import FileFinder
from typing import Any

from mypy import errorcodes
from mypy.modulefinder import get_search_dirs
from mypy.options import Options

from .settings import Settings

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
NO_CODES: dict[str, object] = {"enable_error_code": [], "disable_error_code": []}
EXAMPLE = LENIENT | {
    "allow_redefinition": False,
    "allow_redefinition_new": False,
    "check_untyped_defs": True,
    "ignore_errors": False,
    "enable_error_code": [],
    "disable_error_code": sorted(
        {"top-level-await", "await-not-async", "empty-body"} & {*errorcodes.error_codes}
    ),
}
REVIEW: dict[str, object] = {
    "incremental": True,
    "sqlite_cache": True,
    "skip_version_check": False,
    "cache_fine_grained": False,
    "bazel": False,
    "num_workers": 0,
    "native_parser": False,  # It reads the disk, and not the texts that it is given.
    "output": None,
    "pretty": False,
    "report_dirs": {},
    "many_errors_threshold": -1,
    "pdb": False,
    "warn_unused_configs": False,
    "hide_error_codes": False,
    "show_absolute_path": True,
    "show_column_numbers": True,
    "show_error_code_links": False,
    "show_error_context": False,
    "show_error_end": True,
    "show_traceback": True,
    # Always on, so that one cache serves every choice of rules.
    "warn_unused_ignores": True,
    "disallow_any_generics": True,
}
NAMES = set(dir(Options()))


def known(values: dict[str, object]) -> dict[str, object]:
    """Those that this version of mypy has."""
    return {name: value for name, value in values.items() if name in NAMES}


def review_options(settings: Settings, request: dict[str, Any], batch: dict[str, Any]) -> Options:
    options = settings.options()
    if not settings.states_version:
        options.python_version = tuple(request["version"])
    options.python_executable = request["python"] or None
    options.cache_dir = request["cache"]
    configured = [in_repository(path, request) for path in options.mypy_path]
    options.mypy_path = batch["roots"] + configured
    if options.follow_imports == "normal":
        options.follow_imports = "silent"
    for name, value in known(REVIEW).items():
        setattr(options, name, value)
    options.enable_error_code = [*options.enable_error_code, "ignore-without-code"]
    options.enabled_error_codes.add(errorcodes.IGNORE_WITHOUT_CODE)

    # mypy 2 gave the old name to another way of redefining.
    redefinition = "allow_redefinition_old" if "allow_redefinition_old" in NAMES else "allow_redefinition"
    for unit in batch["units"]:
        if unit["example"]:
            options.per_module_options[unit["module"]] = known(EXAMPLE | {redefinition: True})
        elif (request["config"] or request["flags"]) and not unit["covered"]:
            own = options.per_module_options.get(unit["module"], NO_CODES)
            options.per_module_options[unit["module"]] = own | known(LENIENT)
    return options


def in_repository(path: str, request: dict[str, Any]) -> str:
    """$MYPY_CONFIG_FILE_DIR points into the base, but stubs belong to the version under review."""
    inside = os.path.relpath(path, request["base"])
    return os.path.abspath(path if inside.startswith(os.pardir) else os.path.join(request["top"], inside))


def demands(options: Options, unit: dict[str, Any]) -> dict[str, bool]:
    """What the project's own `options` ask of this file."""
    own = options.clone_for_module(unit["module"])
    path = os.path.relpath(unit["file"])
    return {
        "covered": unit["covered"],
        "excluded": not unit["covered"] and any(re.search(pattern, path) for pattern in options.exclude),
        "bans_bare_generics": unit["covered"] and own.disallow_any_generics,
        "bans_unused_ignores": unit["covered"] and own.warn_unused_ignores,
    }


def load_plugins(request: dict[str, Any], names: list[str]) -> dict[str, str]:
    """Imports plugins from the environment or the base. Returns why, for each that cannot be used."""
    repository = request["top"]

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
                os.stat(os.path.join(request["base"], os.path.dirname(request["config"]), target))
            else:
                importlib.import_module(target)
        except Exception as error:
            failures[name] = f"{type(error).__name__}: {error}"
    return failures
