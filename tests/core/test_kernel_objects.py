"""The basic kernels and kernels built from them, against scikit-learn."""

import numpy as np
import pytest
from samples import KERNELS, points, same_steps
from sklearn.metrics import pairwise
from sklearn.svm import SVC

import svmviz
from svmviz import (
    RBF,
    Bell,
    Exponential,
    Linear,
    Polynomial,
    Product,
    Scaled,
    Sigmoid,
    Sum,
    UnitLength,
)
from svmviz.model.blueprint import FAMILIES, WAYS, Blueprint
from svmviz.model.settings import Settings


def g(X):
    return 1 / (1 + (X**2).sum(axis=1))


def rbf(X, Z):
    return pairwise.rbf_kernel(X, Z, gamma=0.7)


def poly(X, Z):
    return pairwise.polynomial_kernel(X, Z, degree=2, gamma=0.5, coef0=1)


def unit_poly(X, Z):
    return poly(X, Z) / np.sqrt(np.outer(poly(X, X).diagonal(), poly(Z, Z).diagonal()))


POLY = Polynomial(0.5, 1, 2)
BUILT = {
    "sum": (Sum(RBF(0.7), Linear(), 2, 0.5), lambda X, Z: 2 * rbf(X, Z) + 0.5 * X @ Z.T),
    "product": (Product(RBF(0.7), POLY), lambda X, Z: rbf(X, Z) * poly(X, Z)),
    "scaled": (Scaled(POLY, g), lambda X, Z: np.outer(g(X), g(Z)) * poly(X, Z)),
    "exponential": (Exponential(0.2), lambda X, Z: np.exp(0.4 * X @ Z.T)),
    "chosen sum": (
        Blueprint("sum", POLY, RBF(0.7), a1=0.5, a2=3).build(),
        lambda X, Z: 0.5 * poly(X, Z) + 3 * rbf(X, Z),
    ),
    "chosen product": (
        Blueprint("product", Linear(), RBF(0.7)).build(),
        lambda X, Z: X @ Z.T * rbf(X, Z),
    ),
    "unit linear": (Blueprint("unit", Linear()).build(), pairwise.cosine_similarity),
    "unit poly": (Blueprint("unit", POLY).build(), unit_poly),
    "unit exponential": (Blueprint("unit", Exponential(0.7)).build(), rbf),
    "bell": (Blueprint("bell", Exponential(0.7), gamma=0.7).build(), rbf),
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


def test_unit_length_is_zero_where_there_is_no_length():
    X = np.array([[0.0, 0], [0.5, 0], [3, 4]])
    assert UnitLength(Linear())(X).tolist() == [0, 2, 0.2]
    doubtful = Polynomial(1, -1, 1)  # K(x, x) is −1, −0.75 and 24
    kernel = Scaled(doubtful, UnitLength(doubtful))
    assert kernel(X, X) == pytest.approx(np.diag([0, 0, 1]))
    assert svmviz.solve(X, [1, 1, -1], kernel).status == "stationary"


@pytest.mark.parametrize("way", ["unit", "bell"])
def test_scaling_cannot_hide_an_overflow(way):
    kernel = Blueprint(way, Exponential()).build()
    assert svmviz.solve([[18, 0], [17, 0]], [1, -1], kernel).status == "optimal"
    with pytest.raises(ValueError, match="overflow"):
        svmviz.solve([[19, 0], [17, 0]], [1, -1], kernel)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("way", WAYS)
def test_a_kernel_gives_back_the_choices_that_built_it(way, family):
    def built():
        return Blueprint(way, FAMILIES[family](), POLY, a1=2, a2=3, gamma=0.4).build()

    found = Blueprint().matching(built())
    assert (found.way, found.build()) == (way, built())
    # A scene is known by its hash and its repr.
    assert len({Settings(built()), Settings(built())}) == 1
    assert " at 0x" not in repr(built())


def test_choices_that_a_kernel_does_not_use_are_kept():
    before = Blueprint("sum", Linear(), POLY, a1=2, a2=3)
    after = before.matching(Scaled(RBF(), Bell(0.4)))
    assert after == Blueprint("bell", RBF(), POLY, a1=2, a2=3, gamma=0.4)


@pytest.mark.parametrize(
    "kernel",
    ["rbf", RBF(), Scaled(POLY, g), Scaled(POLY, UnitLength(RBF())), Sum(POLY, Sum(POLY, POLY))],
)
def test_no_choices_are_claimed_for_other_kernels(kernel):
    assert Blueprint().matching(kernel) is None


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Blueprint("difference"), "way must be one of"),
        (lambda: Blueprint(a2=0), "a2 must be"),
        (lambda: Settings(Scaled(POLY, Bell(-1))), "gamma must be"),
        (lambda: Settings(Exponential(np.nan)), "gamma must be"),
        (lambda: Settings(Scaled(POLY, UnitLength("rbf"))), "kernel objects"),
    ],
)
def test_bad_choices_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
