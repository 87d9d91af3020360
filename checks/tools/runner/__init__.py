"""Runs docstring examples under the reviewed project's Python, 3.9 or later."""

import os
from typing import Any

Json = dict[str, Any]

REPOSITORY = "/repo/"
STANDARD_LIBRARY = os.path.dirname(os.__file__)
