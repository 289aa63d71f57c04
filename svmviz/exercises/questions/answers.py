"""An answer as a student writes it, and as a key does."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from svmviz.content import LANGUAGES, catalogue
from svmviz.exercises.questions.question import Answer, Blank
from svmviz.exercises.typed import Typed, is_rounding_of, typed
from svmviz.explain.numbers import written

LONGEST = 60  # characters
ROOT_DECIMALS = 4
NO_POINTS = "none"
_ROOT = re.compile(r"(?P<times>[\d.]*)\*?(?:√|sqrt)(?:\((?P<whole>[\d./]+)\)|(?P<bare>[\d.]+))")


class Written(NamedTuple):
    value: Answer
    number: Typed | None = None  # with the digits that were given

    def is_(self, answer: Answer) -> bool:
        if isinstance(answer, str | frozenset) or self.number is None:
            return self.value == answer
        return is_rounding_of(self.number, float(answer))


def read_answer(blank: Blank, words: str) -> Written | None:
    """None if it cannot be read."""
    if len(words) > LONGEST:
        return None
    if blank.form == "number":
        return _number(words)
    plain = unicodedata.normalize("NFKC", words).replace("−", "-").strip().casefold()
    if blank.form == "choice":
        found = [word for word, _ in blank.options if plain.rstrip(".。") in spellings(word)]
        return Written(found[0]) if found else None
    if plain in spellings(NO_POINTS):
        return Written(frozenset())
    numbers = re.split(r"(?:[\s,;、&]|and|和)+", plain.strip("{}[]()。 "))
    is_list = all(re.fullmatch("[0-9]{1,2}", each) for each in numbers)
    return Written(frozenset(map(int, numbers))) if is_list else None


def spellings(word: str) -> set[str]:
    """Itself, and what any language allows in its place."""
    others = (catalogue(each).get(f"answer.{word}", "") for each in LANGUAGES)
    found = {word.casefold(), word.removeprefix("+"), *"|".join(others).casefold().split("|")}
    return found - {""}


def _number(words: str) -> Written | None:
    if (number := typed(words)) is None:
        root = _with_roots("".join(unicodedata.normalize("NFKC", words).lower().split()))
        return None if root is None else Written(root, Typed(root, None))
    if not math.isfinite(number.value):
        return None
    return Written(Fraction(number.value).limit_denominator(10**9), number)


def _with_roots(words: str) -> float | None:
    """Such as 2√2, 2/sqrt(5) or √2/2."""

    def value(term: str) -> float | None:
        found = _ROOT.fullmatch(term)
        if not found:
            return number.value if (number := typed(term)) else None
        times, square = typed(found["times"] or "1"), typed(found["whole"] or found["bare"])
        return times.value * math.sqrt(square.value) if times and square else None

    top, *bottom = map(value, re.split(r"/(?![\d.]*\))", words))
    if top is None or len(bottom) > 1 or not all(bottom):
        return None
    return top / (bottom[0] or 1) if bottom else top


def as_key(answer: Answer) -> str:
    """In plain ASCII, which `read_answer` reads back."""
    match answer:
        case frozenset():
            return " ".join(map(str, sorted(answer))) or NO_POINTS
        case float():
            return f"{answer:.{ROOT_DECIMALS}f}"
    return str(answer)


def as_shown(answer: Answer) -> str:
    if isinstance(answer, frozenset):
        return as_key(answer).replace(" ", ", ")
    return written(answer) if isinstance(answer, Fraction) else as_key(answer).replace("-", "−")
