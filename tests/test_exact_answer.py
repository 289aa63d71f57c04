"""The exact optimum as it is printed."""

import math
from fractions import Fraction

import numpy as np
import pytest

import svmviz
from svmviz.explain.exact_answer import decision_polynomial, exact_answer

SQUARE = [[1, 1], [-1, -1], [1, -1], [-1, 1]]
QUADRATIC = {"kernel": "poly", "gamma": 1, "coef0": 1, "degree": 2}


@pytest.mark.parametrize(
    ("X", "y", "options", "equation"),
    [
        ([[3, 3], [4, 3], [1, 1]], [1, 1, -1], {"kernel": "linear"}, "x₁ + x₂ − 4 = 0"),
        (SQUARE, [-1, -1, 1, 1], QUADRATIC, "−x₁x₂ = 0"),
        ([[1], [2], [4], [5], [6]], [1, 1, -1, -1, 1], QUADRATIC, "2x² − 16x + 27 = 0"),
        (SQUARE, [-1, -1, 1, 1], {"kernel": "linear"}, None),
    ],
)
def test_the_boundary(X, y, options, equation):
    assert exact_answer(svmviz.solve(X, y, C=100, **options)).equation == equation


def test_a_regressions_line():
    run = svmviz.solve_svr([0, 1, 2], [1, 2, 3], 0.5, "linear", C=100)
    assert exact_answer(run).equation == "f(x) = (1/2)x + 3/2"


@pytest.mark.parametrize("seed", range(6))
def test_multiplying_out_leaves_f_as_it_was(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-3, 4, (8, 2)), np.resize([1, -1], 8)
    run = svmviz.solve(X, y, "poly", gamma=0.5, coef0=1, degree=1 + seed % 3, max_steps=1)
    for z in X.tolist():
        kernel = [(Fraction(int(x @ z), 2) + 1) ** (1 + seed % 3) for x in X]
        expected = np.dot(run.exact.alpha * y.astype(object), kernel) + run.exact.b
        terms = decision_polynomial(run).items()
        assert sum(c * math.prod(z[k] for k in term) for term, c in terms) == expected
