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
LARGEST = 10**9  # what follows from a larger number could overflow
ROOT_DECIMALS = 4
NO_POINTS = "none"
_ROOT = re.compile(
    r"(?P<sign>[+-]?)(?P<times>[\d.]*)[*×·]?(?:√|sqrt)(?:\((?P<whole>[\d./]+)\)|(?P<bare>[\d.]+))"
)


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
    plain = _plain(words).rstrip(".。")
    if blank.form == "choice":
        found = [word for word, _ in blank.options if plain in spellings(word)]
        return Written(found[0]) if found else None
    if plain in spellings(NO_POINTS) or re.fullmatch(r"∅|\{ *\}", plain):
        return Written(frozenset())
    names = re.split(r"(?:[\s,;、&]|and|和)+", plain.strip("{}[]()【】 ,;、"))
    if not all(re.fullmatch("(x_?)?[0-9]{1,2}", each) for each in names):
        return None
    return Written(frozenset(int(each.lstrip("x_")) for each in names))


def _plain(words: str) -> str:
    return re.sub("[−–]", "-", unicodedata.normalize("NFKC", words)).strip().casefold()


def _unbracketed(words: str) -> str:
    return words[1:-1] if re.fullmatch(r"\(.*\)", _plain(words)) else words


def spellings(word: str) -> set[str]:
    """Itself, and what any language allows in its place."""
    others = (catalogue(each).get(f"answer.{word}", "") for each in LANGUAGES)
    found = {word.casefold(), word.removeprefix("+"), *"|".join(others).casefold().split("|")}
    return found - {""}


def _number(words: str) -> Written | None:
    plain = _plain(words)
    if (number := typed(_unbracketed(words.strip()))) is not None:
        if abs(number.value) > LARGEST:
            return None
        return Written(Fraction(number.value).limit_denominator(LARGEST), number)
    # Without a root, or with a space between digits, it is a list or a mixed number such as 1 1/2.
    if not re.search("√|sqrt", plain) or re.search(r"\d\s+\d", plain):
        return None
    root = _with_roots("".join(plain.split()))
    return None if root is None or not abs(root) <= LARGEST else Written(root, Typed(root, None))


def _with_roots(words: str) -> float | None:
    """Such as 2√2, 2/sqrt(5), −√2/2 or 1/(2√2)."""

    def value(term: str) -> float | None:
        term = _unbracketed(term)
        if not (found := _ROOT.fullmatch(term)):
            return number.value if (number := typed(term)) and math.isfinite(number.value) else None
        times = typed(found["sign"] + (found["times"] or "1"))
        square = typed(found["whole"] or found["bare"])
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
