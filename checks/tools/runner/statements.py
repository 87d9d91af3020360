"""Runs set-up code one statement at a time, so that one failure does not lose the rest."""

from __future__ import annotations
import __future__

import ast
import inspect
from collections.abc import Iterator
from typing import Any

from . import Json
from .errors import describe

FUTURE_ANNOTATIONS = __future__.annotations.compiler_flag


def run_statements(
    source: str | bytes, filename: str, namespace: dict[str, Any]
) -> Iterator[tuple[ast.stmt | None, Json | None]]:
    """Runs each top-level statement, and yields it with its error, if it had one."""
    try:
        statements = ast.parse(source, filename).body
    except (SyntaxError, ValueError) as error:
        yield None, describe(error)
        return
    for statement in statements:
        failure = None
        try:
            exec(compile(ast.Module([statement], []), filename, "exec", FUTURE_ANNOTATIONS), namespace)
        except BaseException as error:
            failure = describe(error)
        yield statement, failure


def run_tolerantly(source: str, filename: str, namespace: dict[str, Any]) -> Json | None:
    """Runs every statement that will run, and returns the first error."""
    errors = [error for _, error in run_statements(inspect.cleandoc("\n" + source), filename, namespace)]
    return next(filter(None, errors), None)
