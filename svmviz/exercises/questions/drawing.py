"""The parts of a diagram of points and lines."""

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import Literal

from svmviz.exercises.questions.diagram import Curve, Diagram, Dot
from svmviz.exercises.questions.exactly import Point, Rational, Vector

Window = tuple[tuple[int, int], tuple[int, int]]  # across, and up


def window_around(places: Iterable[Sequence[Rational | float]]) -> Window:
    """With a unit to spare on every side. Anything after a place's two coordinates is ignored."""
    across, up = (
        (math.floor(min(axis)) - 1, math.ceil(max(axis)) + 1)
        for axis in zip(*(place[:2] for place in places), strict=True)
    )
    return across, up


def dots(points: Sequence[Point], ringed: Collection[int] = ()) -> tuple[Dot, ...]:
    """Numbered from 1, as `ringed` is."""
    return tuple(Dot((x1, x2), y, str(t), t in ringed) for t, (x1, x2, y) in enumerate(points, 1))


def straight_line(
    window: Window,
    w: Vector,
    b: Rational,
    level: Rational = 0,
    style: Literal["solid", "dashed", "dotted"] = "solid",
) -> tuple[Curve, ...]:
    """w·x + b = level, cut to the window. Empty if it misses the window."""
    (left, right), (low, high) = window
    rest = Fraction(level - b)
    crossings: list[tuple[Rational, Rational]] = []
    if w[1]:
        crossings += [(x1, (rest - w[0] * x1) / w[1]) for x1 in (left, right)]
    if w[0]:
        crossings += [((rest - w[1] * x2) / w[0], x2) for x2 in (low, high)]
    ends = sorted({(x1, x2) for x1, x2 in crossings if left <= x1 <= right and low <= x2 <= high})
    places = tuple((float(x1), float(x2)) for x1, x2 in ends)
    return (Curve(places, style),) if len(places) == 2 else ()


def margin_lines(window: Window, w: Vector, b: Rational) -> tuple[Curve, ...]:
    """The boundary, and the margin's edges dashed."""
    edges = (straight_line(window, w, b, level, "dashed") for level in (-1, 1))
    return sum(edges, straight_line(window, w, b))


def plot(
    points: Sequence[Point],
    line: tuple[Vector, Rational] | None = None,
    ringed: Collection[int] = (),
    window: Window | None = None,
) -> Diagram:
    """Numbered points, with the margin of the line w, b if there is one."""
    window = window or window_around(points)
    return Diagram(*window, dots(points, ringed), margin_lines(window, *line) if line else ())
