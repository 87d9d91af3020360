"""Compiles files of the base for later runs to load. None of their code runs here."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import marshal
import sys
import warnings

from . import REPOSITORY

FOLDER = "/bytecode/"


def cached_name(path: str, source: bytes) -> str:
    """Named after the source, so a file that was changed finds nothing."""
    return FOLDER + importlib.util.source_hash(path.encode(errors="replace") + b"\0" + source).hex()


def main() -> None:
    warnings.simplefilter("ignore")
    for relative in json.loads(sys.stdin.buffer.read()):
        path = REPOSITORY + relative
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            with open(path, "rb") as file:
                source = file.read()
            code = compile(source, path, "exec", dont_inherit=True)
            with open(cached_name(path, source), "wb") as file:
                marshal.dump(code, file)
