"""Starts the project's pytest as the project does, with plug-ins of docent's."""

from __future__ import annotations

import os
import re
from collections.abc import Generator
from typing import Any

import pytest

from ..runner import REPOSITORY, Json
from ..runner.errors import describe

# Options of plug-ins that change what an example sees. Any other that is unknown here is simply left out.
MATTERS = re.compile(r"--doctest|--d[sc]\b|DJANGO_|env(_files)?$")


class Tolerance:
    """Lets pytest start though the environment lacks plug-ins that the project's settings speak of."""

    def __init__(self) -> None:
        self.unknown: list[str] = []
        self.error: BaseException | None = None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(
        self, early_config: Any, parser: Any, args: list[str]
    ) -> Generator[None, Any, None]:
        early_config._validate_plugins = early_config._validate_config_options = lambda: None
        yield
        unknown = parser.parse_known_and_unknown_args(args)[1]
        args[:] = [word for word in args if word not in unknown or not word.startswith("-")]
        self.unknown = [
            word for word in [*unknown, *early_config._get_unknown_ini_keys()] if MATTERS.match(word)
        ]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_parse(self) -> Generator[None, Any, None]:
        self.note((yield))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self) -> Generator[None, Any, None]:
        self.note((yield))

    def pytest_internalerror(self, excinfo: Any) -> None:
        self.error = excinfo.value

    def note(self, outcome: Any) -> None:
        if outcome.excinfo:
            self.error = outcome.excinfo[1]


def launch(options: Json, paths: list[str], tolerance: Tolerance, *plugins: object) -> Json | None:
    """`options` are those of pytest.cpp. Returns what kept pytest from running, if anything did."""
    os.chdir(REPOSITORY + options["folder"])
    # A compiled package's files have the installed copy's place in `__file__`.
    os.environ.update(options["environment"], PY_IGNORE_IMPORTMISMATCH="1")
    config = REPOSITORY + options["config"]
    words = ["-c", config] if os.path.isfile(config) else ["--rootdir", os.getcwd()]
    words += [*options["arguments"], *(REPOSITORY + path for path in paths)]
    try:
        pytest.main(words, plugins=[tolerance, *plugins])
    except BaseException as error:
        tolerance.error = error
    return describe(tolerance.error.__cause__ or tolerance.error) if tolerance.error else None
