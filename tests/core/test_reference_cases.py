"""Problems with known answers, from textbooks and from cvxopt."""

import json
from pathlib import Path

import naive
import numpy as np
import pytest
from samples import RULES

import svmviz

CASES = {
    case["name"]: case
    for case in json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
}
ERRORS = {"kernel-overflow": "overflow", "one-class": "both classes"}


def solve(name, **options):
    case = CASES[name]
    settings = case["settings"] | {"C": float(case["settings"]["C"])}
    solver = svmviz.solve_svr if "epsilon" in settings else svmviz.solve
    return solver(case["X"], case["y"], **settings, **options)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("name", [name for name in CASES if name not in ERRORS])
def test_known_answer(name, rule):
    case, tol = CASES[name], 1e-8
    X, y, expect = np.array(case["X"], float), np.array(case["y"], float), case["expect"]
    run = solve(name, rule=rule, tol=tol, max_steps=100_000)
    f = run.decision_function(X)
    assert np.isfinite([*run.alpha, *f, run.b, run.dual]).all()

    if rule == "simplified" and run.status == "stopped":
        origin = X[0] if case["settings"]["kernel"] == "linear" else 0
        K = naive.gram(X - origin, X - origin, **case["settings"])
        K, signs, targets = naive.variables(K, y, case["settings"].get("epsilon"))
        assert naive.Model(K, signs, float(case["settings"]["C"]), run.alpha, 0, targets).gap > tol
        return

    found = {"dual": run.dual, "alpha": run.alpha, "f": f, "f_minus_b": f - run.b}
    found["accuracy"] = np.mean(np.sign(f) == y)
    assert run.status == expect["status"]
    for key in expect.keys() - {"status", "b_range"}:
        assert found[key] == pytest.approx(expect[key], abs=1e-5), key
    if "b_range" in expect:
        assert expect["b_range"][0] - 1e-5 <= run.b <= expect["b_range"][1] + 1e-5
    if "alpha" in expect:
        assert run.support.tolist() == np.flatnonzero(expect["alpha"]).tolist()


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("name", ERRORS)
def test_known_error(name, rule):
    with pytest.raises(ValueError, match=ERRORS[name]):
        solve(name, rule=rule)


def test_the_by_hand_example_takes_eight_steps():
    run = solve("by-hand-soft-margin", rule="max-violating")
    assert (run.status, len(run.steps)) == ("optimal", 8)


def test_the_final_b_is_not_the_last_steps_b():
    run = solve("no-free-support-vector")
    assert run.steps[-1].b == -0.125
    assert run.b == 0.625


def test_xor_takes_about_half_of_C_steps():
    assert len(solve("xor-linear").steps) == pytest.approx(50, abs=5)


def test_the_sigmoid_has_a_negative_eta():
    (step,) = solve("negative-eta").steps
    assert step.eta == pytest.approx(-0.167, abs=5e-4)
    assert np.isnan(step.alpha_j_unclipped)


def test_tiny_alphas_count_as_support_vectors():
    run = solve("tiny-alphas")
    assert len(run.support) >= 2
    assert run.alpha.max() < 1e-25


def test_the_textbook_weights():
    assert solve("li-hang-7.1").w == pytest.approx([0.5, 0.5])
    assert solve("li-hang-exercise-7.2", tol=1e-9).w == pytest.approx([-1, 2])
    assert solve("xor-quadratic").w is None
