"""Scenes that a lesson, or the gallery, sends the learner to look at in the Lab."""

from svmviz.course.contents import NAMES, lesson
from svmviz.exercises.gallery import CASES, case
from svmviz.io.scene_file import SavedScene

ERRANDS = (*NAMES, *CASES)


def errand(name: str) -> SavedScene:
    return case(name) if name in CASES else SavedScene(lesson(name).lab_scene)


def parameter_of(name: str) -> str:
    """In the Lab's address."""
    return "case" if name in CASES else "lesson"
