"""One repository's commits, in a real bare git repository."""

import base64
import itertools
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .contract import Json

# Fixed, so that the same steps give the same commits.
ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"} | {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in {"NAME": "Test", "EMAIL": "test@example.invalid", "DATE": "1700000000 +0000"}.items()
}
STATUSES = {"A": "added", "D": "removed", "M": "modified", "R": "renamed", "T": "changed"}
# GitHub leaves out the patch of a large change. Its threshold is not documented.
MAX_PATCH_LINES = 2000


@dataclass
class FileChange:
    path: str
    previous_path: str
    status: str
    blob: str
    patch: str | None

    def hunks(self) -> list[range]:
        """The lines of the new file that a comment can be put on."""
        headers = re.findall(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", self.patch or "", re.MULTILINE)
        return [range(int(first), int(first) + int(count or 1)) for first, count in headers]

    def deletes_within(self, first: int, last: int) -> bool:
        """Whether the diff shows a deleted line between these two of the new file."""
        number = 0
        for line in (self.patch or "").split("\n"):
            if header := re.match(r"@@ -\S+ \+(\d+)", line):
                number = int(header[1]) - 1
            elif line.startswith("-") and first <= number < last:
                return True
            elif line.startswith((" ", "+")):
                number += 1
        return False


class GitStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._serial = itertools.count(1)
        self._changes: dict[tuple[str, str], list[FileChange]] = {}
        folder.mkdir(parents=True)
        self._git("init", "--bare", "--template=", "--initial-branch=main")
        with (folder / "config").open("a") as config:
            config.write("[uploadpack]\nallowAnySHA1InWant = true\nallowFilter = true\n")

    def _git(self, *arguments: str, stdin: bytes = b"", environment: dict[str, str] = ENVIRONMENT) -> bytes:
        command = ["git", *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=environment, input=stdin, capture_output=True, check=True
        ).stdout

    def _name(self, *arguments: str, stdin: bytes = b"") -> str:
        return self._git(*arguments, stdin=stdin).decode().strip()

    def commit(self, ref: str, parent: str | None, files: Json, message: str = "") -> str:
        """`files` maps a path to {"mode", "base64"}, or to null to delete it."""

        def data(content: bytes) -> bytes:
            return b"data %d\n%s\n" % (len(content), content)

        script = [f"commit {ref}\nmark :1\ncommitter Test <test@example.invalid> 1700000000 +0000\n".encode()]
        script.append(data((message or f"Change {next(self._serial)}").encode()))
        if parent:
            script.append(f"from {parent}\n".encode())
        for path, file in files.items():
            quoted = "".join(f"\\{byte:03o}" for byte in path.encode())
            if file is None:
                script.append(f'D "{quoted}"\n'.encode())
            else:
                script += [
                    f'M {file["mode"]} inline "{quoted}"\n'.encode(),
                    data(base64.b64decode(file["base64"])),
                ]
        return self._name("fast-import", "--quiet", "--force", stdin=b"".join(script) + b"\nget-mark :1\n")

    def merge(self, ref: str, ours: str, theirs: str) -> str:
        tree = self._name("merge-tree", "--write-tree", ours, theirs)
        merged = self._name("commit-tree", tree, "-p", ours, "-p", theirs, "-m", "Merge")
        self._git("update-ref", ref, merged)
        return merged

    def contains(self, tip: str, commit: str) -> bool:
        return commit == tip or commit in self._name("rev-list", tip).split()

    def log(self, base: str, head: str) -> list[list[str]]:
        """For each commit, oldest first: its name, its tree's and its parents'."""
        listed = self._name("log", "--reverse", "--format=%H %T %P", f"{base}..{head}")
        return [line.split() for line in listed.splitlines()]

    def read(self, commit: str, path: str) -> tuple[str, bytes] | None:
        """A file's object name and content."""
        header, _, content = self._git("cat-file", "--batch", stdin=f"{commit}:{path}\n".encode()).partition(
            b"\n"
        )
        match = re.fullmatch(r"(\w+) blob \d+", header.decode())
        return (match[1], content[:-1]) if match else None

    def changes(self, base: str, head: str) -> list[FileChange]:
        """From the merge base, as a pull request shows them."""
        if (base, head) not in self._changes:
            output = self._git("diff", "--raw", "--no-abbrev", "-z", "--patch", "-M", f"{base}...{head}")
            listing, _, diff = output.decode(errors="replace").partition("\0\0")
            # A file that changes its type has two sections under one heading.
            sections = dict(re.findall(r"^(diff --git .*\n)((?:(?!diff --git ).*\n)*)", diff, re.MULTILINE))
            entries = re.findall(r":\S+ \S+ \S+ (\S+) (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)", listing)
            self._changes[base, head] = [
                FileChange(path, previous, STATUSES[letter or "R"], blob, patch_in(section))
                for (blob, previous, letter, path), section in zip(entries, sections.values(), strict=True)
            ]
        return self._changes[base, head]

    def serve(self, variables: dict[str, str], body: bytes) -> tuple[dict[str, str], bytes]:
        """Answers git's smart HTTP protocol, given the request as CGI variables."""
        served = ENVIRONMENT | variables | {"GIT_PROJECT_ROOT": str(self.folder), "GIT_HTTP_EXPORT_ALL": "1"}
        head, content = self._git("http-backend", stdin=body, environment=served).split(b"\r\n\r\n", 1)
        return dict(re.findall(r"(\S+): ([^\r]*)", head.decode())), content


def patch_in(section: str) -> str | None:
    start = re.search("^@@ ", section, re.MULTILINE)
    return section[start.start() : -1] if start and section.count("\n") <= MAX_PATCH_LINES else None
