"""Fifty minutes on solving the dual, for a class that has already derived it."""

from svmviz.course.lectures.writing import on_preset, worded_lecture
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import Points, Scene
from svmviz.model.settings import Settings

# The notes quote the numbers of these two runs.
FOUR_POINTS = Scene(
    Points([(1, 0, 1), (2, 2, 1), (1, 3, -1), (3, 3, -1)]), Settings("linear"), in_fractions=True
)
TWO_IN_ONE_PLACE = Scene(
    Points([(1, 1, 1), (3, 2, 1), (1, 1, -1), (-1, 0, -1)]), Settings("linear"), in_fractions=True
)


def _part(name: str, last_line: str | None = None) -> LessonStop:
    return LessonStop(lesson="smo", part=name, last_line=last_line)


def lecture(language: str) -> Lecture:
    stops: dict[str, Stop] = {
        "alone": _part("alone", "working_set"),
        "two_variables": _part("two_variables", "peak"),
        "box": _part("box", "follow"),
        "check": _part("check", "clipped"),
        "bias": _part("bias", "cases"),
        # How a pair is chosen comes later, so this step opens on its errors.
        "one_step": LabStop(saved=SavedScene(FOUR_POINTS, 3, "errors"), click="phase", last_step=3),
        "no_peak": LabStop(saved=SavedScene(TWO_IN_ONE_PLACE, 1, "peak")),
        "stopping": _part("stopping", "final_b"),
        "rules": _part("rules", "second_order"),
        "last_steps": LabStop(saved=SavedScene(FOUR_POINTS, 3), click="step", last_step=5),
        "convergence": _part("convergence", "count"),
        "whole_run": LabStop(saved=on_preset("moons", step=0), click="play"),
        "summary": _part("summary"),
    }
    return worded_lecture("smo", language, stops)
