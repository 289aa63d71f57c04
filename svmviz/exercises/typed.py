"""A number as a learner types it. It is only ever matched against a pattern."""

import math
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

CLOSE = 1e-9  # as good as exact
_DECIMAL = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,2})?"
_NUMBER = re.compile(rf"(?P<top>[+-]?{_DECIMAL})(?:/(?P<bottom>[+-]?{_DECIMAL}))?", re.ASCII)
_PLAINER = str.maketrans(
    {"−": "-", "–": "-", ",": ".", "\N{FRACTION SLASH}": "/", "\N{IDEOGRAPHIC FULL STOP}": "."}
)


class Typed(NamedTuple):
    value: float
    decimals: int | None  # None for a fraction, which claims to be exact
    digits: int = 0  # significant ones


def typed(text: str) -> Typed | None:
    """None if it is not a number. A mixed number such as 1 1/2 or 1½ is not taken for 11/2."""
    if re.search(r"\d\s+\d|\d[¼-¾⅐-⅞]", text):
        return None
    plain = "".join(unicodedata.normalize("NFKC", text).translate(_PLAINER).lower().split())
    if plain.removeprefix("+") in ("inf", "infinity", "∞"):
        return Typed(math.inf, None)
    if not (found := _NUMBER.fullmatch(plain)):
        return None
    if found["bottom"] is None:
        _, digits, exponent = Decimal(plain).as_tuple()
        return Typed(float(plain), -int(exponent), len(digits))
    return Typed(float(found["top"]) / bottom, None) if (bottom := float(found["bottom"])) else None


def is_rounding_of(answer: Typed, value: float) -> bool:
    """Rounded or cut off, to two decimals or three digits or more."""
    if math.isinf(value) or math.isinf(answer.value):
        return value == answer.value
    error = abs(answer.value - value)
    if answer.decimals is None or error <= CLOSE * (1 + abs(value)):
        return error <= CLOSE * (1 + abs(value))
    unit = 10.0 ** -(answer.decimals if answer.digits >= 3 else max(answer.decimals, 2))
    is_cut_off = abs(answer.value) < abs(value) and answer.value * value >= 0
    return error < unit * (1 - CLOSE) if is_cut_off else error <= unit * (0.5 + CLOSE)


def is_too_rough(answer: Typed, value: float) -> bool:
    """Whether it is right as far as its too few digits go."""
    error = abs(answer.value - value)
    return answer.decimals is not None and error <= 0.5000001 * 10.0**-answer.decimals
