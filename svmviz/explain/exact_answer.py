"""The exact optimum as a book would print it."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from svmviz.core.exact import exact
from svmviz.core.kernels import Polynomial
from svmviz.core.run import Run
from svmviz.explain.numbers import listed_numbers, written
from svmviz.explain.polynomials import Terms, multiplied
from svmviz.explain.tasks import wording_of

MOST_TERMS = 10  # of an equation


class ExactAnswer(NamedTuple):
    alpha: str
    b: str
    w: str | None
    equation: str | None  # of the boundary, or of a regression's curve
    longest_denominator: int


def exact_answer(run: Run) -> ExactAnswer | None:
    if (optimum := run.exact) is None:
        return None
    alpha, w = (
        listed_numbers([written(x) for x in each]) for each in (optimum.alpha, optimum.w or ())
    )
    longest = max(each.denominator for each in (*optimum.alpha, optimum.b))
    return ExactAnswer(alpha, written(optimum.b), w if optimum.w else None, _equation(run), longest)


def decision_polynomial(run: Run) -> Terms | None:
    """The exact f(x), multiplied out. None if it could have too many terms to read."""
    assert run.exact
    problem = run.problem
    kernel = problem.kernel if isinstance(problem.kernel, Polynomial) else Polynomial(1, 0, 1)
    degree, features = int(kernel.degree), problem.X.shape[1]
    if math.comb(degree + features, degree) > MOST_TERMS:
        return None
    f: Terms = defaultdict(Fraction, {(): run.exact.b})
    for alpha, sign, point in zip(run.exact.alpha, problem.signs, problem.point_of, strict=True):
        base: Terms = {
            (k,): exact(kernel.gamma) * exact(x) for k, x in enumerate(problem.X[point].tolist())
        }
        power: Terms = {(): alpha * int(sign)}
        for _ in range(degree):
            power = multiplied(power, base | {(): exact(kernel.coef0)})
        for term, coefficient in power.items():
            f[term] += coefficient
    return {term: f[term] for term in sorted(f, key=lambda term: (-len(term), term)) if f[term]}


def _equation(run: Run) -> str | None:
    f, is_one_feature = decision_polynomial(run), run.problem.X.shape[1] == 1
    return None if f is None else wording_of(run.problem).equation(f, is_one_feature)
