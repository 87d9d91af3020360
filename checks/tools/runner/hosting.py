"""A host is a program that examples run inside, as pytest is. These classes stand for having none."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import Json
from .recording import Tape


class Collection:
    """What the host made of one file."""

    ignored = False
    is_whole = False  # It has tests of its own for the file's examples, so `divide` and `run` apply.
    shares_resources = False  # Two of its tests must not run at once.
    folder: str | None = None  # Its tests expect to be there.

    def __init__(self, facts: Json) -> None:
        self.facts = facts

    def divide(self, blocks: list[Json]) -> list[list[Json]]:
        """Those that need one fork."""
        return []

    def run(self, tape: Tape) -> None:
        raise NotImplementedError

    def within_fixtures(self, tape: Tape, work: Callable[[dict[str, Any]], None]) -> None:
        """Calls `work` with the names that the host gives an example."""
        work({})


class Host:
    def __init__(self, facts: Json | None = None) -> None:
        """`facts` say what it lacks of the project's set-up."""
        self.facts = facts or {}

    def collect(self, file: Json) -> Collection:
        return Collection(self.facts)
