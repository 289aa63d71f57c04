"""Plane geometry that owes nothing to the solver, so that lessons can check its answers."""

import numpy as np

from svmviz.core.jit import Floats
from svmviz.figures.polylines import nearest_on
from svmviz.model.scene import Points


def foot(x: Floats, p: Floats, q: Floats) -> Floats:
    """The point of the line through p and q that is closest to x, found without w."""
    along = q - p
    return p + along * float((x - p) @ along / (along @ along))


def convex_hull(X: Floats) -> Floats:
    """Its corners, anticlockwise and with the first again at the end. Andrew's monotone chain."""

    def lower_side(ordered: list[list[float]]) -> list[list[float]]:
        side: list[list[float]] = []
        for x, y in ordered:
            while len(side) > 1:
                (px, py), (qx, qy) = side[-2:]
                if (qx - px) * (y - py) > (qy - py) * (x - px):  # a turn to the left
                    break
                side.pop()
            side.append([x, y])
        return side

    ordered = sorted(X.tolist())
    lower, upper = lower_side(ordered), lower_side(ordered[::-1])
    return np.array(lower + (upper[1:] or upper))


def nearest_in_hull(hull: Floats, Z: Floats) -> Floats:
    """For each row of Z, the closest place in the hull. That is the row itself, if it is inside."""
    is_inside = _leftness(hull, Z).min(axis=1) > 0
    return np.where(is_inside[:, None], Z, nearest_on(hull, Z))


def closest_pair(points: Points) -> Floats:
    """A place in the hull of class +1 and one in that of class −1, found without the solver."""
    plus, minus = (convex_hull(points.X[points.y == label]) for label in (1, -1))
    # Unless two edges cross, one place of a closest pair is a corner.
    from_plus = np.vstack([plus, _crossings(plus, minus), nearest_in_hull(plus, minus)])
    from_minus = nearest_in_hull(minus, from_plus)
    best = np.linalg.norm(from_plus - from_minus, axis=1).argmin()
    return np.array([from_plus[best], from_minus[best]])


def _leftness(hull: Floats, Z: Floats) -> Floats:
    """For each row of Z and each edge, positive if the row lies to the left of the edge."""
    along, towards = np.diff(hull, axis=0), Z[:, None] - hull[:-1]
    return np.asarray(along[:, 0] * towards[..., 1] - along[:, 1] * towards[..., 0])


def _crossings(hull: Floats, other: Floats) -> Floats:
    """Where the edges of `hull` cross the lines through the edges of `other`."""
    left = _leftness(other, hull)
    edge, line = np.nonzero(np.sign(left[:-1]) * np.sign(left[1:]) < 0)
    share = left[edge, line] / (left[edge, line] - left[edge + 1, line])
    return np.asarray(hull[edge] + share[:, None] * (hull[edge + 1] - hull[edge]))
