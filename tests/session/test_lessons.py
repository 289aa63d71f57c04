"""Whose points a lesson shows, and that the learner's are never lost."""

import pytest

from svmviz.course import samples
from svmviz.course.sides import Sides
from svmviz.model.presets import PRESETS
from tests.session.tab import Tab

MOONS = PRESETS["moons"].scene()


def test_a_newcomer_gets_a_fitting_set_at_once_and_the_lab_keeps_its_own():
    tab = Tab("margin", part="many_lines")
    assert (tab.shown["status"], tab.shown["offers"]) == ("ready", [])
    assert tab.shown["points"] == samples.SEPARABLE.rows.tolist()
    assert tab.scene == PRESETS["overlapping"].scene()


def test_unsuitable_points_are_kept_and_come_back_with_their_model():
    tab = Tab("margin", part="many_lines", preset="moons")
    assert tab.shown["notice"]["sentence"][0] == "unsuitable.not_separable"
    assert tab.shown["values"] == {}
    assert tab.edit("remedy", name="fitting_set")["offers"] == ["lent"]
    assert tab.edit("add", to=[3, 3, 1])["status"] == "ready"
    assert tab.edit("take_back")["offers"] == []
    assert tab.scene == MOONS


def test_points_set_aside_outlast_other_samples():
    tab = Tab("margin", part="many_lines", preset="moons")
    tab.edit("remedy", name="fitting_set")
    tab.go_to("smo")
    assert len(tab.edit("open", page="lab", query={"lesson": "smo"})["points"]) != 40
    assert tab.query == {"lesson": "smo"}
    tab.edit("take_back")
    assert tab.scene == MOONS


def test_edited_points_go_with_the_learner():
    tab = Tab("margin", part="many_lines")
    mine = tab.edit("add", to=[3, 3, 1])["points"]
    assert tab.go_to("smo")["staticData"]["points"] == mine
    assert tab.go_to("soft_margin")["staticData"]["offers"] == ["own"]
    assert tab.edit("remedy", name="fitting_set")["points"] != mine
    assert tab.edit("take_back")["points"] == mine


def test_a_part_opens_with_its_own_settings_but_the_learners_line():
    tab = Tab("margin", part="scale")
    tab.set(k=3, p=[-2, 1])
    tab.edit("part", name="primal")
    shown = tab.edit("part", name="scale")
    assert (shown["controls"][1]["value"], shown["plane"]["handles"][0]["at"]) == (1, [-2, 1])


def test_the_address_holds_the_controls_and_a_link_brings_only_its_own():
    tab = Tab("margin", part="scale")
    mine = tab.set(k=3, p=[-2, 1])
    assert Tab("margin", **tab.query).shown == mine
    tab.follow_link("margin", part="scale")
    assert tab.shown == Tab("margin", part="scale").shown


def test_an_example_of_a_parts_own_leaves_the_learners_points_alone():
    tab = Tab("smo", preset="moons", part="summary")
    count = len(tab.shown["points"])
    assert tab.edit("add", to=[0, 0, -1])["offers"] == ["changed_example"]
    tab.reload()
    assert len(tab.shown["points"]) == count + 1
    assert len(tab.edit("remedy", name="start_again")["points"]) == count
    assert tab.scene == MOONS


@pytest.mark.parametrize("preset", ["overlapping", "moons", "sinc"])
def test_why_shows_the_labs_own_working_and_leaves_the_lab_as_it_was(preset):
    tab = Tab(preset=preset)
    tab.edit("zoom_out")
    tab.step_to(4, "peak")
    frame = tab.ask(rev=tab.reply["rev"], frames=[4])["frames"]["4"]
    before = tab.session.history()
    asked = tab.edit("open", page="smo", query={"part": "two_variables", "line": "peak"})["asked"]
    assert (asked["heading"], asked["working"]) == (frame["heading"], frame["phases"][3]["working"])
    assert asked["address"] == "./?step=4&phase=peak"
    assert Tab("smo", **tab.query).shown["asked"] == asked
    tab.edit("zoom_out")
    assert tab.go_to("lab")["place"] == {"step": 4, "phase": "peak"}
    assert tab.session.history() == before


def test_editing_the_points_ends_the_question():
    tab = Tab()
    tab.step_to(2)
    shown = tab.edit("open", page="smo", query={"part": "bias", "line": "cases"})
    assert shown["points"] == tab.rows
    after = tab.edit("add", to=[0, 0, 1])
    assert (after["asked"], after["points"]) == (None, [*shown["points"], [0, 0, 1]])


@pytest.mark.parametrize("value", [None, "x", [1], [1, "a"], {"a": 1}, 1e300, -5, True])
def test_a_control_ignores_what_it_cannot_use(value):
    tab = Tab("smo", part="two_variables")
    for name in ("steps", "i", "j", "delta"):
        assert tab.edit("set", name=name, value=value)["status"] == "ready"


def test_values_get_digits_until_they_add_up_and_a_false_equation_is_caught():
    true = Sides("margin.width", [2 / 3 + 1, 5 / 6, 5 / 6, 5 / 3], is_identity=True)
    assert true.verdicts == [True, True]
    assert Sides("margin.width", [1.0, 0.4, 0.4, 0.8], is_identity=True).verdicts == [False, True]
    # At three decimals these would read 0.124 = 1.124 − 1.001.
    W, first, second = map(float, Sides("dual", [0.1237, 1.1243, 1.0006], True).texts())
    assert pytest.approx(first - second, abs=1e-12) == W
