"""Plane geometry that owes nothing to the solver, so that lessons can check its answers."""

import shapely

from svmviz.core.jit import Floats
from svmviz.model.scene import Points


def foot(x: Floats, p: Floats, q: Floats) -> Floats:
    """The point of the line through p and q that is closest to x, found without w."""
    along = q - p
    return p + along * float((x - p) @ along / (along @ along))


def convex_hull(X: Floats) -> shapely.Geometry:
    return shapely.convex_hull(shapely.MultiPoint(X))


def closest_pair(points: Points) -> Floats:
    """A place in the hull of class +1 and one in that of class −1, found without the solver."""
    both = (convex_hull(points.X[points.y == label]) for label in (1, -1))
    return shapely.get_coordinates(shapely.shortest_line(*both))
