"""The model on the plane, whichever the task."""

import math

import numpy as np

from svmviz.core.problem import Problem
from svmviz.figures.tasks import ModelDrawing, pictures_of
from svmviz.figures.theme import Traces
from svmviz.figures.view import View
from svmviz.model.scene import Scale


def drawing_of(problem: Problem, view: View, largest_alpha: float) -> ModelDrawing:
    return pictures_of(problem).model(problem, view, largest_alpha)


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
