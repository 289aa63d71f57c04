"""Compares one row of a log with what a correct program could have written there."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from svmviz.core.jit import Floats
from svmviz.exercises.programs.columns import COLUMNS, NEW_ALPHAS
from svmviz.exercises.programs.log import Printed
from svmviz.exercises.programs.samples import Noise, radius

BIASES = ("b_old", "b_i", "b_j", "b")
OUTPUTS = ("f_i", "f_j", "E_i", "E_j", "b_i", "b_j", "b")
CLOSELY = 0.03  # of a quantity's usual size

Way = TypeVar("Way")
Result = TypeVar("Result")


class Style(NamedTuple):
    """The ways in which correct programs differ."""

    counts_from: int = 1
    subtracts_b: bool = False  # Platt's f = w·x − b
    negates_eta: bool = False  # CS229's η = 2Kᵢⱼ − Kᵢᵢ − Kⱼⱼ
    is_single: bool = False
    hides_small_moves: bool = False
    rounds: bool = False  # it carries on from the values that it prints
    skips: str = ""  # "cs229" or "platt": the rule to assume where a row does not show

    def sign(self, column: str) -> int:
        is_negated = self.negates_eta if column == "eta" else self.subtracts_b and column in BIASES
        return -1 if is_negated else 1


class Bias(NamedTuple):
    """A value that the program's b may fairly have."""

    samples: Floats
    doubtful_at: int = 0  # the step, if this is bᵢ of an αᵢ that is at a bound but for rounding


class Mismatch(Exception):
    is_unbounded = False

    def __init__(self, column: str, expected: float, tolerance: float, spread: float) -> None:
        self.column, self.expected = column, expected
        self.tolerance, self.spread = tolerance, spread  # with and without the printed digits

    @property
    def place(self) -> int:
        return COLUMNS.index(self.column)


class RowCheck:
    def __init__(self, values: Mapping[str, Printed], style: Style, noise: Noise, eps: float):
        self.values, self._style, self._noise, self._eps = values, style, noise, eps
        self.may_be_skipped = False  # and so have NaN for what was not worked out
        self._doubts: dict[str, float] = {}  # how far each value may be from the right one

    def has(self, column: str) -> bool:
        return column in self.values and not math.isnan(self.values[column].value)

    def take(self, column: str, samples: Floats) -> Floats:
        """What to carry on with, in the Lab's signs. It raises Mismatch if the row disagrees."""
        if column not in self.values or (self.may_be_skipped and not self.has(column)):
            return samples
        value, error = self.values[column]
        value, expected = value * self._style.sign(column), float(samples[0])
        if value == expected and math.isinf(value):
            return samples
        spread = radius(samples) if math.isfinite(expected) else 0
        tolerance = spread + error + self._eps * min(abs(expected), abs(value), 1e300)
        if not abs(value - expected) <= tolerance or math.isinf(value):
            raise Mismatch(column, expected, tolerance, spread)
        self._doubts[column] = abs(value - expected) + spread
        if self._style.rounds:
            return value + self._noise(error)
        if spread <= 4 * error:
            return samples
        # An α that is printed in full shows whether it is exactly at a bound.
        is_exact = error <= 1e-15 * abs(value) and column.startswith("alpha")
        return value + self._noise(0 if is_exact else 2 * error + self._eps * abs(value))

    def those_that_fit(
        self, ways: Sequence[Way], check: Callable[[Way], Result], most: float = math.inf
    ) -> list[tuple[Way, Result]]:
        """If none does, it raises the mismatch of the first that gets furthest."""
        fitting, mismatches = [], []
        for way in ways:
            try:
                fitting.append((way, check(way)))
            except Mismatch as mismatch:
                mismatches.append(mismatch)
            if len(fitting) >= most:
                break
        if not fitting:
            raise max(mismatches, key=lambda each: each.place)
        return fitting

    def biases(self, fair: Sequence[Bias]) -> list[Bias]:
        fitting = self.those_that_fit(fair, lambda bias: self.take("b", bias.samples))
        return [bias._replace(samples=samples) for bias, samples in fitting]

    def is_telling(self, alpha_size: float, output_size: float) -> bool:
        """Whether something that depends on α agreed closely, and not just within wide bounds."""
        sizes = dict.fromkeys(OUTPUTS, output_size) | dict.fromkeys(
            (*NEW_ALPHAS, "dual"), alpha_size
        )
        return any(doubt <= CLOSELY * sizes.get(name, -1) for name, doubt in self._doubts.items())
