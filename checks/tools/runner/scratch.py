"""The folders that a fork works in."""

from __future__ import annotations

import functools
import os
import pwd
import shutil
import sys
import tempfile
from collections.abc import Callable
from typing import Any


def move_home(home: str) -> None:
    """The user's entry in the password database moves too, since code may expect the two to agree."""
    os.environ["HOME"] = home

    def moved(look_up: Callable[[Any], pwd.struct_passwd], key: Any) -> pwd.struct_passwd:
        entry = look_up(key)
        return pwd.struct_passwd((*entry[:5], home, entry[6])) if entry.pw_uid == os.getuid() else entry

    for name in ("getpwuid", "getpwnam"):
        setattr(pwd, name, functools.partial(moved, getattr(pwd, name)))


def enter_scratch(folder: str, like: str | None) -> None:
    """Gives the example an empty HOME, and a current folder that is empty or has links to all in `like`."""
    for name in ("work", "home", "temp"):
        shutil.rmtree(f"{folder}/{name}", ignore_errors=True)
        os.mkdir(f"{folder}/{name}")
    os.chdir(f"{folder}/work")
    move_home(f"{folder}/home")
    os.environ["TMPDIR"] = tempfile.tempdir = f"{folder}/temp"
    for name in os.listdir(like) if like else ():
        os.symlink(f"{like}/{name}", name)
    if like:
        leave_links_when_listed(like)


def leave_links_when_listed(like: str) -> None:
    """A walk enters no link, so an example that lists its folder before any write goes to the real one."""
    work = os.getcwd()
    links = set(os.listdir(work))

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        listed = event == "os.scandir" and not isinstance(arguments[0], int)
        if (
            listed
            and os.path.abspath(arguments[0] or ".") == work == os.getcwd()
            and set(os.listdir(work)) == links
        ):
            os.chdir(like)

    sys.addaudithook(on_event)
