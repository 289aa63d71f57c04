"""Separable points whose hard margin can be found by eye, and whose α is unique."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Annotated, NamedTuple, cast

import msgspec

from svmviz.exercises.questions.diagram import Diagram
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.drawing import plot
from svmviz.exercises.questions.exactly import (
    Point,
    Rational,
    Vector,
    are_apart,
    are_small,
    functional_margin,
    numbers_in,
    optimum,
    require,
)
from svmviz.exercises.questions.question import Answers

FARTHEST = 9  # any more, and a plot's grid is too fine to read
SIDE = 7  # places along each side of the square that points are drawn from
NORMALS = [(1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)] * 2 + [(1, 0), (0, 1)]
NARROWEST, WIDEST = 1.3, 4.5
CLEARANCE = 0.6  # between an edge and a point that is not on it

Place = tuple[int, int]
SeparablePoints = Annotated[tuple[Point, ...], msgspec.Meta(min_length=4, max_length=8)]


def fit_a_plot(places: Sequence[Sequence[int]]) -> bool:
    return all(abs(x) <= FARTHEST for place in places for x in place[:2])


def support_in(answers: Answers, points: Sequence[Point]) -> list[int]:
    """The points named in the blank `support`, in order. They may be a student's."""
    support = answers["support"]
    if not (isinstance(support, frozenset) and support and support <= {*range(1, len(points) + 1)}):
        raise ValueError(support)
    return sorted(support)


def w_in(answers: Answers) -> Vector:
    if not any(w := numbers_in(answers, "w1", "w2")):
        raise ValueError("w = 0 gives no line")
    return w


class HardMargin(NamedTuple):
    points: Sequence[Point]
    w: Vector
    b: Rational
    alpha: Vector
    support: frozenset[int]  # counted from 1

    @staticmethod
    def of(points: Sequence[Point]) -> "HardMargin":
        """Unfair unless the points on the edges are just the two or three that have α > 0."""
        require(are_apart(points) and fit_a_plot(points))
        alpha, b, w, _ = optimum(points)
        assert w is not None
        support = frozenset(t for t, each in enumerate(alpha, 1) if each)
        on_edges = {t for t, point in enumerate(points, 1) if functional_margin(point, w, b) == 1}
        require(support == on_edges and len(support) <= 3 and are_small([*w, b]))
        return HardMargin(points, w, b, alpha, support)

    @property
    def diagram(self) -> Diagram:
        return plot(self.points, (self.w, self.b), self.support)


def draw_points(dice: Dice, count: int, support_count: int) -> tuple[Point, ...]:
    """The edges come first, then the points on them, then the rest. Each class has two or more."""
    left, low = dice.pick(range(-3, 1)), dice.pick(range(-3, 1))
    places = list(product(range(left, left + SIDE), range(low, low + SIDE)))
    (n1, n2), side, y = dice.pick(NORMALS), dice.pick((-1, 1)), dice.pick((-1, 1))
    length, lone = math.hypot(n1, n2), dice.pick(places)

    def height(place: Place) -> int:
        """Towards the other class, times the normal's length."""
        return side * (n1 * (place[0] - lone[0]) + n2 * (place[1] - lone[1]))

    def along(place: Place) -> int:
        return n1 * (place[1] - lone[1]) - n2 * (place[0] - lone[0])

    def some(among: list[Place], how_many: int = 1) -> list[Place]:
        require(len(among) >= how_many)
        return dice.shuffled(among)[:how_many]

    across = [place for place in places if NARROWEST <= height(place) / length <= WIDEST]
    if support_count == 2:
        facing = some([place for place in across if along(place) == 0])
    else:  # one on either side of the perpendicular, so that both hold the margin
        facing = some([place for place in across if along(place) < 0])
        facing += some([p for p in across if along(p) > 0 and height(p) == height(facing[0])])
    behind = [place for place in places if height(place) <= -CLEARANCE * length]
    beyond = [place for place in places if height(place) >= height(facing[0]) + CLEARANCE * length]
    own_count = dice.pick(range(2, count - 1))
    own = [lone, *some(behind, own_count - 1)]
    others = [*facing, *some(beyond, count - own_count - len(facing))]
    labelled = [(*place, y) for place in own] + [(*place, -y) for place in others]
    return tuple(dice.shuffled(cast(list[Point], labelled)))
