"""Runs ty."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..type_checker.program import TREE, Error, ask, import_roots, serve


def check(request: dict[str, Any]) -> Iterator[Error]:
    command = [*request["program"], "check", "--output-format=gitlab", "--python", request["python"]]
    command += [f"--extra-search-path={root}" for root in import_roots(request)]
    if request["config"]:
        config = TREE / request["config"]
        command.append(
            f"--project={config.parent}" if config.name == "pyproject.toml" else f"--config-file={config}"
        )
    passing = {"info"} if "--error-on-warning" in request["flags"] else {"info", "minor"}
    for item in ask(request, [*command, *request["flags"], "@/dev/stdin"]):
        places = item["location"].get("positions")
        if places and item["severity"] not in passing:
            begin, end = ((places[at]["line"], places[at]["column"] - 1) for at in ("begin", "end"))
            text = item["description"].removeprefix(f"{item['check_name']}: ")
            yield Error(item["location"]["path"], begin, end, item["check_name"], text)


def main() -> None:
    serve(check)
