"""Where a regression ends. Its steps are refereed with the others, in test_every_step.py."""

import math

import naive
import numpy as np
import pytest
from samples import KERNELS, PSD_KERNELS, RULES, THOROUGH_RULES, values
from sklearn.svm import SVR

import svmviz
from svmviz.core.fast import row_cache
from svmviz.core.replay import Replay


@pytest.mark.parametrize(("C", "epsilon"), [(0.05, 0.1), (3.0, 0.25), (1.0, 0.0)])
@pytest.mark.parametrize("shape", ["cloud", "duplicates", "grid"])
@pytest.mark.parametrize("kernel", PSD_KERNELS)
def test_the_optimum_is_that_of_cvxopt(kernel, shape, C, epsilon):
    X, y = values(1, shape, m=18)
    K, signs, targets = naive.variables(naive.gram(X, X, **KERNELS[kernel]), y, epsilon)
    alpha, dual = naive.optimum(K, signs, C, targets)
    for rule in THOROUGH_RULES:
        run = svmviz.solve_svr(X, y, epsilon, **KERNELS[kernel], C=C, rule=rule, tol=1e-7)
        f = run.decision_function(X)
        assert run.status == "optimal"
        assert run.dual == pytest.approx(dual, rel=1e-6)
        assert f - run.b == pytest.approx((K @ (alpha * signs))[: len(y)], abs=1e-3)
        half_norm = (run.alpha * signs) @ K @ (run.alpha * signs) / 2
        primal = half_norm + C * np.maximum(np.abs(y - f) - epsilon, 0).sum()
        assert [primal, Replay(run).final().primal] == pytest.approx([dual, dual], rel=1e-5)


@pytest.mark.parametrize("features", [1, 3])
@pytest.mark.parametrize("kernel", PSD_KERNELS)
def test_it_predicts_as_scikit_learn_does(kernel, features):
    rng = np.random.default_rng(0)
    X, Z = rng.normal(size=(2, 60, features))
    y = np.sin(X[:, 0]) + rng.normal(scale=0.2, size=60)
    options = KERNELS[kernel] | {"C": 2.0, "epsilon": 0.15, "tol": 1e-7}
    run, peer = svmviz.solve_svr(X, y, **options), SVR(**options).fit(X, y)
    assert run.decision_function(Z) == pytest.approx(peer.predict(Z), abs=1e-3)
    assert run.support.tolist() == peer.support_.tolist()


def test_w_is_the_slope_of_f():
    X, y = values(2, "far")
    run = svmviz.solve_svr(X[:, 0], y, kernel="linear")
    alpha, alpha_star = run.alpha.reshape(2, -1)
    assert run.w == pytest.approx(np.diff(run.decision_function([300, 301])))
    assert run.w == pytest.approx((alpha - alpha_star) @ X)
    assert run.decision_function([0]) == pytest.approx([run.b])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("y", "epsilon", "b"), [([0, 1, 2], 1, 1), ([0, 1, 2], 50, 1), ([7, 7, 7], 0, 7), ([3], 0.1, 3)]
)
def test_a_tube_as_high_as_the_data_needs_no_step(rule, y, epsilon, b):
    run = svmviz.solve_svr(range(len(y)), y, epsilon, rule=rule)
    assert (run.status, len(run.steps), len(run.support), run.dual) == ("optimal", 0, 0, 0)
    assert run.decision_function([-5, 5]) == pytest.approx([b, b])


def test_repeated_x_gives_the_median():
    run = svmviz.solve_svr([1] * 5, [0, 1, 2, 30, 40], epsilon=0)
    assert (run.status, run.b) == ("optimal", pytest.approx(2))


@pytest.mark.parametrize("C", [10, math.inf])
def test_a_point_paired_with_itself_falls_to_0(C):
    """The first two steps lift both multipliers of point 1."""
    pairs = [(1, 3), (2, 4), (1, 4)]
    run = svmviz.solve_svr([0, 1, 2], [0, 1, 9], 0.1, "linear", C, pairs=pairs, max_steps=3)
    before, step = run.alpha_at(2), run.steps[2]
    assert min(before[1], before[4]) > 0
    assert (step.eta, min(step.alpha_i_new, step.alpha_j_new)) == (0, 0)
    assert step.dual - run.steps[1].dual == pytest.approx(0.2 * min(before[1], before[4]))


def test_with_no_slack_the_tube_holds_every_point_or_the_run_says_it_cannot():
    fits = svmviz.solve_svr([0, 1, 2], [0, 1, 2], 0.5, "linear", math.inf)
    assert (fits.status, fits.w) == ("optimal", pytest.approx([0.5]))
    assert Replay(fits).final().primal == pytest.approx(fits.dual)
    assert Replay(fits).at(0).primal == math.inf
    for x in ([0, 1, 2], [0, 0, 2]):
        assert svmviz.solve_svr(x, [0, 5, 0], 0.5, "linear", math.inf).status == "no-margin"


def test_a_small_cache_changes_nothing(monkeypatch):
    X, y = values(3, m=30)
    whole = svmviz.solve_svr(X, y)
    monkeypatch.setattr(row_cache, "CACHE_BYTES", 1)
    assert svmviz.solve_svr(X, y).steps.records.tobytes() == whole.steps.records.tobytes()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"epsilon": -1}, "epsilon must be"),
        ({"epsilon": "0.1"}, "epsilon must be"),
        ({"epsilon": math.inf}, "epsilon must be"),
        ({"y": [0, math.nan]}, r"y\[1\] is nan"),
        ({"y": ["a", "b"]}, "real numbers"),
        ({"y": [0]}, "each of the 2 points"),
        ({"X": [], "y": []}, "no points"),
        ({"pairs": [(0, 4)]}, "from 0 to 3"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        svmviz.solve_svr(**{"X": [0, 1], "y": [0, 1]} | change)
