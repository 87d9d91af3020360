"""Reads a JSON list of sources, and writes each one's syntax tree as a line of JSON.

A tree is a list of rows, parents first: [depth, kind, field, line, column, end line, end column,
name, text, ...], where the pairs at the end are the fields that hold no nodes. Line 0 means no position.
The grammar's names are in lower case, without underscores. A token is [kind, line, column].
"""

from __future__ import annotations

import ast
import functools
import gc
import io
import json
import sys
import tokenize
import warnings

_OPERATORS = (ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop)
_FLAGS = ast.PyCF_ONLY_AST | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_MAX_DEPTH = 600
_COMMENT, _CLOSING_PARENTHESIS, _COLON = range(3)


@functools.cache
def _plain(name: str) -> str:
    return name.lower().replace("_", "")


def _constant_text(value: object) -> str:
    if isinstance(value, str):
        return value
    # repr refuses integers of thousands of digits.
    return hex(value) if isinstance(value, int) and value.bit_length() > 4096 else repr(value)


def _add_rows(node: ast.AST | None, field: str, depth: int, rows: list[list[object]]) -> None:
    if depth > _MAX_DEPTH:
        raise RecursionError
    if node is None:
        rows.append([depth, "absent", field, 0, 0, 0, 0])
        return
    values = node.__dict__
    row: list[object] = [depth, _plain(type(node).__name__), field]
    if "end_lineno" in values:
        row += (values["lineno"], values["col_offset"], values["end_lineno"], values["end_col_offset"])
    else:
        row += (0, 0, 0, 0)
    rows.append(row)
    if isinstance(node, (ast.Constant, ast.MatchSingleton)):
        row += ("type", type(node.value).__name__, "value", _constant_text(node.value))
        return
    for attribute in node._fields:
        name, value = _plain(attribute), values.get(attribute)
        if isinstance(value, _OPERATORS):
            row += (name, _plain(type(value).__name__))
        elif isinstance(value, ast.AST):
            _add_rows(value, name, depth + 1, rows)
        elif not isinstance(value, list):
            # `simple` only says whether a target has parentheses.
            if value is not None and name != "simple":
                row += (name, str(value))
        elif value and isinstance(value[0], (str, ast.cmpop)):
            row += (
                name,
                ",".join(item if isinstance(item, str) else _plain(type(item).__name__) for item in value),
            )
        else:
            for item in value:
                _add_rows(item, name, depth + 1, rows)


def _tokens(source: str) -> list[tuple[int, int, int]]:
    found = []
    depth = 0
    for category, text, (line, column), _, written in tokenize.generate_tokens(io.StringIO(source).readline):
        if category == tokenize.COMMENT:
            kind = _COMMENT
        elif category != tokenize.OP or text not in "([{}]):":
            continue
        else:
            depth += (text in "([{") - (text in "}])")
            if depth > 0 or text not in "):":
                continue
            kind = _COLON if text == ":" else _CLOSING_PARENTHESIS
        found.append((kind, line, len(written[:column].encode(errors="replace"))))
    return found


def _describe(source: str) -> dict[str, object]:
    rows: list[list[object]] = []
    try:
        _add_rows(compile(source, "<source>", "exec", _FLAGS, dont_inherit=True), "root", 0, rows)
    except SyntaxError as error:
        before = (error.text or "")[: max((error.offset or 1) - 1, 0)]
        return {"error": error.msg, "line": error.lineno or 1, "column": len(before.encode(errors="replace"))}
    except (RecursionError, MemoryError):
        return {"error": "too deeply nested", "line": 0, "column": 0}
    except ValueError as error:
        return {"error": str(error), "line": 1, "column": 0}
    return {"rows": rows, "tokens": _tokens(source)}


def main() -> None:
    warnings.simplefilter("ignore")
    gc.disable()  # Trees have no cycles.
    for source in json.loads(sys.stdin.buffer.read()):
        line = json.dumps(_describe(source), ensure_ascii=False, separators=(",", ":"), check_circular=False)
        sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
