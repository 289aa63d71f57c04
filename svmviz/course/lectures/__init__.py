"""The lectures that come with svmviz. Their titles and notes are in `content`."""

from functools import cache
from importlib import import_module

from svmviz.io.lecture import Lecture

SHIPPED = ("derivation", "smo")


@cache
def shipped(name: str, language: str) -> Lecture:
    found: Lecture = import_module(f"svmviz.course.lectures.{name}").lecture(language)
    return found
