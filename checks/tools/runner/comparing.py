"""Changes made to shown and to real output before a runner compares them."""

from __future__ import annotations

import math
import re

from . import Json

REAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
NUMBER = re.compile(rf"(?<![\w.])[-+]?{REAL}")
# As in PaddlePaddle's checker, a number directly after `=` or `,` is not rounded.
ROUNDED = re.compile(rf"""(?:^|(?<=[\s*\[('":]))([-+]?{REAL})(?:([-+]{REAL})(?=j))?""")


def normalised(text: str, plan: Json) -> str:
    for rewrite in plan["rewrites"]:
        text = re.sub(rewrite["pattern"], rewrite["replacement"], text)
    digits = plan["round_digits"]
    if digits is not None:

        def rounded(match: re.Match[str]) -> str:
            real, imaginary = match.groups()
            # Adding zero turns -0.0 into 0.0.
            result = repr(round(float(real), digits) + 0.0)
            return result + format(round(float(imaginary), digits) + 0.0, "+") if imaginary else result

        # The dots of an ellipsis are no decimal point.
        text = "...".join(ROUNDED.sub(rounded, piece) for piece in text.split("..."))
    return text


def with_numbers_of(want: str, got: str, relative: float) -> str:
    """`got`, with each number that agrees with `want`'s to the digits shown there spelt as it is there."""
    shown = NUMBER.findall(want)
    if len(shown) != len(NUMBER.findall(got)):
        return got
    remaining = iter(shown)

    def pick(match: re.Match[str]) -> str:
        expected: str = next(remaining)
        mantissa, _, exponent = expected.lower().partition("e")
        places = len(mantissa.partition(".")[2]) - int(exponent or 0)
        slack = float(f"1e{-places}") if "." in mantissa else 0.0
        close = math.isclose(float(expected), float(match[0]), rel_tol=relative, abs_tol=slack)
        return expected if close else match[0]

    return NUMBER.sub(pick, got)
