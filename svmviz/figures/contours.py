"""The boundary, the margins and the band between them, traced from f on a grid."""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import cast

import contourpy
import numpy as np
from contourpy import FillType, LineType, ZInterp

from svmviz.core.jit import Floats, Ints
from svmviz.core.kernels import RBF, Exponential, Kernel, Linear
from svmviz.core.probes import Mesh
from svmviz.figures.polylines import GAP, joined, thinned_together
from svmviz.figures.view import View

CELLS = 56  # across the view
MOST_CELLS = 200
MOST_CELLS_IF_SMALL = 110  # on a plane that shares the screen, where each is then 3 px wide

Span = tuple[float, float]  # of f
ABOVE_ZERO = 0.0, math.inf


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


@lru_cache(maxsize=8)  # the view stays put while points are edited
def _mesh(view: View, cells: int) -> Mesh:
    cell, cover = view.size / cells, view.cover
    return Mesh(
        view.x + _axis(view.half_width, cover.half_width, cell),
        view.y + _axis(view.half_height, cover.half_height, cell),
    )


class Grid:
    def __init__(
        self, kernel: Kernel, view: View, most_cells: int = MOST_CELLS, fewest: int = 1
    ) -> None:
        cells = min(max(cells_for(kernel, view), fewest), most_cells)
        self.mesh = _mesh(view, cells)
        self._x, self._y = self.mesh.coordinates
        self._tolerance = view.size / 1500  # about a third of a pixel

    @property
    def outline(self) -> Floats:
        corners = [0, 0, -1, -1], [0, -1, -1, 0]
        return np.column_stack([self._x[corners], self._y[corners]])

    def level(self, f: Floats, value: float) -> Floats:
        return self.shapes(f, {"level": value})["level"]

    def shapes(self, f: Floats, wanted: Mapping[str, float | Span]) -> dict[str, Floats]:
        """The curves on which f has a value, or the outlines of the region where it is in a span.

        Curves have gaps between them, and holes wind the other way.
        """
        z = f.reshape(self._x.shape)
        # `contour_generator` would take longer over its masked array than the tracing takes.
        tracer = contourpy.SerialContourGenerator(
            self._x, self._y, z, ~np.isfinite(z), corner_mask=True,
            line_type=LineType.ChunkCombinedNan, fill_type=FillType.ChunkCombinedOffset,
            quad_as_tri=False, z_interp=ZInterp.Linear,
        )  # fmt: skip
        traced = [
            _outlines(tracer, each) if isinstance(each, tuple) else _curves(tracer, each)
            for each in wanted.values()
        ]
        return dict(zip(wanted, thinned_together(traced, self._tolerance), strict=True))


def _curves(tracer: contourpy.ContourGenerator, value: float) -> Floats:
    ((points,),) = cast(tuple[list[Floats | None]], tracer.lines(value))
    return GAP[:0] if points is None else points


def _outlines(tracer: contourpy.ContourGenerator, span: Span) -> Floats:
    (points,), (offsets,) = cast(tuple[list[Floats | None], list[Ints]], tracer.filled(*span))
    if points is None:
        return GAP[:0]
    return joined([points[start:end] for start, end in pairwise(offsets.tolist())])
