"""A pre-commit hook has an environment of its own, in which the project's other packages are missing."""

from __future__ import annotations

import os
import re


def plain_name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def unseen_packages(site_packages: list[str], requirements: list[str]) -> set[str]:
    """The files and folders of `site_packages` that neither these requirements nor theirs install."""
    from importlib.metadata import distributions  # Slow to import, and seldom needed.

    installed = {plain_name(each.metadata["Name"] or ""): each for each in distributions(path=site_packages)}
    pending = [plain_name(each) for each in [*requirements, "mypy-extensions", "typing-extensions"]]
    seen = set()
    while pending:
        if distribution := installed.pop(pending.pop(), None):
            seen |= {file.parts[0] for file in distribution.files or []}
            pending += [plain_name(each) for each in distribution.requires or [] if "extra" not in each]
    return {
        os.path.join(folder, name, *inner)
        for folder in site_packages
        for name in set(os.listdir(folder)) - seen
        for inner in ([], ["py.typed"])
    }
