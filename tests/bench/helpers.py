"""A pytest plug-in. Lists in $HELPERS the functions that only the examples of other files call."""

from __future__ import annotations

import ast
import json
import os
import random
import sys
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path
from types import CodeType
from typing import Any

import pytest

TOOL = 4
users: dict[tuple[str, str], list[str]] = defaultdict(list)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any]:
    def on_start(code: CodeType, offset: int) -> Any:
        users[os.path.relpath(code.co_filename), code.co_qualname].append(item.nodeid)
        return sys.monitoring.DISABLE

    sys.monitoring.use_tool_id(TOOL, "helpers")
    sys.monitoring.register_callback(TOOL, sys.monitoring.events.PY_START, on_start)
    sys.monitoring.set_events(TOOL, sys.monitoring.events.PY_START)
    sys.monitoring.restart_events()
    yield
    sys.monitoring.set_events(TOOL, 0)
    sys.monitoring.free_tool_id(TOOL)


def first_line_of_code(path: str, name: str) -> int | None:
    for node in ast.parse(Path(path).read_bytes()).body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            body = node.body[bool(ast.get_docstring(node)) :]
            return body[0].lineno if body and not getattr(body[0], "decorator_list", None) else None
    return None


def pytest_sessionfinish() -> None:
    helpers = [
        {"path": path, "line": line, "users": examples}
        for (path, name), examples in sorted(users.items())
        if not path.startswith("..") and os.path.isfile(path) and name.isidentifier()
        if not any(example.startswith(path) for example in examples)
        if (line := first_line_of_code(path, name))
    ]
    random.Random(0).shuffle(helpers)
    Path(os.environ["HELPERS"]).write_text(json.dumps(helpers))
