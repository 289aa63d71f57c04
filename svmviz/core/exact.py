"""SMO as on a blackboard: the solver's own pair update, run on fractions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from svmviz.core.kernels import Kernel, Linear, Polynomial
from svmviz.core.pair_update import PairUpdate, update_pair
from svmviz.core.problem import Problem, Regression
from svmviz.core.record import Step

MOST_POINTS = 12
MOST_STEPS = 200
SIMPLEST = 100  # coordinates and settings must be whole multiples of 1/2, 1/3, … or 1/100
LONGEST = 10**5  # a fraction with a larger denominator is harder to read than its decimals

Exact = Any  # a Fraction, an int, or the float ∞. The pair update is written for floats


def exact(value: float) -> Exact:
    """The simple fraction that the float stands for. Raises ValueError if there is none."""
    if math.isinf(value):
        return value
    found = Fraction(value).limit_denominator(SIMPLEST)
    if float(found) != value:
        raise ValueError(value)
    return found


def _kernel_value(kernel: Kernel, x: Sequence[Exact], z: Sequence[Exact]) -> Exact:
    dot = sum(a * b for a, b in zip(x, z, strict=True))
    if isinstance(kernel, Polynomial) and kernel.degree <= 5:
        return (exact(kernel.gamma) * dot + exact(kernel.coef0)) ** int(kernel.degree)
    if isinstance(kernel, Linear):
        return dot
    raise ValueError(kernel)


class ExactStep(NamedTuple):
    before: "ExactState"
    i: int
    j: int
    E_i: Exact
    E_j: Exact
    update: PairUpdate
    after: "ExactState"

    def in_place_of(self, record: Step) -> Step:
        """The solver's record of this step, with exact values for its floats."""
        values = {k: v for k, v in self.update._asdict().items() if k in Step._fields}
        alpha_i, alpha_j = self.before.alpha[self.i], self.before.alpha[self.j]
        old = {"E_i": self.E_i, "E_j": self.E_j, "alpha_i_old": alpha_i, "alpha_j_old": alpha_j}
        return record._replace(**values, **old)

    @property
    def numbers(self) -> list[Exact]:
        """All that a learner writes down. A missing peak and an infinite H are left out."""
        found = self.update
        every = self.E_i, self.E_j, *found[:6], found.b_i, found.b_j, found.b
        return [value for value in every if not isinstance(value, float)]


@dataclass(frozen=True)
class ExactState:
    """A problem and the α and b that it has reached. Everything has an entry for each variable."""

    X: Sequence[Sequence[Exact]]
    signs: Sequence[int]
    targets: Sequence[Exact]
    K: Sequence[Sequence[Exact]]
    bounds: Sequence[Exact]
    alpha: tuple[Exact, ...]
    b: Exact

    @staticmethod
    def of(problem: Problem, most_points: int = MOST_POINTS) -> "ExactState":
        """Raises ValueError unless the problem is small and its numbers are simple."""
        if not problem.starts_at_zero:
            raise ValueError("fractions are worked only from α = 0")
        if len(problem.X) > most_points:
            raise ValueError(len(problem.X))
        X = [[exact(x) for x in problem.X[t].tolist()] for t in problem.point_of]
        signs = [int(sign) for sign in problem.signs]
        epsilon = exact(problem.epsilon) if isinstance(problem, Regression) else 0
        y = [exact(value) for value in problem.y[problem.point_of].tolist()]
        targets = [value - sign * epsilon for value, sign in zip(y, signs, strict=True)]
        K = [[_kernel_value(problem.kernel, x, z) for z in X] for x in X]
        bounds = [exact(C) for C in problem.bounds.tolist()]
        return ExactState(X, signs, targets, K, bounds, (Fraction(0),) * len(X), Fraction(0))

    def beta(self, t: int) -> Exact:
        terms = zip(self.alpha, self.signs, self.K[t], strict=True)
        return self.targets[t] - sum(alpha * sign * K for alpha, sign, K in terms if alpha)

    @property
    def w(self) -> list[Exact]:
        net = [alpha * sign for alpha, sign in zip(self.alpha, self.signs, strict=True)]
        return [
            sum(n * x for n, x in zip(net, axis, strict=True)) for axis in zip(*self.X, strict=True)
        ]

    def step(self, i: int, j: int) -> ExactStep:
        K, alpha, b = self.K, list(self.alpha), self.b
        E_i, E_j = b - self.beta(i), b - self.beta(j)
        y_i, y_j, C = self.signs[i], self.signs[j], self.bounds
        update = update_pair(
            alpha[i], alpha[j], y_i, y_j, E_i, E_j, K[i][i], K[j][j], K[i][j], b, C[i], C[j]
        )
        alpha[i], alpha[j] = Fraction(update.alpha_i_new), Fraction(update.alpha_j_new)
        after = replace(self, alpha=tuple(alpha), b=Fraction(update.b))
        return ExactStep(self, i, j, E_i, E_j, update, after)


def can_be_exact(problem: Problem) -> bool:
    try:
        ExactState.of(problem)
    except ValueError:
        return False
    return True


def exact_steps(problem: Problem, records: Sequence[Step]) -> list[ExactStep]:
    """A run's own pairs, for as long as the fractions stay short and agree with its records."""
    if not can_be_exact(problem):
        return []
    board, steps = ExactState.of(problem), list[ExactStep]()
    for record in records[:MOST_STEPS]:
        step = board.step(record.i, record.j)
        is_short = all(value.denominator < LONGEST for value in step.numbers)
        # Where rounding decided a tie, the record is what happened.
        agrees = (step.update.bias_case, step.update.eta > 0) == (record.bias_case, record.eta > 0)
        if not (
            is_short
            and agrees
            and math.isclose(step.update.alpha_j_new, record.alpha_j_new, abs_tol=1e-12)
        ):
            break
        steps.append(step)
        board = step.after
    return steps
