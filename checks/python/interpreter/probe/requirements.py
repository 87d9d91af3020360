"""Reads {"texts": [REQUIREMENT], "minors": [N], "installed": {NAME: VERSION}}, and writes a JSON list that
takes each requirement apart. One that names more than a package and its versions is null.
"""

from __future__ import annotations

import json
import sys

from packaging.requirements import Requirement
from packaging.specifiers import Specifier
from packaging.utils import canonicalize_name


def _plain(specifier: Specifier) -> str:
    """A local version such as 2.1+cpu exists only on an index of its own."""
    return specifier.operator.replace("===", "==") + specifier.version.partition("+")[0]


def _applies(requirement: Requirement, minor: int) -> bool:
    if requirement.name == "python":
        return any(requirement.specifier.contains(f"3.{minor}.{micro}") for micro in range(30))
    versions = {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.99"}
    return requirement.marker is None or requirement.marker.evaluate(versions)


def _describe(text: str, minors: list[int], installed: dict[str, str]) -> object:
    try:
        requirement = Requirement(text)
        name = canonicalize_name(requirement.name)
        if requirement.url or requirement.name.endswith((".whl", ".zip", ".tar.gz")):
            return None
        return {
            "name": name,
            "extras": sorted(map(canonicalize_name, requirement.extras)),
            "versions": sorted(str(Specifier(_plain(each))) for each in requirement.specifier),
            "minors": [minor for minor in minors if _applies(requirement, minor)],
            "met": name in installed and requirement.specifier.contains(installed[name], prereleases=True),
        }
    except (ValueError, KeyError, RecursionError):
        return None


def main() -> None:
    asked = json.loads(sys.stdin.buffer.read())
    print(json.dumps([_describe(text, asked["minors"], asked["installed"]) for text in asked["texts"]]))
