"""The SMO lesson's algebra for all values at once, and its examples."""

import inspect
import re
from itertools import product

import numpy as np
import pytest
import sympy as sp

import svmviz
from svmviz.core.pair_update import BiasCase, update_pair
from svmviz.core.rules import RULES
from svmviz.course import samples
from svmviz.course.smo.situation import OPENING_STEPS, POINTS
from svmviz.course.smo.source import source_regions
from svmviz.model.scene import Points
from tests.course.playing import play

LABELS = list(product((1, -1), repeat=2))


class Algebra:
    """Four points with any symmetric kernel. The pair is (0, 1)."""

    def __init__(self, y_i, y_j):
        self.y = [y_i, y_j, *sp.symbols("y2 y3")]
        self.K = sp.Matrix(4, 4, lambda t, u: sp.Symbol(f"K{min(t, u)}{max(t, u)}"))
        self.b, self.delta = sp.symbols("b delta")
        self.old = list(sp.symbols("a0:4"))
        self.new = [self.old[0] - y_i * y_j * self.delta, self.old[1] + self.delta, *self.old[2:]]
        self.eta = self.K[0, 0] + self.K[1, 1] - 2 * self.K[0, 1]
        self.slope = y_j * (self.E(self.old, 0) - self.E(self.old, 1))

    def W(self, alpha):
        signed = sp.Matrix([a * y for a, y in zip(alpha, self.y, strict=True)])
        return sum(alpha) - (signed.T * self.K * signed)[0] / 2

    def E(self, alpha, t, b=None):
        f = sum(alpha[u] * self.y[u] * self.K[u, t] for u in range(4)) + (
            self.b if b is None else b
        )
        return f - self.y[t]


@pytest.mark.parametrize(("y_i", "y_j"), LABELS)
def test_the_gain_is_a_parabola_whose_peak_equalises_the_errors(y_i, y_j):
    a = Algebra(y_i, y_j)
    gain = a.W(a.new) - a.W(a.old)
    assert sp.expand(gain - (a.slope * a.delta - a.eta * a.delta**2 / 2)) == 0
    assert sp.expand(y_i * a.new[0] + y_j * a.new[1] - y_i * a.old[0] - y_j * a.old[1]) == 0
    at_peak = {a.delta: a.slope / a.eta}
    assert sp.cancel(sp.diff(gain, a.delta).subs(at_peak)) == 0
    assert sp.cancel(gain.subs(at_peak) - a.slope**2 / (2 * a.eta)) == 0
    assert sp.cancel((a.E(a.new, 0) - a.E(a.new, 1)).subs(at_peak)) == 0


@pytest.mark.parametrize(("y_i", "y_j"), LABELS)
def test_each_candidate_bias_zeroes_its_own_error(y_i, y_j):
    a = Algebra(y_i, y_j)
    for t in (0, 1):
        changes = sum(a.y[u] * (a.new[u] - a.old[u]) * a.K[u, t] for u in (0, 1))
        assert sp.expand(a.E(a.new, t, a.b - a.E(a.old, t) - changes)) == 0


def test_the_table_of_floors_and_ceilings():
    b, beta = sp.symbols("b beta")
    for y in (1, -1):
        f = y + b - beta  # E = b − β
        assert sp.expand(y * f - 1 - y * (b - beta)) == 0


def test_L_and_H_are_exactly_where_the_pair_leaves_the_box():
    grid = np.linspace(0, 1, 9)
    for alpha_i, alpha_j, y_j in product(grid, grid, (1, -1)):
        step = update_pair(alpha_i, alpha_j, 1, y_j, 0, 0, 1, 1, 0, 0, 1, 1)
        allowed = [new for new in grid if 0 <= alpha_i + y_j * (alpha_j - new) <= 1]
        assert (min(allowed), max(allowed)) == (step.L, step.H)
        assert step.L <= alpha_j <= step.H


def test_a_pair_can_rise_exactly_when_it_is_in_conflict():
    rng = np.random.default_rng(0)
    for alphas, labels in product(product((0, 0.4, 1), repeat=2), LABELS):
        beta = rng.normal(size=2)
        floor = [a < 1 if y > 0 else a > 0 for a, y in zip(alphas, labels, strict=True)]
        ceiling = [a > 0 if y > 0 else a < 1 for a, y in zip(alphas, labels, strict=True)]
        conflict = floor[beta.argmax()] and ceiling[beta.argmin()]
        assert (update_pair(*alphas, *labels, *-beta, 2, 2, 1, 0, 1, 1).gain > 1e-12) == conflict


def test_one_multiplier_cannot_move_but_two_can():
    alone, together = (
        play("smo", "alone", change=0.2, partner=on).equations for on in (False, True)
    )
    assert (alone["smo.pinned"].verdicts, alone["smo.zeta"].verdicts) == ([False], [False])
    assert together["smo.zeta"].verdicts == [True]
    assert alone["smo.all_ones"].verdicts == [False]


def test_each_shape_of_W_can_be_seen():
    settings = {"line": {}, "hill": {"apart": 2.0}, "valley": {"apart": 1.0, "kernel": "sigmoid"}}
    boards = {shape: play("smo", "no_peak", **values) for shape, values in settings.items()}
    assert all(board.readouts[0].key == f"smo.{shape}" for shape, board in boards.items())
    assert boards["valley"].readouts[0].values["eta"] == "−0.1671"
    assert boards["line"].equations["smo.skipped"].texts() == ["0", "2"]


@pytest.mark.parametrize("case", [case.name.lower() for case in BiasCase])
def test_each_case_of_the_bias_can_be_seen(case):
    assert play("smo", "bias", case=case).inserts["chosen"][0].key == f"step.bias.{case}"


def test_the_two_wrong_ways_to_finish_do_go_wrong():
    board = play("smo", "stopping")
    assert board.equations["smo.last_b"].texts() == ["0.5", "−0.125", "0.75"]
    flat, best = map(float, board.equations["smo.plateau"].texts())
    assert flat < 0.97 * best
    assert play("smo", "stopping", steps=60).equations["smo.gap"].verdicts == [True, True]


def test_every_rule_but_the_simplified_one_finishes():
    inserts = play("smo", "rules").inserts
    assert all(inserts[rule.replace("-", "_")][0].key == "smo.finished" for rule in RULES[:-1])


def test_a_far_shift_ruins_eta():
    verdicts = [
        play("smo", "safeguards", shift=n).equations["smo.shifted"].verdicts for n in (0, 9)
    ]
    assert verdicts == [[True], [False]]


def test_the_code_shown_is_all_of_the_solvers_own():
    def statements(code):
        return [line.strip() for line in re.sub("#.*", "", code).splitlines() if line.strip()]

    source = statements(inspect.getsource(update_pair))
    body = source[source.index(") -> PairUpdate:") + 1 : source.index("return PairUpdate(")]
    assert statements("\n".join(source_regions(update_pair).values())) == body


def test_the_answers_to_the_checks():
    X, y = samples.TEXTBOOK.X, samples.TEXTBOOK.y
    free, clipped = (svmviz.solve(X, y, kernel="linear", C=C).steps[0] for C in (1, 0.1))
    assert (free.i, free.j, free.E_i, free.E_j, free.eta) == (0, 2, -1, 1, 8)
    assert (free.alpha_j_unclipped, free.b_i, free.b_j) == (0.25, -2, -2)
    assert (clipped.H, clipped.alpha_i_new, clipped.alpha_j_new) == (0.1, 0.1, 0.1)


def test_far_from_the_origin_the_derivation_uses_the_learners_coordinates():
    far = Points(POINTS.rows + np.array([170, 70, 0]))
    board = play("smo", "two_variables", far)
    run = svmviz.solve(far.X, far.y, kernel="linear")
    assert run.problem.centre.any()
    b = board.equations["smo.through_f_i"].texts()[2]
    assert float(b.replace("−", "-")) == pytest.approx(run.steps[OPENING_STEPS - 1].b, abs=0.01)
    assert all(all(sides.verdicts) for sides in board.equations.values())
