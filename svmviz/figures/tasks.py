"""How each task is drawn."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import plotly.graph_objects as go
from numpy.typing import NDArray

from svmviz.core.jit import Floats
from svmviz.core.problem import Problem
from svmviz.core.replay import Moment
from svmviz.figures import plane, tube
from svmviz.figures.kkt_axes import KktAxis, MarginAxis, ResidualAxis
from svmviz.figures.theme import Theme, Traces
from svmviz.figures.view import View
from svmviz.model.settings import CLASSIFICATION, REGRESSION
from svmviz.model.tasks import task_of


class ModelDrawing(Protocol):
    probes: Floats

    def model(self, moment: Moment) -> Traces:
        """Any moment of a replay that was given these probes."""


class AlphaAxis(NamedTuple):
    heights: Callable[[Problem, Floats], Floats]  # what is drawn for each point, given α
    range: tuple[float, float]  # these two are in shares of the largest α
    ticks: tuple[int, ...]


class Pictures(NamedTuple):
    """Each `Any` is the task's own kind of problem."""

    plane: Callable[[Theme, str], go.Figure]  # the empty figure
    axis_titles: tuple[str, str]  # where the user gave none. With "", the player has its own
    model: Callable[[Any, View, float], ModelDrawing]
    hover: Callable[[Moment, int], dict[str, NDArray[Any]]]  # a point's numbers, to these decimals
    alpha_axis: AlphaAxis
    kkt_axis: Callable[[Any], KktAxis]


PICTURES = {
    CLASSIFICATION: Pictures(
        plane=plane.figure,
        axis_titles=("", ""),
        model=plane.MarginDrawing,
        hover=plane.hover,
        alpha_axis=AlphaAxis(lambda problem, alpha: alpha, (-0.12, 1.14), (0, 1)),
        kkt_axis=lambda problem: MarginAxis(),
    ),
    REGRESSION: Pictures(
        plane=tube.figure,
        axis_titles=("x", "y"),
        model=tube.TubeDrawing,
        hover=tube.hover,
        alpha_axis=AlphaAxis(Problem.coefficients, (-1.28, 1.28), (-1, 0, 1)),
        kkt_axis=ResidualAxis,
    ),
}


def pictures_of(problem: Problem) -> Pictures:
    return PICTURES[task_of(problem).name]
