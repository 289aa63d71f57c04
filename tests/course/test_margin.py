import numpy as np
import pytest

import svmviz
from svmviz.course import margin, samples
from tests.course.playing import play

X, y = samples.SEPARABLE.X, samples.SEPARABLE.y


def test_perceptrons_separate_but_differ_and_are_narrower():
    best = svmviz.solve(X, y, kernel="linear", C=np.inf, tol=1e-9)
    widths = [margin.geometric_margin(X, y, *margin.perceptron(X, y, seed)) for seed in range(4)]
    assert 0 < min(widths) < max(widths) < 1 / np.linalg.norm(best.w)


def test_the_learner_starts_below_the_best_and_snapping_reaches_it():
    assert 20 < float(play("margin", "many_lines").readouts[0].values["share"][:-1]) < 90
    assert play("margin", "many_lines", pressed="snap").readouts[0].values["share"] == "100.0%"


def test_a_point_on_the_wrong_side_fails_the_condition():
    assert play("margin", "many_lines").equations["margin.correct"].verdicts == [True]
    wrong = play("margin", "many_lines", p=[0.0, -2.0], q=[0.0, 2.0])
    assert wrong.equations["margin.correct"].verdicts == [False]


def test_only_the_canonical_scale_puts_the_closest_point_at_one():
    assert play("margin", "scale", k=3.0).equations["margin.canonical"].verdicts == [False]
    assert play("margin", "scale", pressed="canonical").equations["margin.canonical"].verdicts == [
        True
    ]


def test_the_answers_to_the_checks():
    assert margin.geometric_margin(np.array([[3, 4]]), np.ones(1), np.array([3, 4]), -5) == 4
    textbook = samples.TEXTBOOK
    half_width = margin.geometric_margin(textbook.X, textbook.y, np.array([0.5, 0.5]), -2)
    assert 2 * half_width == pytest.approx(2 * np.sqrt(2))
