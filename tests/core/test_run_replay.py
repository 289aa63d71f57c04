"""The model at any moment of a run, rebuilt from the record."""

import math

import naive
import numpy as np
import pytest
from samples import KERNELS, TEXTBOOK, XOR, points

import svmviz
from svmviz.core.probes import Mesh
from svmviz.core.replay import Replay


def states(run):
    """α and b before the first step and after each one."""
    found = [(np.zeros(len(run.alpha)), 0.0)]
    for step in run.steps:
        alpha = found[-1][0].copy()
        alpha[step.i], alpha[step.j] = step.alpha_i_new, step.alpha_j_new
        found.append((alpha, step.b))
    return found


@pytest.mark.parametrize("C", [0.7, math.inf])
@pytest.mark.parametrize(
    ("kernel", "shape"), [*((kernel, "cloud") for kernel in KERNELS), ("linear", "far")]
)
def test_moments_are_right_in_any_order(kernel, shape, C):
    settings, rng = KERNELS[kernel], np.random.default_rng(1)
    X, y = points(2, shape, m=20, separable=math.isinf(C))
    probes = X[:5] + rng.normal(size=(5, 2))
    K, K_probes = naive.gram(X, X, **settings), naive.gram(probes, X, **settings)
    run = svmviz.solve(X, y, **settings, C=C, rule="platt", max_steps=60)
    replay, history, n = Replay(run, probes), states(run), len(run.steps)
    slack = 1e-8 if shape == "far" else 1e-11

    for k in [*range(n + 1), *range(n, -1, -1), *rng.integers(0, n + 1, 30)]:
        fraction = rng.choice([1, 1, 0, rng.random()])
        (alpha_old, b_old), (alpha, b) = history[max(k - 1, 0)], history[k]
        moment = replay.at(k, fraction)
        if fraction in (0, 1):
            assert np.array_equal(moment.alpha, alpha if fraction else alpha_old)
        assert moment.alpha == pytest.approx(alpha_old + fraction * (alpha - alpha_old), abs=1e-14)
        model = naive.Model(K, y, C, moment.alpha, b_old + fraction * (b - b_old))
        assert moment.errors == pytest.approx(model.E, abs=slack)
        assert moment.margins == pytest.approx(y * model.f, abs=slack)
        assert moment.probe_f == pytest.approx(K_probes @ (model.alpha * y) + model.b, abs=slack)
        assert [moment.dual, moment.gap] == pytest.approx([model.W, model.gap], abs=slack)
        assert np.array_equal(moment.free, model.free)
        assert np.array_equal(moment.at_C, model.alpha == C)
        assert moment.primal >= moment.dual - slack
        if math.isfinite(C) or abs(moment.margins.min()) > 1e-3:
            assert moment.primal == pytest.approx(model.primal(), rel=1e-6)
        clear = model.violations() > run.tol
        if clear.any():
            assert np.array_equal(moment.violators, clear)
        else:
            assert moment.violators.sum() == (model.gap > run.tol)


@pytest.mark.parametrize("C", [0.7, math.inf])
@pytest.mark.parametrize("shape", ["cloud", "far"])
def test_the_final_moment_is_the_finished_model(shape, C):
    X, y = points(3, shape, separable=math.isinf(C))
    run = svmviz.solve(X, y, "linear", C=C, tol=1e-9)
    replay = Replay(run, X + 0.5)
    replay.at(1)
    final = replay.final()
    assert final.probe_f == pytest.approx(run.decision_function(X + 0.5), abs=1e-11)
    assert final.margins == pytest.approx(y * run.decision_function(X), abs=1e-11)
    assert final.primal == pytest.approx(run.dual, rel=1e-7)
    assert not final.violators.any()
    assert not final.is_flat


def test_an_open_gap_always_has_a_violator():
    """At the start every point is within 1.5 of b = 0, and yet the gap is 2."""
    start = Replay(svmviz.solve(*TEXTBOOK, tol=1.5)).at(0)
    assert (start.gap, start.violators.sum()) == (2, 1)


def test_xor_ends_with_no_boundary():
    assert Replay(svmviz.solve(*XOR, "linear")).final().is_flat


def test_a_moment_stays_as_it_was_when_the_replay_moves_on():
    X, y = points(4)
    replay = Replay(svmviz.solve(X, y), X)
    moment = replay.at(5)
    before = np.concatenate([moment.alpha, moment.beta, moment.probe_f])
    for k, fraction in [(6, 0.5), (6, 1), (2, 1)]:
        replay.at(k, fraction)
    assert np.array_equal(np.concatenate([moment.alpha, moment.beta, moment.probe_f]), before)


def test_alpha_at_gives_a_copy_of_each_state():
    run = svmviz.solve(*points(5))
    for k, (alpha, _) in enumerate(states(run)):
        run.alpha_at(k).fill(9)
        assert np.array_equal(run.alpha_at(k), alpha)


@pytest.mark.parametrize("k", [-1, 2])
def test_a_step_outside_the_run_is_refused(k):
    run = svmviz.solve(*TEXTBOOK, "linear")
    for seek in (run.alpha_at, Replay(run).at):
        with pytest.raises(ValueError, match="from 0 to 1"):
            seek(k)


def test_steps_are_a_sequence_with_columns():
    steps = svmviz.solve(*points(6, "far"), "linear").steps
    listed = list(steps)
    assert (steps[-1], steps[1:6:2]) == (listed[-1], listed[1:6:2])
    for name in svmviz.Step._fields:
        assert steps.column(name).tolist() == [getattr(step, name) for step in listed]
    with pytest.raises(IndexError):
        steps[len(steps)]


@pytest.mark.parametrize("options", [{}, {"nu": 0.4}])
def test_alpha_is_the_same_from_whichever_step_it_is_reached(options):
    run = svmviz.solve(*points(1, m=30), **options)
    alphas = [np.array(run.problem.start)]
    for step in run.steps:
        alphas.append(alphas[-1].copy())
        alphas[-1][[step.i, step.j]] = step.alpha_i_new, step.alpha_j_new
    assert len(alphas) > 20
    replay = Replay(run)
    for k in np.random.default_rng(0).integers(len(alphas), size=200).tolist():
        assert replay.at(k).alpha.tolist() == run.alpha_at(k).tolist() == alphas[k].tolist()


@pytest.mark.parametrize("kernel", KERNELS)
def test_f_on_a_mesh_is_f_at_its_points(kernel, monkeypatch):
    monkeypatch.setattr("svmviz.core.probes.ROWS_AT_ONCE", 7)
    run = svmviz.solve(*points(2, m=40), **KERNELS[kernel], max_steps=60)
    mesh, first = Mesh(np.linspace(-3, 2, 6), np.array([-1, 0.3, 4])), np.array([[0.5, 0.1]])
    everywhere = np.array([*first, *((x, y) for y in mesh.y for x in mesh.x)])
    replay = Replay(run, first, mesh)
    for k in (len(run.steps), 0, 5, 6):
        moment = replay.at(k)
        assert moment.probe_f == pytest.approx(moment.f_at(everywhere), abs=1e-11)


def test_an_rbf_model_is_b_on_a_mesh_too_far_away_for_float64():
    run = svmviz.solve(*points(2), "rbf")
    far = Replay(run, Mesh(np.array([0, 1e200]), np.array([-1e200]))).final()
    assert far.probe_f.tolist() == [run.b, run.b]
