"""What a problem of the kind `pair` is made of, and runs of SMO that lead to one."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product

from svmviz.core.exact import ExactState
from svmviz.core.optimality import in_I_low, in_I_up
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exact_run import at_zero
from svmviz.exercises.questions.exactly import (
    Point,
    are_small,
)
from svmviz.exercises.questions.question import (
    Given,
    Sign,
    Small,
    Unfair,
)

POINTS, MOST_STEPS = 6, 6


class PairGiven(Given, frozen=True):
    points: tuple[Point, ...]
    C: Small  # in quarters, as the tolerance is
    pairs: tuple[tuple[Small, Small], ...]  # of the run so far, counted from 0
    tolerance: Small
    shows_f: bool  # in place of E


def start_of(points: tuple[Point, ...], C: int) -> ExactState:
    return at_zero([y for _, _, y in points], [point[:2] for point in points], Fraction(C, 4))


class Bounds:
    """On b, as each point sets them. Points are numbered from 1."""

    def __init__(self, state: ExactState) -> None:
        self.state = state
        self.beta = {t + 1: Fraction(state.beta(t)) for t in range(len(state.signs))}
        self.sets = {"I_up": self.where(in_I_up), "I_low": self.where(in_I_low)}
        self.i, self.j = self.best("i", self.sets["I_up"]), self.best("j", self.sets["I_low"])
        self.gap = self.beta[self.i] - self.beta[self.j]

    def where(self, holds: Callable[[float, float, float], bool]) -> frozenset[int]:
        """Of y, α and C."""
        rows = zip(self.state.signs, self.state.alpha, self.state.bounds, strict=True)
        return frozenset(t for t, row in enumerate(rows, 1) if holds(*row))

    def best(self, role: str, among: Iterable[int]) -> int:
        return (max if role == "i" else min)(sorted(among), key=self.beta.__getitem__)

    def is_fair(self, tolerance: Fraction) -> bool:
        """There is a violating pair, and nothing ties."""
        beta, state = self.beta, self.state
        rivals = [t for t in self.sets["I_up"] if beta[t] == beta[self.i]]
        rivals += [t for t in self.sets["I_low"] if beta[t] == beta[self.j]]
        if len(rivals) > 2 or not 0 < self.gap != tolerance:
            return False
        errors = [state.b - each for each in beta.values()]
        return are_small([*state.alpha, state.b, *errors, self.gap])


def run_until(stops: bool, form: PairGiven, dice: Dice) -> PairGiven:
    """Takes violating pairs on new points, until a state is fair and has this answer."""
    both: tuple[Sign, Sign] = (-1, 1)
    places = dice.shuffled(product(range(-1, 3), repeat=2))[:POINTS]
    signs = dice.shuffled([*both, *both, dice.pick(both), dice.pick(both)])
    points = tuple((x1, x2, y) for (x1, x2), y in zip(places, signs, strict=True))
    C, tolerance = dice.pick((1, 2, 2, 4)), Fraction(form.tolerance, 4)
    bounds, pairs = Bounds(start_of(points, C)), list[tuple[int, int]]()
    while len(pairs) < MOST_STEPS and bounds.gap > tolerance:
        beta, state = bounds.beta, bounds.state
        tried = dice.shuffled(product(*map(sorted, bounds.sets.values())))
        steps = (state.step(i - 1, j - 1) for i, j in tried if beta[i] - beta[j] > tolerance)
        step = next((step for step in steps if are_small(step.after.alpha, 6)), None)
        if step is None:
            break
        pairs.append((step.i, step.j))
        bounds = Bounds(step.after)
        is_mixed = len({0, state.bounds[0]} & {*step.after.alpha}) == 2 < len({*step.after.alpha})
        if is_mixed and (bounds.gap <= tolerance) == stops and bounds.is_fair(tolerance):
            return PairGiven(points, C, tuple(pairs), form.tolerance, form.shows_f)
    raise Unfair
