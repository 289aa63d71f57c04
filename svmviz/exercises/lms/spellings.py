"""The ways to type an answer, for an LMS that compares text.

Both have a numerical blank, but neither reads 1/3 in it, and Canvas allows only one to a question.
"""

import math
import re
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction

from svmviz.exercises.questions.answers import NO_POINTS, as_key, read_answer, spellings
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.question import Answer, Blank
from svmviz.explain.lines import Sentence, say

MOST_PLACES = 10  # what a calculator shows
MOST_PADDED_PLACES = 4  # as in 0.5000
LARGEST_SQUARE = 10_000  # of the top and bottom of a fraction under a root
LARGEST_TOP, MOST_QUOTIENTS = 60, 4  # of the forms such as 2/√2, 4/√8 and 6/√18
SEPARATORS = ", ", ",", " ", "\N{FULLWIDTH COMMA}", "、"


def right_spellings(question: AnyQuestion, blank: Blank) -> list[str]:
    """The usual one first. Each is right on paper, and no rounding among them is also a slip's."""
    answer = question.key[blank.name]
    slips = _slips(question, blank).values()
    found = []
    for words in _spellings(answer):
        read = read_answer(blank, words)
        if read is None or not read.is_(answer):
            continue
        if _is_same(read.value, answer) or not any(map(read.is_, slips)):
            found.append(words)
    return found


def slip_spellings(question: AnyQuestion, blank: Blank) -> dict[str, str]:
    """The likeliest slip behind each of a few spellings. More would only swell the file."""
    found: dict[str, str] = {}
    for slip, value in _slips(question, blank).items():
        if isinstance(value, str | frozenset):
            usual = _spellings(value)[:3]
        else:
            usual = [str(value)] if isinstance(value, Fraction) else []
            usual.append(_decimal(value, 3, ROUND_HALF_UP, is_padded=False))
        for words in usual:
            found.setdefault(words, slip)
    return found


def _slips(question: AnyQuestion, blank: Blank) -> dict[str, Answer]:
    """Those that show."""
    answer, slips = question.key[blank.name], question.slips(blank.name, question.key)
    return {slip: value for slip, value in slips.items() if not _is_same(value, answer)}


def _is_same(one: Answer, other: Answer) -> bool:
    if isinstance(one, str | frozenset) or isinstance(other, str | frozenset):
        return one == other
    return math.isclose(one, other, rel_tol=1e-12, abs_tol=1e-12)


def _spellings(answer: Answer) -> list[str]:
    match answer:
        case str():
            found = [answer, *sorted(spellings(answer) - {answer.casefold()})]
        case frozenset() if not answer:
            found = _spellings(NO_POINTS)
        case frozenset():
            found = [as_key(answer).replace(" ", separator) for separator in SEPARATORS]
            found += [f"{{{words}}}" for words in found[:2]]
        case Fraction():
            found = [str(answer), *_decimals(answer)]
            found += [f"+{answer}"] * (answer > 0 and answer.denominator == 1)
        case _:
            found = [as_key(answer), *_decimals(answer), *_with_roots(answer)]
    return list(dict.fromkeys(found))


def _decimal(value: Fraction | float, places: int, rounding: str, is_padded: bool) -> str:
    top, bottom = value.as_integer_ratio()
    near = round(Decimal(top) / bottom, 13)  # so that a float's 0.3999… is not cut off at 0.39
    words = f"{near.quantize(Decimal(1).scaleb(-places), rounding) + 0:f}"
    return words if is_padded else words.rstrip("0").rstrip(".")


def _decimals(value: Fraction | float) -> list[str]:
    """Rounded or cut off."""
    shortest = _decimal(value, MOST_PLACES, ROUND_HALF_UP, is_padded=False)
    most = max(len(shortest.partition(".")[2]), MOST_PADDED_PLACES)
    found = [
        _decimal(value, places, rounding, is_padded=True)
        for places in range(1, most + 1)
        for rounding in (ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN)
    ]
    below_one = [words for words in found if words.lstrip("-").startswith("0.") and value]
    short = [words for words in below_one if len(words.partition(".")[2]) < MOST_PADDED_PLACES]
    return [shortest, *found, *(words.replace("0.", ".", 1) for words in short)]


def _with_roots(value: float) -> list[str]:
    """Such as 2/√5 and 2√5/5, or the fraction that the root comes to."""
    if value < 0:
        return [f"-{form}" for form in _with_roots(-value)]
    square = Fraction(value**2).limit_denominator(LARGEST_SQUARE)
    if not square or square.numerator > LARGEST_SQUARE or not _is_same(square, value**2):
        return []
    whole = square.numerator * square.denominator
    factor = max(k for k in range(1, math.isqrt(whole) + 1) if whole % (k * k) == 0)
    root, multiple = whole // factor**2, Fraction(factor, square.denominator)
    if root == 1:
        return [str(multiple)]
    top = "" if multiple.numerator == 1 else multiple.numerator
    bottom = "" if multiple.denominator == 1 else f"/{multiple.denominator}"
    forms = [f"{top}√{root}{bottom}"]
    # A width comes as 2 over a norm, perhaps with the norm's denominator brought up.
    overs = [(k, k * k / square) for k in range(1, LARGEST_TOP + 1)]
    forms += [f"{k}/√{below}" for k, below in overs if below.denominator == 1][:MOST_QUOTIENTS]
    forms += [f"2/√({4 / square})", f"√{square}" if square.denominator == 1 else f"√({square})"]
    spelt = [re.sub(r"√\(?([\d/]+(?=\))|\d+)\)?", r"sqrt(\1)", form) for form in forms]
    apart = [re.sub(r"(\d)s", rf"\1{times}s", form) for form in spelt for times in "* "]
    return [*forms, *spelt, *apart]


def typing_advice(question: AnyQuestion) -> list[Sentence]:
    """For the forms of answer that it asks for."""
    forms: set[str] = {blank.form for blank in question.blanks}
    forms |= {"root" for answer in question.key.values() if isinstance(answer, float)}
    return [say(f"lms.typing.{form}") for form in ("number", "root", "points") if form in forms]
