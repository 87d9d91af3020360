"""The table of control actions."""

from collections.abc import Callable
from typing import Any

from ..contract import Json
from ..hub import Hub

ACTIONS: dict[str, Callable[..., Any]] = {}


def action[F: Callable[..., Any]](function: F) -> F:
    ACTIONS[function.__name__] = function
    return function


def perform(hub: Hub, name: str, arguments: Json) -> Any:
    """An argument `repo` is a repository's id, and `by` a login."""
    with hub.lock:
        if "repo" in arguments:
            arguments["repo"] = hub.repositories[arguments["repo"]]
        if "by" in arguments:
            arguments["by"] = hub.account(arguments["by"])
        return ACTIONS[name](hub, **arguments)
