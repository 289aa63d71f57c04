"""Fifty minutes on solving the dual, for a class that has already derived it."""

from dataclasses import replace

from svmviz.course.lectures.writing import on_preset, worded_lecture
from svmviz.exercises.gallery import case
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop
from svmviz.io.scene_file import Phase, SavedScene


def _part(name: str, last_line: str | None = None) -> LessonStop:
    return LessonStop(lesson="smo", part=name, last_line=last_line)


def _in_fractions(case_name: str, phase: Phase | None = None) -> SavedScene:
    """An edge case, at the step where it happens."""
    saved = case(case_name)
    return replace(saved, scene=replace(saved.scene, in_fractions=True), phase=phase)


def lecture(language: str) -> Lecture:
    # How a pair is chosen comes later in the lecture, so this step opens on its errors.
    clipped = _in_fractions("clipped_at_H", "errors")
    stops: dict[str, Stop] = {
        "alone": _part("alone", "working_set"),
        "two_variables": _part("two_variables", "peak"),
        "box": _part("box", "follow"),
        "check": _part("check", "clipped"),
        "bias": _part("bias", "cases"),
        "one_step": LabStop(saved=clipped, click="phase", last_step=clipped.step),
        "no_peak": LabStop(saved=_in_fractions("eta_zero", "clip")),
        "stopping": _part("stopping", "final_b"),
        "rules": _part("rules", "second_order"),
        "last_steps": LabStop(saved=replace(clipped, phase=None), click="step", last_step=5),
        "convergence": _part("convergence", "count"),
        "whole_run": LabStop(saved=on_preset("moons", step=0), click="play"),
        "summary": _part("summary"),
    }
    return worded_lecture("smo", language, stops)
