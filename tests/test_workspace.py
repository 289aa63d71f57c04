"""Editing, undo, and the conversation with the player."""

import math
import threading

import orjson
import pytest

from svmviz.content import catalogue
from svmviz.model.presets import PRESETS
from svmviz.model.scene import MOST_POINTS, Points
from svmviz.session import lab_link
from svmviz.session.desk import Desk
from svmviz.session.lab_link import LabLink

TEXTBOOK = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
XOR = [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]]


class FakePlayer:
    def __init__(self):
        self.desk = Desk("textbook")
        self.workspace, self.link, self.edits = self.desk.current, LabLink(self.desk), []

    def edit(self, kind, **details):
        self.edits.append({"kind": kind, "seq": len(self.edits) + 1, **details})
        return self.link.receive({"edits": self.edits})  # earlier edits come again every time

    def ask(self, **request):
        while (reply := orjson.loads(self.link.reply(request)))["busy"]:
            pass
        return reply

    @property
    def rows(self):
        return self.workspace.data.points.rows.tolist()


@pytest.fixture
def player():
    return FakePlayer()


def test_clicks_that_arrive_together_are_undone_one_at_a_time(player):
    player.edits = [{"kind": "add", "seq": k + 1, "to": [k, 0, 1]} for k in range(5)]
    player.edit("undo")
    assert player.rows == TEXTBOOK + [[k, 0, 1] for k in range(4)]
    player.edit("redo")
    assert len(player.rows) == 8
    assert player.ask()["ack"] == 7


def test_a_drag_is_one_undo(player):
    player.edit("change", index=0, to=[3, 4, 1], **{"from": [3, 3, 1]})
    player.edit("change", index=0, to=[3, 5, 1], continues=True, **{"from": [3, 4, 1]})
    assert player.rows[0] == [3, 5, 1]
    player.edit("undo")
    assert player.rows == TEXTBOOK
    assert not player.workspace.can_undo


def test_an_edit_finds_its_point_after_an_undo_has_renumbered_it(player):
    player.edit("remove", index=0, **{"from": [3, 3, 1]})
    player.edit("undo")
    player.edit("remove", index=0, **{"from": [4, 3, 1]})
    assert player.rows == [[3, 3, 1], [1, 1, -1]]


def test_undoing_a_preset_brings_back_the_points_and_their_model(player):
    player.workspace.configure(C=7, rule="platt")
    player.edit("add", to=[0, 0, -1])
    before = player.workspace.scene
    player.workspace.load_preset("moons")
    assert (player.workspace.settings.kernel, player.workspace.settings.rule) == ("rbf", "platt")
    player.edit("undo")
    assert player.workspace.scene == before


def test_the_view_stays_for_a_point_in_sight_and_grows_for_one_beyond(player):
    view = player.workspace.data.view
    player.edit("add", to=[2, 2, 1])
    assert player.workspace.data.view == view
    player.edit("add", to=[50, 2, 1])
    assert player.workspace.data.view.x + player.workspace.data.view.half_width >= 50


def test_a_refused_edit_changes_nothing_and_is_not_tried_again(player):
    player.workspace.load_points(Points([[0, 0, 1]] * MOST_POINTS))
    assert "20,000" in str(player.edit("add", to=[1, 1, 1])[0])
    assert player.edit("fit") == []
    assert len(player.rows) == MOST_POINTS


def test_python_sends_only_what_the_player_lacks(player):
    first = player.ask()
    assert first.keys() >= {"kit", "stage"}
    assert list(first["frames"]) == ["2"]
    later = player.ask(kit="en classification", rev=first["rev"], frames=[1, 0])
    assert not later.keys() & {"kit", "stage"}
    assert list(later["frames"]) == ["1", "0"]


TROUBLES = {
    "no_points": ([], {}, "no-points"),
    "no_margin": (XOR, {"C": math.inf}, "no-margin"),
    "same_point": ([[0, 0, 1], [0, 0, -1]], {"C": math.inf}, "no-margin"),
    "unbounded": ([[1, 0, 1], [2, 0, -1]], {"C": math.inf, "kernel": "sigmoid"}, "no-margin"),
    "step_limit": (XOR, {"C": 1e4, "max_steps": 200}, "step-limit"),
    "gave_up": (PRESETS["moons"].points().rows, {"rule": "simplified", "kernel": "rbf"}, "stopped"),
    "not_psd": (TEXTBOOK, {"kernel": "sigmoid", "gamma": 0.05, "C": 100}, "stationary"),
    "flat": (XOR, {}, "optimal"),
    "one_sided": (TEXTBOOK, {"C": 0.01}, "optimal"),
    "overflow": (
        [[1000, 0, 1], [0, 1000, -1]],
        {"kernel": "poly", "gamma": 1, "degree": 60},
        "error",
    ),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_each_trouble_has_a_sentence_and_a_way_forward(player, trouble):
    rows, settings, status = TROUBLES[trouble]
    player.workspace.load_points(Points(rows))
    player.workspace.configure(**settings)
    stage = player.ask()["stage"]
    key, values = stage["notice"]["sentence"]
    assert (stage["status"], key.split(".")[1]) == (status, trouble)
    assert all(f"{{{name}}}" in catalogue()[key] for name in values)
    assert Points(stage["points"]) == Points(rows)

    player.edit("remedy", name=next(iter(stage["notice"]["remedies"])))
    assert player.ask()["stage"].get("notice", {}).get("sentence", [None])[0] != key


def test_a_long_run_reports_progress_and_gives_way_to_the_next_edit(player, monkeypatch):
    monkeypatch.setattr(lab_link, "PATIENCE", 0)
    player.workspace.load_points(Points(XOR))
    player.workspace.configure(C=1e10, max_steps=10**7)
    while (reply := orjson.loads(player.link.reply({})))["busy"][1].get("steps", "0") == "0":
        pass
    assert (reply["stage"]["status"], reply["stage"]["points"]) == ("solving", XOR)
    (solver,) = (thread for thread in threading.enumerate() if thread.name == "svmviz-solver")

    player.edit("undo")
    assert player.ask()["stage"]["status"] == "optimal"
    solver.join(30)
    assert not solver.is_alive()
