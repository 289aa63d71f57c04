"""The scenes that a lesson, or the gallery of edge cases, lends to the Lab."""

from svmviz.course.contents import NAMES, lesson
from svmviz.exercises.gallery import CASES, case
from svmviz.io.scene_file import SavedScene

EXAMPLES = (*NAMES, *CASES)
FROM_PROBLEM = "problem."  # and its lesson's name, for the scene of a problem on Check


def example(name: str) -> SavedScene:
    return case(name) if name in CASES else SavedScene(lesson(name).lab_scene)


def parameter_of(name: str) -> str:
    """In the Lab's address."""
    return "case" if name in CASES else "lesson"
