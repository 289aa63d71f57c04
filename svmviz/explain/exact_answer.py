"""The exact optimum as a book would print it."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from svmviz.core.exact import exact
from svmviz.core.kernels import Polynomial
from svmviz.core.run import Run
from svmviz.explain.notation import notation_of
from svmviz.explain.numbers import SUBSCRIPT, SUPERSCRIPT, listed_numbers, written

MOST_TERMS = 10  # of an equation

Terms = dict[tuple[int, ...], Fraction]  # a polynomial: each term's features, and its coefficient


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
            power = _product(power, base | {(): exact(kernel.coef0)})
        for term, coefficient in power.items():
            f[term] += coefficient
    return {term: f[term] for term in sorted(f, key=lambda term: (-len(term), term)) if f[term]}


def _product(first: Terms, second: Terms) -> Terms:
    product: Terms = defaultdict(Fraction)
    for term, a in first.items():
        for other, b in second.items():
            product[tuple(sorted(term + other))] += a * b
    return product


def _equation(run: Run) -> str | None:
    f, is_one_feature = decision_polynomial(run), run.problem.X.shape[1] == 1
    if f is None:
        return None
    if notation_of(run.problem).is_regression:
        return f"f(x) = {_written_out(f, is_one_feature)}"
    if not any(f):  # f is constant, and there is no boundary
        return None
    # Any multiple of f = 0 is the same boundary, so take the smallest in whole numbers.
    whole = Fraction(
        math.lcm(*(c.denominator for c in f.values())), math.gcd(*(c.numerator for c in f.values()))
    )
    return f"{_written_out({term: whole * c for term, c in f.items()}, is_one_feature)} = 0"


def _written_out(f: Terms, is_one_feature: bool) -> str:
    parts = []
    for term, coefficient in f.items():
        variables = "".join(
            ("x" if is_one_feature else f"x{k + 1}".translate(SUBSCRIPT))
            + str(term.count(k)).translate(SUPERSCRIPT) * (term.count(k) > 1)
            for k in dict.fromkeys(term)
        )
        size = str(abs(coefficient))
        if variables:
            size = "" if size == "1" else f"({size})" if "/" in size else size
        parts += ["−" if coefficient < 0 else "+", size + variables]
    return (parts[0].strip("+") + " ".join(parts[1:])) if parts else "0"
