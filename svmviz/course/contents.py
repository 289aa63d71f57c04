"""The lessons, in order."""

from functools import cache
from importlib import import_module
from itertools import pairwise

from svmviz.content import text
from svmviz.course.lesson import Lesson

NAMES = (
    "margin",
    "lagrangian",
    "kkt",
    "soft_margin",
    "kernels",
    "smo",
    "regression",
    "family",
    "practice",
)
START = "start"  # the front page, which is made as a lesson is
LESSON_PAGES = (START, *NAMES)
CHECK, SUMMARY = "check", "summary"  # the names of every lesson's last two parts


@cache
def lesson(name: str) -> Lesson:
    """Imported on demand, so that the Lab starts without them."""
    found: Lesson = import_module(f"svmviz.course.{name}").LESSON
    return found


def following(name: str) -> str | None:
    return dict(pairwise(NAMES)).get(name)


def numbered(name: str, language: str) -> str:
    title = text(f"page.{name}", language)
    return text("page.numbered", language, number=NAMES.index(name) + 1, name=title)
