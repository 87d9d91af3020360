"""Runs docstring examples under the reviewed project's Python, 3.9 or later."""

from typing import Any

Json = dict[str, Any]

REPOSITORY = "/repo/"
