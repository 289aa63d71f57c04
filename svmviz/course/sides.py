"""An equation's pieces with a value under each, and whether the values bear it out."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from svmviz.content import equations
from svmviz.core.jit import Floats
from svmviz.explain.numbers import at_place, place_for, rounded

# A number or a vector, which is checked; text, which is only shown; or nothing.
Value = float | Floats | str | None

RELATIONS: dict[str, Callable[[Floats, float], bool]] = {  # of left − right, and a tolerance
    "=": lambda difference, slack: bool((abs(difference) <= slack).all()),
    r"\le": lambda difference, slack: bool((difference <= slack).all()),
    r"\ge": lambda difference, slack: bool((difference >= -slack).all()),
    "<": lambda difference, slack: bool((difference < -slack).all()),
    ">": lambda difference, slack: bool((difference > slack).all()),
}
_LEADING = re.compile(r"(=|\\le|\\ge|<|>|\+|-|\\cdot) (.*)", re.DOTALL)
RELATIVE_SLACK, ABSOLUTE_SLACK = 1e-6, 1e-7
MOST_EXTRA_DIGITS = 4


class Piece(NamedTuple):
    operator: str  # joins it to the piece before. With none, it starts a new statement
    latex: str


@cache
def pieces(equation: str) -> list[Piece]:
    found: list[Piece] = []
    for source in equations()[f"equation.{equation}"].split(" & "):
        leading = _LEADING.fullmatch(source.strip()) if found else None
        found.append(Piece(leading[1], leading[2]) if leading else Piece("", source.strip()))
    return found


class Sides:
    def __init__(self, equation: str, values: Sequence[Value], is_identity: bool) -> None:
        self.is_identity = is_identity
        self._values = values
        self._operators = [piece.operator for piece in pieces(equation)]
        self._numbers = [
            None if value is None or isinstance(value, str) else np.asarray(value, dtype=np.float64)
            for value, _ in zip(self._values, self._operators, strict=True)
        ]
        finite = [abs(n[np.isfinite(n)]).max(initial=0) for n in self._numbers if n is not None]
        self._size = float(max(finite, default=0))

    @property
    def verdicts(self) -> list[bool]:
        """One for each relation that has numbers on both sides."""
        return list(self.verdict_by_piece.values())

    @property
    def verdict_by_piece(self) -> dict[int, bool]:
        return self._judge(self._numbers, ABSOLUTE_SLACK + RELATIVE_SLACK * self._size)

    def _judge(self, numbers: list[Floats | None], slack: float) -> dict[int, bool]:
        comparisons = self._comparisons(numbers)
        return {k: RELATIONS[self._operators[k]](gap, slack) for k, gap in comparisons}

    def texts(self) -> list[str]:
        """The values, with enough digits for a calculator to reach the same verdicts."""
        coarsest = (
            max(min(place_for(self._size, 4), -2), -6)
            if self._size < 1e9
            else place_for(self._size, 5)
        )
        verdicts = self.verdicts
        places = range(coarsest, coarsest - MOST_EXTRA_DIGITS - 1, -1)
        place = next((place for place in places if self._verdicts_at(place) == verdicts), coarsest)
        return [_text(value, place) for value in self._values]

    def _verdicts_at(self, place: int) -> list[bool]:
        shown = [
            None
            if n is None
            else np.array([float(rounded(tidy(v), place)) for v in n.ravel()]).reshape(n.shape)
            for n in self._numbers
        ]
        return list(self._judge(shown, 10.0**place / 2).values())

    def _comparisons(self, numbers: list[Floats | None]) -> Iterator[tuple[int, Floats]]:
        """The piece that each relation starts, with its left side less its right."""
        sides: list[tuple[int, list[Floats | None]]] = []  # its first piece, and its terms
        for k, (operator, number) in enumerate(zip(self._operators, numbers, strict=True)):
            if operator in ("+", "-"):
                sides[-1][1].append(number if number is None or operator == "+" else -number)
            elif operator == r"\cdot":
                last = sides[-1][1][-1]
                sides[-1][1][-1] = None if last is None or number is None else np.dot(last, number)
            else:
                sides.append((k, [number]))
        left: Floats | None = None
        for k, terms in sides:
            relation = self._operators[k]
            known = [term for term in terms if term is not None]
            right = np.asarray(sum(known)) if len(known) == len(terms) else None
            if relation and left is not None and right is not None:
                with np.errstate(invalid="ignore"):
                    yield k, np.where(left == right, 0.0, left - right)  # ∞ equals ∞
            if right is not None or relation != "=":  # a = b = c can be checked without b
                left = right


def tidy(value: float) -> float:
    """Two routes to 0.13875 must not round to different sides of it."""
    return float(f"{value:.10e}")


def _text(value: Value, place: int) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    numbers = [at_place(tidy(number), place) for number in np.ravel(value).tolist()]
    return f"({', '.join(numbers)})" if np.ndim(value) else numbers[0]
