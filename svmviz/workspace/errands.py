"""Scenes that a lesson, or the gallery, sends the learner to look at in the Lab."""

from svmviz.data.stored import Stored
from svmviz.lessons.course import NAMES, lesson
from svmviz.practice.gallery import CASES, case

ERRANDS = (*NAMES, *CASES)


def errand(name: str) -> Stored:
    return case(name) if name in CASES else Stored(lesson(name).lab_scene)


def parameter_of(name: str) -> str:
    """In the Lab's address."""
    return "case" if name in CASES else "lesson"
