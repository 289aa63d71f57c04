"""What the titles and notes of the derivation lecture claim of its scenes."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from svmviz.content import LANGUAGES
from svmviz.course.lectures import shipped
from svmviz.course.outline import passages
from svmviz.decks.lesson_figures import played
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import LabStop, LessonStop
from svmviz.model.batch import finished
from svmviz.model.scene import Points
from svmviz.model.variants import held_out_of, variants
from svmviz.session.lectures import clicked_lines

STOPS = shipped("derivation", "en").stops
THREE_POINTS, BOX, SWEEP, GAMMA, SUMMARY = (s.saved for s in STOPS if isinstance(s, LabStop))
CLOSE = 2e-3  # the Lab's tolerance, with room to spare


def margins(run, scene):
    return scene.points.y * run.decision_function(scene.points.X)


def numbers(flags):
    return (np.flatnonzero(flags) + 1).tolist()


def with_point(scene, number, place):
    rows = np.column_stack([scene.points.X, scene.points.y])
    rows[number - 1, :2] = place
    return replace(scene, points=Points(rows))


def shown_lines(stop):
    lines = {p.line: p for p in passages(stop.lesson, "en") if p.part == stop.part}
    return [lines[name] for name in clicked_lines(stop)]


def minutes_for(stop):
    """A minute for a Lab stop or a line with an equation, and 40 seconds for any other line."""
    if isinstance(stop, LabStop):
        return 1
    return sum(1 if "$$" in line.body else Fraction(2, 3) for line in shown_lines(stop))


def test_the_three_points_have_the_answer_that_the_class_works_out():
    scene = THREE_POINTS.scene
    assert scene.points.X.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert scene.points.y.tolist() == [1, 1, -1]
    for run in (scene.solve(), with_point(scene, 2, (6, 4)).solve()):
        assert run.alpha == pytest.approx([1 / 4, 0, 1 / 4])
        assert (*run.w, run.b) == pytest.approx((1 / 2, 1 / 2, -2))
        assert run.dual == pytest.approx(run.w @ run.w / 2) == 1 / 4


def test_the_points_with_slack_are_at_C_and_those_on_the_edges_are_free():
    scene = BOX.scene
    run = scene.solve()
    rho = margins(run, scene)
    assert scene.settings.C == 1
    assert numbers(rho < 1 - CLOSE) == numbers(run.alpha == 1) == [2, 5, 6]
    assert numbers(abs(rho - 1) <= CLOSE) == numbers((run.alpha > 0) & (run.alpha < 1))
    assert numbers(abs(rho - 1) <= CLOSE) == [1, 7, 10]
    assert len(numbers(run.alpha == 0)) == 4
    assert with_point(scene, 5, (-1.5, -1.2)).solve().alpha[4] == 1


def test_a_larger_C_gives_less_slack_and_a_narrower_margin_until_it_is_hard():
    swept = finished(variants(SWEEP.scene, SWEEP.display.sweep))
    slacks = np.array([np.maximum(0, 1 - margins(v.run, v.scene)).sum() for v in swept])
    widths = np.array([2 / np.linalg.norm(v.run.w) for v in swept])
    assert (np.diff(slacks) <= CLOSE).all()
    assert (np.diff(widths) <= CLOSE).all()
    assert widths[0] > 5 * widths[-1]
    assert (swept[0].value, len(SWEEP.scene.points)) == (0.03, 13)
    assert [len(swept[n].run.support) for n in (0, -1)] == [12, 3]
    assert SWEEP.scene.with_settings(C=np.inf).solve().alpha.max() == pytest.approx(4.5, abs=0.05)
    assert (slacks < CLOSE).tolist() == [v.value > 4.5 for v in swept]


def test_the_middle_gamma_does_best_on_held_out_points():
    compared = finished(variants(GAMMA.scene, GAMMA.display.compare))
    assert (GAMMA.scene.settings.kernel, len(GAMMA.scene.points)) == ("rbf", 40)
    assert [v.value for v in compared] == [0.02, 1, 20]
    assert [(margins(v.run, v.scene) <= 0).sum() for v in compared] == [8, 0, 0]
    assert [len(v.run.support) for v in compared[1:]] == [13, 38]
    held_out = finished(held_out_of(compared, GAMMA.display.validation))
    stiff, middle, wiggly = ((labels * scores <= 0).sum() for labels, scores in held_out)
    assert middle < min(stiff, wiggly)


def test_the_last_picture_has_the_support_vectors_that_its_note_counts():
    assert (len(SUMMARY.scene.solve().support), len(SUMMARY.scene.points)) == (13, 40)


def test_every_equation_on_show_holds_for_its_numbers():
    checked = 0
    for stop in (stop for stop in STOPS if isinstance(stop, LessonStop)):
        board = played(stop, DeckOptions()).board
        for key in re.findall(r"\$\$(.+?)\$\$", " ".join(p.body for p in shown_lines(stop))):
            assert all(board.equations[key].verdicts), key
            checked += len(board.equations[key].verdicts)
    assert checked > 40


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_note_gives_its_starting_minute_and_all_fits_in_fifty(language):
    elapsed = Fraction()
    for stop in shipped("derivation", language).stops:
        assert int(re.search(r"\d+", stop.note)[0]) == round(elapsed)
        assert not re.search(r"[$\\]|\*\*", stop.title + stop.note)
        elapsed += minutes_for(stop)
    assert 48 <= elapsed <= 50


def test_another_line_would_call_the_new_flower_a_setosa():
    board = played(STOPS[0], DeckOptions()).board
    (flower,) = board.on_plane.handles
    assert board.solve(C=np.inf).decision_function([flower.at])[0] > 0
    rows = np.vstack([np.column_stack([board.X, board.y]), [*flower.at, -1]])
    assert board.solve(Points(rows), C=np.inf).status == "optimal"
