"""Tracing on the grid, and the objective's curves, against the plain way to do each."""

import contourpy
import numpy as np
import pytest
import shapely

from svmviz.core.kernels import RBF
from svmviz.core.replay import Replay
from svmviz.figures.contours import Grid
from svmviz.figures.objective_path import duals, primals
from svmviz.figures.timescale import TimeScale
from svmviz.figures.view import View


def curves_in(rows):
    parts = np.split(rows, np.flatnonzero(np.isnan(rows[:, 0])))
    return shapely.MultiLineString([part[~np.isnan(part[:, 0])] for part in parts])


def test_shapes_are_contourpys_own_to_a_third_of_a_pixel_even_where_f_overflows():
    grid = Grid(RBF(), view := View())
    x, y = grid.mesh.points.T
    f = np.where(x > 2.5, np.inf, np.sin(2 * x) + np.cos(3 * y))
    shapes = grid.shapes(f, {"low": -1, "none": 5, "high": 0.5, "empty": (7, 8)})
    z = f.reshape(len(set(y)), len(set(x)))
    plain = contourpy.contour_generator(np.unique(x), np.unique(y), z)
    for name, level in (("low", -1), ("high", 0.5)):
        wanted = shapely.MultiLineString(plain.lines(level))
        assert curves_in(shapes[name]).hausdorff_distance(wanted) <= view.size / 1500
    assert shapes["none"].shape == shapes["empty"].shape == (0, 2)


def test_the_objectives_curves_are_those_of_the_replay(shown):
    run, steps = shown.run, TimeScale(len(shown.run.steps)).spread(20)
    moments = [*map(Replay(run).at, steps.tolist())]
    assert duals(run, steps).tolist() == [moment.dual for moment in moments]
    assert primals(run, steps) == pytest.approx([moment.primal for moment in moments], rel=1e-7)
