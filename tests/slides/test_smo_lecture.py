"""What the titles and notes of the SMO lecture claim of its scenes."""

import re

import numpy as np
import pytest

from svmviz.content import LANGUAGES
from svmviz.core.optimality import in_I_low
from svmviz.core.pair_update import BiasCase, Move
from svmviz.core.replay import Replay
from svmviz.course.lectures import shipped
from svmviz.course.smo import LESSON
from svmviz.io.lecture import LabStop

ONE_STEP, NO_PEAK, LAST_STEPS, WHOLE_RUN = (
    stop for stop in shipped("smo", "en").stops if isinstance(stop, LabStop)
)


def step_of(stop):
    return stop.saved.scene.solve().steps[stop.saved.step - 1]


def test_the_step_in_fractions_is_clipped_because_the_other_multiplier_reaches_C():
    scene, step = ONE_STEP.saved.scene, step_of(ONE_STEP)
    assert scene.in_fractions
    assert (len(scene.points), scene.settings.C, ONE_STEP.saved.step) == (4, 1, 3)
    assert (step.i + 1, step.j + 1) == (2, 4)
    assert scene.points.y[step.i] != scene.points.y[step.j]
    assert (step.E_i, step.E_j, step.L, step.H) == pytest.approx((0, 4 / 3, 0, 1 / 3))
    assert (step.eta, step.alpha_j_unclipped) == pytest.approx((2, 2 / 3))
    assert (step.alpha_i_new, step.alpha_j_new, step.b) == pytest.approx((1, 1 / 3, 3))
    assert (step.move, step.bias_case) == (Move.CLIPPED_AT_H, BiasCase.FROM_J)


def test_two_points_in_one_place_have_no_peak_and_go_to_C():
    scene, step = NO_PEAK.saved.scene, step_of(NO_PEAK)
    assert (step.i + 1, step.j + 1) == (1, 3)
    assert (scene.inputs[step.i] == scene.inputs[step.j]).all()
    assert (step.eta, step.move) == (0, Move.END_H)
    assert step.alpha_i_new == step.alpha_j_new == scene.settings.C == 1


def test_the_rule_passes_over_a_steeper_pair_for_a_higher_peak():
    scene, step = LAST_STEPS.saved.scene, step_of(LAST_STEPS)
    assert (scene, LAST_STEPS.saved.step) == (ONE_STEP.saved.scene, ONE_STEP.saved.step)
    before, partners = Replay(scene.solve()).at(2), [0, 3]
    assert in_I_low(scene.points.y, before.alpha, scene.settings.C)[partners].all()
    violations = before.beta[step.i] - before.beta[partners]
    etas = ((scene.inputs[partners] - scene.inputs[step.i]) ** 2).sum(axis=1)
    assert (*violations, *etas) == pytest.approx((2, 4 / 3, 5, 2))
    assert partners[np.argmax(violations**2 / etas)] == step.j


def test_the_two_rules_take_about_equally_many_steps_on_the_lessons_points():
    steepest, highest = (
        len(LESSON.lab_scene.with_settings(rule=rule).solve().steps)
        for rule in ("max-violating", "second-order")
    )
    assert highest == pytest.approx(steepest, rel=0.25)


def test_W_rises_at_each_of_the_last_steps_but_the_gap_does_not_fall_at_each():
    steps = LAST_STEPS.saved.scene.solve().steps
    assert len(steps) == LAST_STEPS.last_step == LAST_STEPS.saved.step + 2
    assert steps.column("dual")[2:] == pytest.approx([1, 13 / 9, 3 / 2])
    assert steps.column("gap")[1:] == pytest.approx([2, 3, 2 / 3, 0])
    assert (steps[3].j + 1, steps[3].alpha_j_new) == (1, 0)
    assert steps[3].alpha_j_old > 0
    assert list(steps.column("move")[2:]) == [Move.CLIPPED_AT_H, Move.CLIPPED_AT_L, Move.PEAK]


def test_the_whole_run_gains_most_early_and_ends_with_few_support_vectors():
    scene = WHOLE_RUN.saved.scene
    run = scene.solve()
    dual = run.steps.column("dual")
    assert (len(scene.points), scene.settings.kernel, run.status) == (40, "rbf", "optimal")
    assert (np.diff(dual) >= 0).all()
    assert dual[len(dual) // 4] > 0.9 * run.dual
    assert np.count_nonzero(run.alpha) < 20


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_notes_give_starting_minutes_that_rise_within_fifty(language):
    notes = [stop.note for stop in shipped("smo", language).stops]
    minutes = [int(re.search(r"\d+", note)[0]) for note in notes]
    assert minutes == sorted(set(minutes))
    assert (minutes[0], minutes[-1]) == (0, 48)
    assert not re.search(r"[$*\\]", "".join(notes))
