"""What the project itself would run mypy with, less whatever this version of mypy does not know."""

from __future__ import annotations

import io
import os
import re
import tempfile
from typing import Any

from mypy import errorcodes
from mypy.main import process_options
from mypy.options import BuildType, Options

# These set up a run, or start programs, and decide nothing about the code.
IDLE_FLAGS = re.compile(
    r"--(python-executable|install-types|non-interactive|[\w-]+-report|junit-\w+)\b|-[nO]"
)
FEATURES = re.compile(r"enable_incomplete_feature\b")


def parse(config: str, flags: list[str]) -> Options | None:
    # Naming a module keeps mypy from crawling the configured `files`.
    arguments = ["--config-file", config, *flags, "--no-site-packages", "-m", "builtins"]
    try:
        _, options = process_options(arguments, stdout=io.StringIO(), stderr=io.StringIO())
    except SystemExit:
        return None
    options.build_type = BuildType.STANDARD
    return options


def accept_codes(text: str) -> None:
    """mypy stops at an error code of another version, so it is told that each one exists."""
    for names in re.findall(r"(?=able[_-]error[_-]code\s*=?([^=]*))", text):
        for name in set(re.findall(r"\w[\w-]*", names)) - set(errorcodes.error_codes):
            errorcodes.ErrorCode(name, "", "General")


def without_features(config: str, text: str) -> str:
    """A copy of the settings in which `enable_incomplete_feature` is a key that mypy passes over."""
    copy = os.path.join(tempfile.mkdtemp(), os.path.basename(config))
    with open(copy, "w", encoding="utf-8") as file:
        file.write(FEATURES.sub("x_features", text).replace("$MYPY_CONFIG_FILE_DIR", os.path.dirname(config)))
    return copy


class Settings:
    def __init__(self, request: dict[str, Any]) -> None:
        self.config = os.path.join(request["base"], request["config"]) if request["config"] else ""
        self.origin = self.config or None
        self.flags = [flag for flag in request["flags"] if not IDLE_FLAGS.match(flag)]
        text = ""
        if self.config:
            with open(self.config, encoding="utf-8", errors="replace") as file:
                text = file.read()
        accept_codes(" ".join([text, *self.flags]))
        if FEATURES.search(text) and parse(self.config, []) is None:
            self.config = without_features(self.config, text)
        if parse(self.config, self.flags) is None:
            self.flags = [flag for flag in self.flags if parse("", [flag])]
        self.usable = parse(self.config, self.flags) is not None
        if not self.usable:
            self.config, self.flags = "", []
        self.states_version = bool(re.search(r"python[_-]version\s*=", text + str(self.flags)))

    def options(self) -> Options:
        options = parse(self.config, self.flags)
        assert options is not None
        # Plugins are found from here, and read their own sections of it.
        options.config_file = self.origin
        return options
