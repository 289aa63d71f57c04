"""What a lesson is made of. docs/lessons.md explains how to write one."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from svmviz.course.board import Board, Unsuitable
from svmviz.errors import InputError
from svmviz.model.scene import Points, Scene

# α goes as 1/width², and beyond these limits the few decimals that a lesson shows would hide it.
NARROWEST, WIDEST, FARTHEST = 0.05, 100, 1000


@dataclass(frozen=True)
class Part:
    """One screen of a lesson. It is named after its function, as is its section of the prose."""

    show: Callable[[Board], None]
    points: Points = field(default_factory=Points)  # a set that fits it, if it uses points
    is_shared: bool = False  # whether it works on the learner's points, or on that set alone
    most_points: int = 200

    @property
    def name(self) -> str:
        return self.show.__name__

    @property
    def uses_points(self) -> bool:
        return len(self.points) > 0

    def play(self, board: Board) -> Unsuitable | None:
        """Fill the board. If the points do not suit, it keeps only its controls."""
        try:
            self._check(board)
            self.show(board)
        except Unsuitable as reason:
            board.wipe()
            return reason
        except InputError:  # the only one that checked points can raise
            board.wipe()
            return Unsuitable("overflow")
        return None

    def _check(self, board: Board) -> None:
        if not self.uses_points:
            return
        if len(board.y) == 0:
            raise Unsuitable("none")
        if board.y.min() == board.y.max() and not board.is_regression:
            raise Unsuitable("one_class")
        if len(board.y) > self.most_points:
            raise Unsuitable("too_many", count=f"{len(board.y):,}", most=self.most_points)
        width = float(np.ptp(board.X, axis=0).max())
        if width > WIDEST or 0 < width < NARROWEST or np.abs(board.X).max() > FARTHEST:
            raise Unsuitable("scale", widest=WIDEST, narrowest=NARROWEST, farthest=FARTHEST)


def on_your_points(show: Callable[[Board], None], fitting: Points, most: int = 200) -> Part:
    return Part(show, fitting, is_shared=True, most_points=most)


def on_an_example(show: Callable[[Board], None], points: Points, most: int = 30) -> Part:
    """The learner can still edit them, and their own points are left alone."""
    return Part(show, points, most_points=most)


@dataclass(frozen=True)
class Lesson:
    name: str
    parts: list[Part]
    lab_scene: Scene  # what its closing link opens in the Lab

    @property
    def task(self) -> str:
        return self.lab_scene.settings.task
