"""Reads a JSON list of sources, and writes each one's syntax tree as a line of JSON.

A tree is a list of rows, parents first: [depth, kind, field, line, column, end line, end column,
name, text, ...], where the pairs at the end are the fields that hold no nodes. Line 0 means no position.
"""

from __future__ import annotations

import ast
import json
import sys
import warnings

_OPERATORS = (ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop)
_FLAGS = ast.PyCF_ONLY_AST | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_MAX_DEPTH = 600


def _constant_text(value: object) -> str:
    if isinstance(value, str):
        return value
    # repr refuses integers of thousands of digits.
    return hex(value) if isinstance(value, int) and value.bit_length() > 4096 else repr(value)


def _add_rows(node: ast.AST | None, field: str, depth: int, rows: list[list[object]]) -> None:
    if depth > _MAX_DEPTH:
        raise RecursionError
    if node is None:
        rows.append([depth, "Absent", field, 0, 0, 0, 0])
        return
    values = node.__dict__
    row: list[object] = [depth, type(node).__name__, field]
    if "end_lineno" in values:
        row += (values["lineno"], values["col_offset"], values["end_lineno"], values["end_col_offset"])
    else:
        row += (0, 0, 0, 0)
    rows.append(row)
    if isinstance(node, (ast.Constant, ast.MatchSingleton)):
        row += ("type", type(node.value).__name__, "value", _constant_text(node.value))
        return
    for name in node._fields:
        value = values.get(name)
        if isinstance(value, _OPERATORS):
            row += (name, type(value).__name__)
        elif isinstance(value, ast.AST):
            _add_rows(value, name, depth + 1, rows)
        elif not isinstance(value, list):
            if value is not None:
                row += (name, str(value))
        elif value and isinstance(value[0], (str, ast.cmpop)):
            row += (name, ",".join(item if isinstance(item, str) else type(item).__name__ for item in value))
        else:
            for item in value:
                _add_rows(item, name, depth + 1, rows)


def _describe(source: str) -> dict[str, object]:
    rows: list[list[object]] = []
    try:
        _add_rows(compile(source, "<source>", "exec", _FLAGS, dont_inherit=True), "", 0, rows)
    except SyntaxError as error:
        before = (error.text or "")[: max((error.offset or 1) - 1, 0)]
        return {"error": error.msg, "line": error.lineno or 1, "column": len(before.encode(errors="replace"))}
    except (RecursionError, MemoryError):
        return {"error": "too deeply nested", "line": 0, "column": 0}
    except ValueError as error:
        return {"error": str(error), "line": 1, "column": 0}
    return {"rows": rows}


def main() -> None:
    warnings.simplefilter("ignore")
    for source in json.loads(sys.stdin.buffer.read()):
        line = json.dumps(_describe(source), ensure_ascii=False, separators=(",", ":"), check_circular=False)
        sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
