"""Lesson 3: the KKT conditions, and why only the support vectors matter."""

import numpy as np

from svmviz.lessons import samples
from svmviz.lessons.board import Board
from svmviz.lessons.kkt.conditions import conditions, each_point, slackness
from svmviz.lessons.kkt.support import delete, recover
from svmviz.lessons.kkt.traps import traps
from svmviz.lessons.lesson import Lesson, Part, on_your_points
from svmviz.scene import Scene
from svmviz.settings import Settings


def check(board: Board) -> None:
    board.plane(run=board.solve(C=np.inf), numbers=len(board.y) <= 20)


LESSON = Lesson(
    "kkt",
    [
        *(
            on_your_points(part, samples.SEPARABLE)
            for part in (slackness, each_point, conditions, delete, recover)
        ),
        Part(traps),
        on_your_points(check, samples.SEPARABLE),
    ],
    lab_scene=Scene(samples.SEPARABLE, Settings("linear", C=np.inf)),
)
