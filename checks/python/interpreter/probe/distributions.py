"""Reports what the installed distributions provide and require, from their metadata alone."""

from __future__ import annotations

import json
import re
import sys
from importlib.metadata import distributions

# What older Pythons have besides this one's standard library.
REMOVED = """aifc asynchat asyncore audioop binhex cgi cgitb chunk crypt distutils formatter imghdr imp
lib2to3 mailcap msilib nis nntplib ossaudiodev parser pipes smtpd sndhdr spwd sunau symbol telnetlib uu
xdrlib"""


def main() -> None:
    installed = []
    for each in distributions(path=json.load(sys.stdin)):
        paths = [line.partition(",")[0] for line in (each.read_text("RECORD") or "").splitlines()]
        tops = [*paths, *(each.read_text("top_level.txt") or "").split()]
        needed = [text for text in each.requires or [] if not re.search(r"\bextra\s*==", text)]
        installed.append(
            {
                "name": each.metadata.get("Name", ""),
                "modules": sorted({re.split(r"[./]", path)[0] for path in tops}),
                "requires": [re.split(r"[^\w.-]", text)[0] for text in needed],
            }
        )
    standard = [*sys.stdlib_module_names, *REMOVED.split(), "__main__"]
    json.dump({"standard": standard, "installed": installed}, sys.stdout)
