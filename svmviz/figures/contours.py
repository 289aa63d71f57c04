"""The boundary, the margins and the band between them, traced from f on a grid."""

import math

import contourpy
import numpy as np
import shapely

from svmviz.core.jit import Floats
from svmviz.core.kernels import RBF, Exponential, Kernel, Linear
from svmviz.figures.view import View

CELLS = 56  # across the view
MOST_CELLS = 200
GAP = np.full((1, 2), np.nan)


def cells_for(kernel: Kernel, view: View) -> int:
    if isinstance(kernel, Linear):
        return 1  # f is a plane, which interpolation gets exactly
    # Several cells must fit across each bump. Scaling turns the exponential into such bumps.
    if isinstance(kernel, RBF | Exponential):
        return int(np.clip(10 * view.size * math.sqrt(kernel.gamma), CELLS, MOST_CELLS))
    return max([CELLS, *(cells_for(part, view) for part in kernel.parts)])


def _axis(half: float, half_covered: float, cell: float) -> Floats:
    """Fine within the view, where the points are, and coarser in the rest of its cover."""
    inner = np.linspace(-half, half, math.ceil(2 * half / cell) + 1)
    beyond = 1.02 * half_covered - half
    outer = half + beyond * np.linspace(0, 1, math.ceil(beyond / cell / 2.5) + 1)[1:] ** 1.4
    return np.concatenate([-outer[::-1], inner, outer])


class Grid:
    def __init__(self, kernel: Kernel, view: View) -> None:
        cell, cover = view.size / cells_for(kernel, view), view.cover
        self._x = view.x + _axis(view.half_width, cover.half_width, cell)
        self._y = view.y + _axis(view.half_height, cover.half_height, cell)
        self._tolerance = view.size / 1500  # about a third of a pixel
        self.points = np.stack(np.meshgrid(self._x, self._y), axis=-1).reshape(-1, 2)

    def contours(self, f: Floats) -> "Contours":
        z = f.reshape(len(self._y), len(self._x))
        generator = contourpy.contour_generator(
            self._x, self._y, z, line_type="Separate", fill_type="OuterOffset"
        )
        return Contours(generator, self._tolerance)


class Contours:
    def __init__(self, generator: contourpy.ContourGenerator, tolerance: float) -> None:
        self._generator, self._tolerance = generator, tolerance

    def level(self, value: float) -> list[Floats]:
        """The curves on which f has this value."""
        return [self._simplified(np.asarray(curve)) for curve in self._generator.lines(value)]

    def between(self, low: float, high: float) -> list[Floats]:
        """The outlines of the region where f is in this range. Holes wind the other way."""
        polygons, offsets = self._generator.filled(low, high)[:2]
        return [
            self._simplified(ring)
            for polygon, starts in zip(polygons, offsets, strict=True)
            for ring in np.split(np.asarray(polygon), np.asarray(starts)[1:-1])
        ]

    def _simplified(self, curve: Floats) -> Floats:
        line = shapely.simplify(
            shapely.linestrings(curve), self._tolerance, preserve_topology=False
        )
        return shapely.get_coordinates(line)


def joined(curves: list[Floats]) -> Floats:
    """One array of points, with a gap between the curves."""
    return np.vstack([part for curve in curves for part in (GAP, curve)] or [GAP])[1:]


def nearest_on(curves: list[Floats], points: Floats) -> Floats:
    """For each point, the closest point of any of the curves."""
    target = shapely.MultiLineString([shapely.LineString(curve) for curve in curves])
    return shapely.get_coordinates(shapely.shortest_line(shapely.points(points), target))[1::2]
