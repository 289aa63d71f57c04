"""The kinds of line that a story is made of, and the sheet that works formulas out."""

from collections.abc import Sequence
from decimal import Decimal, localcontext
from typing import NamedTuple

from svmviz.content import catalogue
from svmviz.story.formula import Formula, formula
from svmviz.story.numbers import EXACT, at_place, finest_place, rounded
from svmviz.story.voice import PLAIN, Voice, starred

MOST_EXTRA_DIGITS = 14


class Sentence(NamedTuple):
    key: str  # in the catalogue
    values: dict[str, str]
    stars: str = ""  # as in a Voice

    def source(self, language: str) -> str:
        return starred(catalogue(language)[self.key], self.stars)


class Equation(NamedTuple):
    key: str  # in content/equations


class Worked(NamedTuple):
    """formula = the formula with these operands = result"""

    formula: Formula
    operands: dict[str, Decimal]
    result: Decimal
    place: int  # of the result's last digit
    adds_up: bool  # false only where float64 itself has too few digits


class Table(NamedTuple):
    headings: list[Sentence]
    rows: list[list[str]]


class Source(NamedTuple):
    """Some of the solver's own Python."""

    code: str


Line = Sentence | Equation | Worked | Table | Source


def say(key: str, voice: Voice = PLAIN, /, **values: object) -> Sentence:
    written = {name: str(value) for name, value in values.items()}
    return Sentence(voice.key(key, catalogue()), written, voice.stars)


class Sheet:
    """Named numbers from the solver, each with the place that it is normally rounded to."""

    def __init__(self, voice: Voice = PLAIN) -> None:
        self._voice = voice
        self._numbers: dict[str, tuple[float, int]] = {}

    def put(self, place: int, **values: float) -> None:
        for name, value in values.items():
            self._numbers[name] = value, max(place, finest_place(value))

    def __getitem__(self, name: str) -> str:
        return at_place(*self._numbers[name])

    def work_through(self, keys: Sequence[str], terms: int = 0) -> list[Line]:
        """Formulas shown together. A result gets as many digits as a later formula uses of it."""
        sheet, lines = Sheet(self._voice), list[Line]()
        sheet._numbers = dict(self._numbers)
        for key in reversed(keys):
            lines.insert(0, worked := sheet.work(key, terms))
            for name, used in worked.operands.items():
                value, place = sheet._numbers[name]
                if used != rounded(value, place):
                    sheet._numbers[name] = value, int(used.as_tuple().exponent)
        return lines

    def work(self, key: str, terms: int = 0) -> Worked:
        """The result is the solver's. The operands get digits until a calculator would agree."""
        chosen = formula(key, terms, self._voice)
        value, place = self._numbers[chosen.result]
        result, allowed = rounded(value, place), Decimal(5).scaleb(place - 1)
        exact = {operand.name: self._numbers[operand.name] for operand in chosen.operands}
        with localcontext(EXACT):
            for extra in (*range(MOST_EXTRA_DIGITS + 1), 0):
                operands = {name: rounded(v, p - extra) for name, (v, p) in exact.items()}
                worked = chosen.evaluate(operands)
                if worked == result or (worked.is_finite() and abs(worked - result) <= allowed):
                    return Worked(chosen, operands, result, place, adds_up=True)
        return Worked(chosen, operands, result, place, adds_up=False)
