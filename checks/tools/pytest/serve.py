"""Runs examples inside the project's pytest or, where that will not start, without it."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Callable

from ..doctest import observer  # noqa: F401  # The plug-in needs it when `probe` is out of reach.
from ..runner import REPOSITORY, Json
from ..runner.errors import describe
from ..runner.hosting import Host


def serve(options: Json, files: list[Json], work: Callable[[Host], None]) -> None:
    missing = [name for name in ["pytest", *options["plugins"]] if importlib.util.find_spec(name) is None]
    failure = None
    if "pytest" not in missing:
        try:
            # Only now, since the repository may be pytest's own, or that of a package that pytest needs.
            from .launch import Tolerance, launch
            from .plugin import Guest
        except Exception as error:
            failure = describe(error)
        else:
            if missing:
                arguments = [word for word in options["arguments"] if word.replace(" ", "") != "-pno:doctest"]
                options = {**options, "collects": False, "driver": "", "arguments": arguments}
            tolerance = Tolerance()
            guest = Guest(options, work, lambda: missing or tolerance.unknown)
            paths = [options["driver"] or file["path"] for file in files]
            paths = [path for path in paths if os.path.exists(REPOSITORY + path)]
            failure = launch(options, paths, tolerance, guest)
            failure = failure or describe(RuntimeError("pytest ended before it collected anything"))
    os.chdir("/tmp")
    work(Host({"missing": missing, "host_error": failure, "without_fixtures": True}))
