"""Fifty minutes from the margin to kernels, for a class that has not met the SVM."""

import math

from svmviz.course import samples
from svmviz.course.hard_margin import weighted_sum
from svmviz.course.lagrangian.derivation import shared_equally
from svmviz.course.lectures.writing import on_preset, worded_lecture
from svmviz.course.soft_margin import NARROW
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop, Value
from svmviz.io.scene_file import SavedScene
from svmviz.model.display import Display
from svmviz.model.scene import Scene
from svmviz.model.settings import Settings
from svmviz.model.variants import Comparison, Sweep


def _part(lesson: str, part: str, last_line: str, **values: Value) -> LessonStop:
    return LessonStop(lesson=lesson, part=part, last_line=last_line, values=values)


def _stationary(total: float) -> dict[str, Value]:
    """The controls at which both conditions hold, so that no slide says "not yet" of its result."""
    alpha = shared_equally(samples.SEPARABLE.y, total, total)
    w = weighted_sum(samples.SEPARABLE, alpha)
    return {"positive_total": total, "negative_total": total, "w": w.tolist()}


def lecture(language: str) -> Lecture:
    linear = Settings("linear", C=1)
    sweep = Display("sweep", sweep=Sweep("C", 0.03, 30))
    gammas = Display("compare", compare=Comparison("gamma", (0.02, 1, 20)))
    stops: dict[str, Stop] = {
        "problem": _part("margin", "problem", "features"),
        "many_lines": _part("margin", "many_lines", "widest", perceptrons=True),
        "primal": _part("margin", "primal", "primal"),
        # A w long enough to meet every constraint, as the fourth line supposes.
        "multipliers": _part("lagrangian", "multipliers", "min_max", length=3.0),
        "stationarity": _part("lagrangian", "stationarity", "balance", **_stationary(0.2)),
        "dual": _part("lagrangian", "substitution", "dual"),
        "slackness": _part("kkt", "slackness", "slackness"),
        "support": _part("kkt", "each_point", "support"),
        # The working is left out, since it speaks of SMO, which this class has not met.
        "three_points": LabStop(saved=on_preset("textbook", C=math.inf), showing="figures"),
        "check": _part("kkt", "check", "multiplier"),
        "slack": _part("soft_margin", "slack", "primal"),
        "box": LabStop(saved=SavedScene(Scene(samples.OVERLAPPING, linear))),
        "sweep": LabStop(saved=SavedScene(Scene(NARROW, linear), 0, display=sweep), click="play"),
        "lift": _part("kernels", "lift", "lift"),
        "feature_space": _part("kernels", "feature_space", "decision"),
        "trick": _part("kernels", "trick", "short_way"),
        "gamma": LabStop(saved=on_preset("moons", display=gammas)),
        "summary": LabStop(saved=on_preset("moons", gamma=1)),
    }
    return worded_lecture("derivation", language, stops)
