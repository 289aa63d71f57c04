"""The model on the plane, whichever the task."""

import math

import numpy as np

from svmviz.core.problem import Problem, Regression
from svmviz.core.replay import Moment
from svmviz.figures import plane
from svmviz.figures.contours import Grid
from svmviz.figures.theme import Traces
from svmviz.figures.tube import TubeDrawing
from svmviz.figures.view import View
from svmviz.model.scene import Scale


class MarginDrawing:
    def __init__(self, problem: Problem, view: View, largest_alpha: float) -> None:
        self._grid, self._view, self._top = Grid(problem.kernel, view), view, largest_alpha
        self.probes = self._grid.points

    def model(self, moment: Moment) -> Traces:
        return plane.model(moment, self._grid, self._view, self._top)


def drawing_of(problem: Problem, view: View, largest_alpha: float) -> MarginDrawing | TubeDrawing:
    """Its `model` draws any moment of a replay that was given its `probes`."""
    if isinstance(problem, Regression):
        return TubeDrawing(problem, view, largest_alpha)
    return MarginDrawing(problem, view, largest_alpha)


def in_user_units(traces: Traces, scale: Scale | None, view: View) -> Traces:
    """Moves the plane's traces back from where the solver sees them, as `view` is."""
    if scale is None:
        return traces
    moved = {name: dict(trace) for name, trace in traces.items() if name.startswith("plane.")}
    halves = view.half_width, view.half_height
    for axis, half, mean, deviation in zip("xy", halves, scale.mean, scale.deviation, strict=False):
        decimals = math.ceil(-math.log10(half * deviation / 5000))  # well within a pixel
        for trace in moved.values():
            if axis in trace:
                trace[axis] = (mean + deviation * np.asarray(trace[axis])).round(decimals)
    return traces | moved
