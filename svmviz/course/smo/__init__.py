"""Lesson 6: solving the dual, two multipliers at a time."""

from svmviz.course import samples
from svmviz.course.board import Board
from svmviz.course.lesson import Lesson, Part, on_an_example, on_your_points, working_asked_step
from svmviz.course.smo.box import box
from svmviz.course.smo.derivation import alone, two_variables
from svmviz.course.smo.finishing import bias, safeguards, stopping
from svmviz.course.smo.no_peak import no_peak
from svmviz.course.smo.program import code, recipe, rules
from svmviz.course.smo.situation import EXAMPLE_SETTINGS, POINTS, pair_marks
from svmviz.model.scene import Scene
from svmviz.model.settings import Settings


def check(board: Board) -> None:
    i, j = int(board.y.argmax()), int(board.y.argmin())
    board.plane(*pair_marks(board, i, j))


LESSON = Lesson(
    "smo",
    [
        *(working_asked_step(on_your_points(part, POINTS)) for part in (alone, two_variables)),
        *(working_asked_step(Part(part)) for part in (box, no_peak)),
        *(working_asked_step(on_your_points(part, POINTS)) for part in (bias, stopping, rules)),
        on_an_example(safeguards, POINTS),
        *(working_asked_step(on_your_points(part, POINTS)) for part in (code, recipe)),
        on_an_example(check, samples.TEXTBOOK),
    ],
    lab_scene=Scene(POINTS, Settings(EXAMPLE_SETTINGS.kernel, C=EXAMPLE_SETTINGS.C)),
)
