"""An equation's pieces with a value under each, and whether the values bear it out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np

from svmviz.core.jit import Floats
from svmviz.course.digits import Digits
from svmviz.explain.numbers import place_for
from svmviz.explain.pieces import pieces

# A number or a vector, which is checked; text, which is only shown; or nothing.
Value = float | Floats | str | None

RELATIONS: dict[str, Callable[[Floats, float], bool]] = {  # of left − right, and a tolerance
    "=": lambda difference, slack: bool((abs(difference) <= slack).all()),
    r"\le": lambda difference, slack: bool((difference <= slack).all()),
    r"\ge": lambda difference, slack: bool((difference >= -slack).all()),
    "<": lambda difference, slack: bool((difference < -slack).all()),
    ">": lambda difference, slack: bool((difference > slack).all()),
}
RELATIVE_SLACK, ABSOLUTE_SLACK = 1e-6, 1e-7
FACTOR_DIGITS = 4
EXTRA_DECIMALS = 1  # for a whole sum, before single terms get more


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

    def texts(self, digits: Digits | None = None) -> list[str]:
        """The values. `digits` are those of the whole part, and by default its own."""
        digits = digits or fitting_digits([self])
        return [_text(value, digits) for value in self._values]

    def ask_for(self, digits: Digits) -> None:
        """Terms get the same decimals, and factors the same significant digits."""
        coarsest = place_for(self._size, 5)
        if self._size < 1e9:
            coarsest = max(min(place_for(self._size, 4), -2), -6)
        places = range(coarsest, coarsest - EXTRA_DECIMALS - 1, -1)
        place = next(filter(self._adds_up_at, places), coarsest)
        for k, number in enumerate(self._numbers):
            for value in () if number is None else number.ravel().tolist():
                is_factor = r"\cdot" in self._operators[k : k + 2] and abs(value) > ABSOLUTE_SLACK
                digits.reach(value, _factor_place(value) if is_factor else place)

    def _adds_up_at(self, place: int) -> bool:
        shown = [None if number is None else number.round(-place) for number in self._numbers]
        return self._judge(shown, 10.0**place / 2) == self.verdict_by_piece

    def refine(self, digits: Digits) -> bool:
        """Add a digit where a calculator would not reach the verdicts. False if none was needed."""
        shown = [None if number is None else digits.shown(number) for number in self._numbers]
        sides, verdicts = self._sides(), self.verdict_by_piece
        for k, gap in self._comparisons(shown):
            compared = [side for side in sides if side[0] <= k and self._has_numbers(side)][-2:]
            results = [side[0] for side in compared if len(side) == 1]
            operands = [piece for side in compared if len(side) > 1 for piece in side]
            slack = 1e-12 * self._size
            if self._operators[k] == "=" or (operands and verdicts[k]):
                slack += self._unit(results or operands, digits) / 2
            if RELATIONS[self._operators[k]](gap, slack) == verdicts[k]:
                continue
            # A sum is made to fit its result. Only a failure can need more digits of a result.
            for among in (operands, [] if verdicts[k] and self._operators[k] == "=" else results):
                if any(map(digits.refine, self._worst_first(k, among, shown))):
                    return True
        return False

    def _has_numbers(self, side: range) -> bool:
        return all(self._numbers[piece] is not None for piece in side)

    def _unit(self, among: Sequence[int], digits: Digits) -> float:
        """That of the last digit of the coarsest, but no more than 0.01 short of huge numbers."""
        numbers = [number for k, number in enumerate(self._numbers) if k in among]
        place = max(digits.place(v) for n in numbers if n is not None for v in n.ravel().tolist())
        return float(10.0 ** (place if self._size >= 1e9 else min(place, -2)))

    def _worst_first(self, k: int, among: Sequence[int], shown: list[Floats | None]) -> list[float]:
        """The values whose rounding moves relation k, by how far it does."""
        gap, effects = dict(self._comparisons(shown))[k], []
        for piece in among:
            exact, short = self._numbers[piece], shown[piece]
            if exact is None or short is None:
                continue
            for index in np.ndindex(exact.shape):
                mended = short.copy()
                mended[index] = exact[index]
                moved = dict(self._comparisons([*shown[:piece], mended, *shown[piece + 1 :]]))[k]
                if (effect := float(np.abs(moved - gap).max())) > 1e-11 * self._size:
                    effects.append((effect, float(exact[index])))
        return [value for _, value in sorted(effects, reverse=True)]

    def _sides(self) -> list[range]:
        """The pieces of each."""
        starts = [k for k, each in enumerate(self._operators) if each in ("", *RELATIONS)]
        return [range(*ends) for ends in pairwise([*starts, len(self._operators)])]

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


def _factor_place(value: float) -> int:
    """A tiny one gets fewer, since what it is the difference of would need them all too."""
    return max(place_for(value, FACTOR_DIGITS), min(place_for(value, 1), -6))


def fitting_digits(equations: Collection[Sides]) -> Digits:
    """Enough for a calculator to reach each verdict from the numbers on screen."""
    digits = Digits()
    for sides in equations:
        sides.ask_for(digits)
    # More digits of one line's term may be more digits of another line's result.
    while sum(sides.refine(digits) for sides in equations):
        pass
    return digits


def tidy(value: float) -> float:
    """Two routes to 0.13875 must not round to different sides of it."""
    return float(f"{value:.10e}")


def _text(value: Value, digits: Digits) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    numbers = [digits.written(number) for number in np.ravel(value).tolist()]
    return f"({', '.join(numbers)})" if np.ndim(value) else numbers[0]
