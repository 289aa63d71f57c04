"""The dual of three points, once α₃ = α₁ + α₂ has been put in, maximised as on paper.

It works from the products alone, so that a student's wrong ones can be followed through.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from svmviz.exercises.questions.exactly import shown, vector
from svmviz.explain.lines import Line, say

Pair = tuple[Fraction, Fraction]


class ReducedDual(NamedTuple):
    """W = 2α₁ + 2α₂ − ½(pα₁² + 2qα₁α₂ + rα₂²)"""

    p: Fraction
    q: Fraction
    r: Fraction

    @staticmethod
    def of(K: Sequence[Sequence[Fraction]]) -> "ReducedDual":
        pairs = (0, 0), (0, 1), (1, 1)
        return ReducedDual(*(K[t][u] - K[t][2] - K[u][2] + K[2][2] for t, u in pairs))

    @property
    def determinant(self) -> Fraction:
        return self.p * self.r - self.q**2

    @property
    def peak(self) -> Pair:
        """Where both slopes are 0. With wrong products, that may be no maximum."""
        return 2 * (self.r - self.q) / self.determinant, 2 * (self.p - self.q) / self.determinant

    @property
    def alone(self) -> Pair:
        """The best value of each α while the other is 0. W is then equal to it."""
        return 2 / self.p, 2 / self.r

    @property
    def best(self) -> Pair:
        if min(self.peak) >= 0:
            return self.peak
        first, second = self.alone
        if min(first, second) < 0:
            raise ValueError("W has no maximum")
        return (first, Fraction(0)) if first > second else (Fraction(0), second)

    @property
    def working(self) -> list[Line]:
        p, q, r = map(shown, self)
        lines: list[Line] = [
            say("question.dual.working.reduced"),
            say("question.dual.working.coefficients", p=p, q=q, r=r),
            say("question.dual.working.peak", peak=vector(self.peak)),
        ]
        first, second = map(shown, self.best)
        if self.best == self.peak:
            return [*lines, say("question.dual.working.feasible", first=first, second=second)]
        only_first, only_second = map(shown, self.alone)
        return [
            *lines,
            say("question.dual.working.negative", first=only_first, second=only_second),
            say("question.dual.working.higher", first=first, second=second),
        ]
