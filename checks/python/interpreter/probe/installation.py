"""Prints where the running interpreter keeps its files.

This is the one probe that runs outside a sandbox, as a script: its answer says what a sandbox must show.
"""

import json
import os
import site
import sys

if __name__ == "__main__":
    facts = {
        "executable": sys.executable,
        "version": list(sys.version_info[:3]),
        "prefixes": [sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix],
        "site_packages": [folder for folder in site.getsitepackages() if os.path.isdir(folder)],
    }
    # A .pth file may have printed before this, so the answer is the last line.
    sys.stdout.write("\n" + json.dumps(facts))
