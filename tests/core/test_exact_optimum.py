"""`run.exact`: the optimum in fractions, beside where SMO stopped."""

import math
from fractions import Fraction

import numpy as np
import pytest
from samples import TEXTBOOK, XOR, points, values

import svmviz

HALF = Fraction(1, 2)
FOUR_POINTS = [[0, 0], [2, 2], [2, 0], [3, 0]], [-1, -1, 1, 1]
fractions = np.vectorize(lambda value: Fraction(str(value)), otypes=[object])


@pytest.mark.parametrize("options", [{"C": 100}, {"C": math.inf}, {"C": 100, "max_steps": 1}])
def test_the_books_answer_wherever_smo_stopped(options):
    run = svmviz.solve(*FOUR_POINTS, "linear", **options)
    assert run.exact == ((HALF, HALF, 1, 0), -1, (1, -1), 1)
    assert run.w.tolist() != [1, -1]


def test_a_polynomial_kernel_has_no_w():
    run = svmviz.solve(2 * XOR[0] - 1, XOR[1], "poly", gamma=1, degree=2, coef0=1)
    assert run.exact == ((Fraction(1, 8),) * 4, 0, None, Fraction(1, 4))


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("is_regression", [False, True])
@pytest.mark.slow
def test_the_primal_equals_the_dual_exactly(is_regression, degree):
    """Grids are full of ties, equal points and singular systems."""
    for seed in range(25):
        C, kernel = (0.1, 0.5, 3, 100)[seed % 4], svmviz.Polynomial(1, seed % 2, degree)
        if is_regression:
            X, y = values(seed, "grid", m=3 + seed % 7)
            run = svmviz.solve_svr(X, y, 0.25 * (seed % 3), kernel, C, max_steps=1)
        else:
            X, y = points(seed, "grid", m=3 + seed)
            run = svmviz.solve(X, y, kernel, C, max_steps=1)
        exact, C, at = run.exact, fractions(C).item(), run.problem.point_of
        X, signs, targets = map(fractions, (X[at], run.problem.signs, run.problem.targets))
        alpha, K = np.array(exact.alpha), (X @ X.T + seed % 2) ** degree
        assert 0 <= min(alpha) <= max(alpha) <= C
        assert alpha @ signs == 0
        f_minus_b = K @ (alpha * signs)
        half_norm = (alpha * signs) @ f_minus_b / 2
        slack = np.maximum(signs * (targets - f_minus_b - exact.b), 0).sum()
        assert half_norm + C * slack == (alpha * signs) @ targets - half_norm == exact.dual
        assert all(type(value) is Fraction for value in (*exact.alpha, exact.b, exact.dual))


@pytest.mark.parametrize(
    ("X", "y", "options"),
    [
        (*TEXTBOOK, {"kernel": "rbf"}),
        (*TEXTBOOK, {"kernel": "poly", "gamma": 1, "coef0": -1}),
        (TEXTBOOK[0] * math.pi, TEXTBOOK[1], {"kernel": "linear"}),
        (*XOR, {"kernel": "linear", "C": math.inf}),
        (*points(1, "grid", m=31), {"kernel": "linear"}),
    ],
)
def test_other_problems_have_none(X, y, options):
    assert svmviz.solve(X, y, **options).exact is None
