"""An exception as facts."""

from __future__ import annotations

import itertools
import os
import traceback
from collections.abc import Iterator

from . import REPOSITORY, Json

MAX_FRAMES = 4
MAX_TEXT = 2000


def chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def describe(error: BaseException) -> Json:
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [(code.co_filename, line, code.co_name) for code, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1, "<module>"))
    # Libraries often wrap a failed import in advice of their own.
    imports = [link for link in chain(error) if isinstance(link, ImportError)]
    named = [link for link in imports if link.name] or imports
    lines = traceback.format_exception_only(type(error), error)
    # A SyntaxError starts with its place, which the frames give.
    text = "".join(itertools.dropwhile(lambda line: line.startswith(" "), lines))
    if type(error).__name__ == "FixtureLookupError":  # Its own text names the test, and so differs for each.
        text = f"fixture {getattr(error, 'argname', '')!r} not found"
    return {
        "type": type(error).__name__,
        "text": text.strip()[:MAX_TEXT],
        "kinds": sorted({base.__name__ for link in chain(error) for base in type(link).__mro__}),
        "module": (named[0].name or "") if named else "",
        "errno": next((link.errno for link in chain(error) if isinstance(link, OSError)), None) or 0,
        "in_subprocess": any(os.path.basename(place[0]) == "subprocess.py" for place in places),
        "frames": [
            {"path": path.removeprefix(REPOSITORY), "line": line or 1, "function": function}
            for path, line, function in places
            if path.startswith(REPOSITORY)
        ][-MAX_FRAMES:],
    }
