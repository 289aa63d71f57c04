"""The basic kernels and kernels built from them, against scikit-learn."""

import numpy as np
import pytest
from samples import KERNELS, points, same_steps
from sklearn.metrics import pairwise
from sklearn.svm import SVC

import svmviz
from svmviz import RBF, Linear, Polynomial, Product, Scaled, Sigmoid, Sum


def g(X):
    return 1 / (1 + (X**2).sum(axis=1))


def rbf(X, Z):
    return pairwise.rbf_kernel(X, Z, gamma=0.7)


def poly(X, Z):
    return pairwise.polynomial_kernel(X, Z, degree=2, gamma=0.5, coef0=1)


POLY = Polynomial(0.5, 1, 2)
BUILT = {
    "sum": (Sum(RBF(0.7), Linear(), 2, 0.5), lambda X, Z: 2 * rbf(X, Z) + 0.5 * X @ Z.T),
    "product": (Product(RBF(0.7), POLY), lambda X, Z: rbf(X, Z) * poly(X, Z)),
    "scaled": (Scaled(POLY, g), lambda X, Z: np.outer(g(X), g(Z)) * poly(X, Z)),
    "nested": (
        Scaled(Product(Sum(Scaled(Linear(), g), POLY, 3, 2), Sum(RBF(0.7), POLY, b=4)), g),
        lambda X, Z: (
            np.outer(g(X), g(Z))
            * (3 * np.outer(g(X), g(Z)) * (X @ Z.T) + 2 * poly(X, Z))
            * (rbf(X, Z) + 4 * poly(X, Z))
        ),
    ),
}


@pytest.mark.parametrize("name", BUILT)
def test_a_built_kernel_has_the_right_values(name):
    (kernel, gram), X, Z = BUILT[name], points(1)[0], points(2, m=5)[0]
    assert kernel(X, Z) == pytest.approx(gram(X, Z), rel=1e-12)
    assert kernel.diagonal(X) == pytest.approx(gram(X, X).diagonal(), rel=1e-12)


@pytest.mark.parametrize("name", BUILT)
def test_a_built_kernel_trains_like_a_precomputed_one(name):
    (kernel, gram), (X, y), Z = BUILT[name], points(3, m=30), points(4)[0]
    run = svmviz.solve(X, y, kernel, C=2, tol=1e-9)
    oracle = SVC(kernel="precomputed", C=2, tol=1e-9).fit(gram(X, X), y)
    assert run.status == "optimal"
    assert run.decision_function(Z) == pytest.approx(oracle.decision_function(gram(Z, X)), abs=1e-4)


@pytest.mark.parametrize("gamma", [0.05, "scale", "auto"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_options_mean_what_they_mean_in_scikit_learn(kernel, gamma):
    (X, y), Z = points(5, m=30), points(6)[0]
    options = {"kernel": kernel, "C": 2, "gamma": gamma, "degree": 2, "coef0": 0.5, "tol": 1e-9}
    expected = SVC(**options).fit(X, y).decision_function(Z)
    assert svmviz.solve(X, y, **options).decision_function(Z) == pytest.approx(expected, abs=1e-4)


def test_the_sigmoid_has_the_right_values():
    X = points(7)[0]
    assert Sigmoid(0.3, -1)(X, X) == pytest.approx(pairwise.sigmoid_kernel(X, gamma=0.3, coef0=-1))


@pytest.mark.parametrize(
    ("name", "kernel"),
    list(
        zip(KERNELS, [Linear(), Polynomial(0.5, 1, 3), RBF(0.7), Sigmoid(0.8, -0.3)], strict=True)
    ),
)
def test_a_kernel_object_gives_the_same_run_as_its_name(name, kernel):
    X, y = points(8)
    assert same_steps(svmviz.solve(X, y, kernel), svmviz.solve(X, y, **KERNELS[name]))


def test_one_doubtful_part_makes_the_answer_only_stationary():
    kernel = Scaled(Sum(RBF(), Product(Linear(), Sigmoid())), g)
    assert svmviz.solve(*points(9), kernel).status == "stationary"


def test_rbf_is_exact_far_from_the_origin():
    assert RBF(0.5)([1e12, 0], [1e12 + 1, 1]) == pytest.approx(np.exp(-1), rel=1e-15)


def test_points_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="columns"):
        RBF()([[1, 2]], [[1, 2, 3]])
