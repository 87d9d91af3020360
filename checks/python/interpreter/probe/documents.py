"""Reads a JSON list of [kind, text], and writes each one's contents as a line of JSON. Nothing is run.

"toml" and "ini" give their tables. "python" gives {"names": its globals, "calls": [{"function", "args",
"keywords"}]}, in which an expression that only running it would tell is the text "${EXPRESSION}".
"""

from __future__ import annotations

import ast
import configparser
import json
import sys
import textwrap
import tomllib
import warnings
from typing import Any

Names = dict[str, Any]

_MAX_CALLS = 2000
_MAX_LENGTH = 20_000


def _items(nodes: list[ast.expr], names: Names) -> list[Any]:
    items: list[Any] = []
    for node in nodes:
        value = _value(node.value if isinstance(node, ast.Starred) else node, names)
        items += value if isinstance(node, ast.Starred) and isinstance(value, list) else [value]
    return items[:_MAX_LENGTH]


def _value(node: ast.expr, names: Names) -> Any:
    match node:
        case ast.Constant(str() | int() | None as value):
            return value
        case ast.Name(name) if name in names:
            return names[name]
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return _items(items, names)
        case ast.Dict(keys, values):
            return {str(_value(k, names)): _value(v, names) for k, v in zip(keys, values, strict=True) if k}
        case ast.JoinedStr(parts):
            return "".join(map(str, _items(parts, names)))[:_MAX_LENGTH]
        # The last of `session.posargs or ["src"]` is what runs when nothing is given.
        case ast.FormattedValue(last) | ast.BoolOp(ast.Or(), [*_, last]) | ast.IfExp(orelse=last):
            return _value(last, names)
        case ast.BinOp(left, ast.Div(), right):
            return f"{_value(left, names)}/{_value(right, names)}"[:_MAX_LENGTH]
        case ast.BinOp(left, ast.Add(), right):
            both = _items([left, right], names)
            if all(isinstance(side, str) for side in both):
                return "".join(both)[:_MAX_LENGTH]
            return _items([ast.Starred(left), ast.Starred(right)], names)
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "split"), []):
            return text.split()
        case ast.Call(ast.Attribute(ast.Attribute(attr="path"), "join"), parts):
            return "/".join(map(str, _items(parts, names)))
        case ast.Call(ast.Name(function) | ast.Attribute(attr=function), [only]):
            if function == "dedent":
                return textwrap.dedent(str(_value(only, names)))
            if function in {"str", "Path", "list", "tuple"}:
                return _value(only, names)
    return "${" + ast.unparse(node).replace("}", "")[:200] + "}"


def _bind(target: ast.expr, value: Any, names: Names) -> None:
    if isinstance(target, ast.Name):
        names[target.id] = value
    elif isinstance(target, ast.Tuple) and isinstance(value, list):
        for part, item in zip(target.elts, value, strict=False):
            _bind(part, item, names)


def _follow(node: ast.AST, names: Names, calls: list[object]) -> None:
    """Takes every branch, and each turn of a loop over a literal."""
    if len(calls) > _MAX_CALLS:
        return
    match node:
        case ast.For(target, over, body) if isinstance(turns := _value(over, names), list):
            for turn in turns[:20]:
                _bind(target, turn, names)
                for statement in body:
                    _follow(statement, names, calls)
            return
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            names = dict(names)
        case ast.Assign([target, *_], value) | ast.AnnAssign(target, value=ast.expr() as value):
            _bind(target, _value(value, names), names)
        case ast.AugAssign(target, ast.Add(), value) | ast.Call(
            ast.Attribute(target, "append" | "extend"), [value]
        ):
            _bind(target, _value(ast.BinOp(target, ast.Add(), value), names), names)
        case ast.Call(ast.Name(function) | ast.Attribute(attr=function), args, keywords):
            given = {each.arg: _value(each.value, names) for each in keywords if each.arg}
            calls.append({"function": function, "args": _items(args, names), "keywords": given})
    for child in ast.iter_child_nodes(node):
        _follow(child, names, calls)


def _contents(kind: str, text: str) -> object:
    if kind == "toml":
        return tomllib.loads(text)
    if kind == "ini":
        parser = configparser.RawConfigParser(strict=False, allow_no_value=True)
        parser.read_string(text)
        return {name: dict(parser[name]) for name in parser.sections()}
    names: Names = {}
    calls: list[object] = []
    _follow(ast.parse(text), names, calls)
    return {"names": names, "calls": calls}


def main() -> None:
    warnings.simplefilter("ignore")
    for kind, text in json.loads(sys.stdin.buffer.read()):
        try:
            line = json.dumps({"contents": _contents(kind, text)}, default=str, allow_nan=False)
        except (ValueError, SyntaxError, configparser.Error, RecursionError) as error:
            line = json.dumps({"error": " ".join(str(error).split())})
        print(line)
