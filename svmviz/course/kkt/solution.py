"""The best line and its multipliers, as each part of this lesson reads them."""

import numpy as np

from svmviz.core.jit import Floats, Ints
from svmviz.course.board import TOL, Board
from svmviz.course.geometry import closest_pair
from svmviz.course.hard_margin import rooms
from svmviz.explain.lines import Table
from svmviz.explain.numbers import at_place, place_for
from svmviz.model.scene import Points

MOST_ROWS = 12


class HardOptimum:
    def __init__(self, board: Board, points: Points | None = None) -> None:
        self.points = board.points if points is None else points
        self.run = board.solve(self.points, C=np.inf)
        self.alpha, self.support = self.run.alpha, self.run.support
        self.w, self.b = self.run.problem.w(self.alpha), self.run.b
        self.g = rooms(self.points, self.w, self.b)
        self.cost, self.width = float(self.w @ self.w) / 2, 2 / float(np.linalg.norm(self.w))


def w_from_hulls(points: Points) -> Floats:
    """The best w by geometry alone, as a check on Σ αₜyₜxₜ."""
    positive, negative = closest_pair(points)
    difference = positive - negative
    return np.asarray(2 * difference / (difference @ difference))


def table(board: Board, listed: Ints, index: str, **columns: Floats) -> Table:
    """A row for each listed point. `index` and the keywords name the headings."""
    cells = [[str(t + 1) for t in listed], *(_written(each[listed]) for each in columns.values())]
    headings = [board.say(f"column.{name}") for name in (index, *columns)]
    return Table(headings, [list(row) for row in zip(*cells, strict=True)])


def _written(values: Floats) -> list[str]:
    """To the same decimals. A column of nothing but the solver's residue reads as zeros."""
    largest = float(np.abs(values).max())
    place = max(min(place_for(largest, 4), -3), -12) if largest > 10 * TOL else 0
    return [at_place(value, place) for value in values]
