"""Driving, exact fractions, the race and the gallery."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from svmviz.core.exact import exact_steps
from svmviz.core.manual_pairs import BY_RULE, ManualPairs
from svmviz.core.replay import Replay
from svmviz.core.rules import RULES, Reason
from svmviz.exercises.driving import prospects
from svmviz.exercises.gallery import CASES, case
from svmviz.exercises.race import Race
from svmviz.figures.view import View, aspect_for
from svmviz.io import links
from svmviz.io.scene_file import SavedScene
from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import Points, Scene, unlabelled
from svmviz.model.settings import Settings
from svmviz.player.markup import Markup
from tests.reading import arithmetic, frames_of, words
from tests.session.tab import Tab

MOONS = PRESETS["moons"].scene()


@pytest.mark.parametrize("rule", RULES)
def test_a_pair_can_be_given_at_any_step(rule):
    scene = Scene(
        PRESETS["moons"].points(Recipe(500, 0.3)), replace(MOONS.settings, rule=rule, gamma=4)
    )
    plain, manual_pairs = scene.solve(), BY_RULE.then(290, 3, 400).then(291, 7, 300)
    paused = replace(scene, manual_pairs=manual_pairs).solve()
    assert (len(paused.steps), paused.status) == (292, "stopped")
    assert [step[:-1] for step in paused.steps[:290]] == [step[:-1] for step in plain.steps[:290]]
    assert [step[:3] for step in paused.steps[290:]] == [
        (3, 400, Reason.GIVEN),
        (7, 300, Reason.GIVEN),
    ]
    finished = replace(scene, manual_pairs=replace(manual_pairs, pause_at=None)).solve()
    assert finished.steps[291][:3] == paused.steps[291][:3]
    assert rule == "simplified" or finished.dual == pytest.approx(plain.dual, rel=1e-5)


@pytest.mark.parametrize("preset", ["overlapping", "xor", "outlier"])
def test_the_gain_on_offer_is_the_gain_that_comes(preset):
    scene, obstacles = PRESETS[preset].scene(), set()
    run = scene.solve()
    for k in (0, 3, 6):
        now, i = Replay(run).at(k), run.steps[max(k - 1, 0)].i
        for j, gain, obstacle, *_ in prospects(now, i):
            after = replace(scene, manual_pairs=BY_RULE.then(k, i, j)).solve()
            assert after.dual - now.dual == pytest.approx(gain, abs=1e-9)
            obstacles.add(obstacle)
    assert {None, "no_room", "at_end"} <= obstacles


def test_a_pair_that_has_just_reached_its_peak_stays_there():
    now = Replay(PRESETS["textbook"].scene().solve()).at(1)
    assert {p.j: p.obstacle for p in prospects(now, 0)}[2] == "at_peak"


def test_driving_with_undo_and_a_link():
    tab = Tab(preset="overlapping")
    assert tab.edit("drive", after=2)["steps"] == 2
    tab.edit("pick", point=4, after=2)
    best = tab.reply["drive"]["rows"][0]["variable"]
    assert tab.edit("pick", variable=best, after=2)["steps"] == 3
    assert tab.scene.manual_pairs == ManualPairs(((2, 4, best),), 3)
    assert Tab(**tab.query).scene == tab.scene
    tab.edit("hand_over")
    assert "with 1 step of yours" in re.sub("<.*?>", "", tab.reply["invitation"]["words"])
    tab.set(C=2)
    assert tab.scene.manual_pairs == BY_RULE
    assert [tab.edit("undo")["status"], tab.edit("undo")["steps"]] == ["optimal", 3]


def small_scenes():
    rng = np.random.default_rng(0)
    for seed in range(45):
        X, C = rng.integers(-4, 5, (rng.integers(2, 7), 2)) / 2, rng.choice([0.1, 0.5, 1, math.inf])
        kernel = (
            {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 0.5}
            if seed % 2
            else {"kernel": "linear"}
        )
        if seed % 5:
            yield Scene(
                Points(np.c_[X, np.resize([1, -1], len(X))]),
                Settings(C=C, **kernel),
                in_fractions=True,
            )
        else:
            yield Scene(unlabelled(X), Settings(C=1, epsilon=0.25, **kernel), in_fractions=True)


@pytest.mark.slow
def test_working_in_fractions_adds_up_exactly_and_matches_the_record():
    exact_lines = 0
    for scene in small_scenes():
        run, markup = scene.solve(), Markup("en")
        view = View.around(scene.points.X, aspect_for(scene.settings.task))
        builder = frames_of(run, view, scene)
        exact = exact_steps(run.problem, run.steps)
        for step, record in zip(exact, run.steps, strict=False):
            # A peak on the very end of its segment may count as clipped in floats.
            found = np.array(step.in_place_of(record)._replace(move=record.move), float)
            assert np.allclose(found, record, equal_nan=True)
        frames = [
            *range(1, min(len(exact), 4) + 1),
            *[builder.closing] * (len(exact) == len(run.steps) > 0),
        ]
        lines = [
            line
            for k in frames
            for phase in builder.frame(k, markup)["phases"]
            for line in phase["working"]
        ]
        for line in lines:
            if line[0].startswith("formula.") and "width" not in line[0]:
                sides = arithmetic(markup.templates, line)
                assert "." not in "".join(line[1])
                assert sides is None or sides[0] == sides[1]
                exact_lines += bool(
                    sides and isinstance(sides[1], Fraction) and sides[1].denominator > 1
                )
        if len(exact) < len(run.steps):
            later = builder.frame(len(exact) + 1, markup)["phases"][0]["working"]
            assert f"From step {len(exact) + 1} on" in words(markup.templates, later)
    assert exact_lines > 500


def test_the_race_reports_each_rules_own_run():
    race = Race(replace(MOONS, manual_pairs=ManualPairs.opening([(0, 30)], pauses=True)))
    while not race.advance():
        pass
    for rule, result in zip(RULES, race.results, strict=True):
        run = replace(MOONS, settings=replace(MOONS.settings, rule=rule)).solve()
        assert result[:5] == (rule, run.status, len(run.steps), run.pairs_tried, run.dual)
        assert (result.at[-1], result.gaps[-1]) == (len(run.steps), run.gap)


def test_each_case_of_the_gallery_shows_what_its_sentence_says():
    runs = {name: case(name).scene.solve() for name in CASES}
    at = {name: runs[name].steps[case(name).step - 1] for name in CASES if case(name).step}
    low, high = at["clipped_at_L"], at["clipped_at_H"]
    assert (low.alpha_j_unclipped < low.L == low.alpha_j_new > 0, low.alpha_i_new) == (True, 1)
    assert (high.alpha_j_unclipped > high.H == high.alpha_j_new < 1, high.alpha_i_new) == (True, 1)
    assert (at["eta_zero"].eta, at["eta_zero"].alpha_j_new, at["eta_negative"].eta < 0) == (
        0,
        1,
        True,
    )
    assert sorted(runs["none_free"].alpha) == [0, 0.25, 0.25]

    square, even = runs["not_unique"], np.full(4, 0.25)
    evenly = square.problem.dual(even, square.problem.beta(even))
    assert (np.count_nonzero(square.alpha), evenly, *square.problem.w(even)) == (2, 0.5, *square.w)
    assert (square.dual, *abs(square.decision_function(square.problem.X))) == (0.5, 1, 1, 1, 1)
    assert runs["no_margin"].status == "no-margin"

    zigzag = runs["zigzag"].steps[case("zigzag").step - 1 :][:10]
    assert len({step[:2] for step in zigzag}) == 2
    assert np.diff([step.dual for step in zigzag]).max() < 0.01 * zigzag[0].dual
    early = Replay(runs["too_early"]).final()
    assert (early.run.tol, early.primal > 1.3 * early.dual) == (1.5, True)


def test_a_scene_with_its_own_pairs_survives_a_link():
    stored = SavedScene(
        replace(MOONS, manual_pairs=BY_RULE.then(0, 1, 2).then(5, 39, 0), in_fractions=True)
    )
    assert links.from_link(links.packed(stored)) == stored
