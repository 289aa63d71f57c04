"""Whose points a lesson shows, and that the learner's are never lost."""

import orjson
import pytest

from svmviz.course import samples
from svmviz.course.contents import lesson
from svmviz.course.sides import Sides
from svmviz.model.presets import PRESETS
from svmviz.session.desk import Desk
from svmviz.session.editing import Workspace
from svmviz.session.lesson_link import LessonLink


class Learner:
    def __init__(self, name, workspace, part=None):
        desk = Desk()
        desk.workspaces[workspace.task] = workspace
        self.workspace, self.link, self.seq = workspace, LessonLink(desk, lesson(name)), 0
        self.link.open(part)

    def do(self, kind, **details):
        self.seq += 1
        self.link.receive({"edits": [{"kind": kind, "seq": self.seq, **details}]})
        return self.stage

    @property
    def stage(self):
        while (reply := orjson.loads(self.link.reply({"kit": "en classification"})))["busy"]:
            pass
        return reply["stage"]


def test_a_newcomer_gets_a_fitting_set_at_once():
    stage = Learner("margin", Workspace()).stage
    assert (stage["status"], stage["offers"]) == ("ready", [])
    assert stage["points"] == samples.SEPARABLE.rows.tolist()


def test_unsuitable_points_are_kept_and_come_back_with_their_model():
    workspace = Workspace("moons")
    learner, moons = Learner("margin", workspace), workspace.scene
    assert learner.stage["notice"]["sentence"][0] == "unsuitable.not_separable"
    assert learner.stage["values"] == {}
    assert learner.do("remedy", name="fitting_set")["offers"] == ["lent"]
    assert learner.do("add", to=[3, 3, 1])["status"] == "ready"
    assert learner.do("take_back")["offers"] == []
    assert workspace.scene == moons


def test_points_set_aside_outlast_other_samples():
    workspace = Workspace("moons")
    Learner("margin", workspace).do("remedy", name="fitting_set")
    Learner("smo", workspace)
    workspace.lend(lesson("smo").lab_scene.points, lesson("smo").lab_scene.settings)
    workspace.take_back()
    assert workspace.scene == PRESETS["moons"].scene()


def test_edited_points_go_with_the_learner():
    workspace = Workspace()
    mine = Learner("margin", workspace).do("add", to=[3, 3, 1])["points"]
    assert Learner("smo", workspace).stage["points"] == mine
    later = Learner("soft_margin", workspace)
    assert later.stage["offers"] == ["own"]
    assert later.do("remedy", name="fitting_set")["points"] != mine
    assert later.do("take_back")["points"] == mine


def test_a_part_opens_with_its_own_settings_but_the_learners_line():
    learner = Learner("margin", Workspace(), "scale")
    learner.do("set", name="k", value=3)
    learner.do("set", name="p", value=[-2, 1])
    learner.do("part", name="primal")
    stage = learner.do("part", name="scale")
    assert (stage["controls"][1]["value"], stage["plane"]["handles"][0]["at"]) == (1, [-2, 1])


def test_an_example_of_a_parts_own_leaves_the_learners_points_alone():
    workspace = Workspace("moons")
    learner = Learner("smo", workspace, "check")
    assert learner.do("add", to=[0, 0, -1])["offers"] == ["changed_example"]
    assert len(learner.do("remedy", name="start_again")["points"]) == 3
    assert workspace.scene == PRESETS["moons"].scene()


@pytest.mark.parametrize("value", [None, "x", [1], [1, "a"], {"a": 1}, 1e300, -5, True])
def test_a_control_ignores_what_it_cannot_use(value):
    learner = Learner("smo", Workspace(), "two_variables")
    for name in ("steps", "i", "j", "delta"):
        assert learner.do("set", name=name, value=value)["status"] == "ready"


def test_values_get_digits_until_they_add_up_and_a_false_equation_is_caught():
    true = Sides("margin.width", [2 / 3 + 1, 5 / 6, 5 / 6, 5 / 3], is_identity=True)
    assert true.verdicts == [True, True]
    assert Sides("margin.width", [1.0, 0.4, 0.4, 0.8], is_identity=True).verdicts == [False, True]
    # At three decimals these would read 0.124 = 1.124 − 1.001.
    W, first, second = map(float, Sides("dual", [0.1237, 1.1243, 1.0006], True).texts())
    assert pytest.approx(first - second, abs=1e-12) == W
