"""How each task is drawn."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple, Protocol

import plotly.graph_objects as go
from numpy.typing import NDArray

from svmviz.core.jit import Floats
from svmviz.core.problem import Problem
from svmviz.core.replay import Moment
from svmviz.figures import held_out, plane, tube
from svmviz.figures.kkt_axes import KktAxis, MarginAxis, ResidualAxis
from svmviz.figures.theme import Layout, Theme, Traces
from svmviz.figures.view import View
from svmviz.model.settings import CLASSIFICATION, REGRESSION
from svmviz.model.tasks import task_of


class ModelDrawing(Protocol):
    probes: Floats

    def model(self, moment: Moment) -> Traces:
        """Any moment of a replay that was given these probes."""

    def names(self, moment: Moment, language: str) -> Traces:
        """Words on the plane that say what the model predicts there."""


class HeldOutPanel(NamedTuple):
    """The panel that sets held-out points' f against their y."""

    figure: Callable[[Theme, str], go.Figure]
    layout: Callable[[Floats], Layout]  # from every point's y
    traces: Callable[[Floats, Floats], Traces]  # from y and f


class AlphaAxis(NamedTuple):
    heights: Callable[[Problem, Floats], Floats]  # what is drawn for each point, given α
    range: tuple[float, float]  # these two are in shares of the largest α
    lowest: int  # that a bar can reach


class Pictures(NamedTuple):
    """Each `Any` is the task's own kind of problem."""

    plane: Callable[[Theme, str], go.Figure]  # the empty figure
    axis_titles: tuple[str, str]  # where the user gave none. With "", the player has its own
    model: Callable[[Any, View, float, Container[str], int], ModelDrawing]
    hover: Callable[[Moment, int], dict[str, NDArray[Any]]]  # a point's numbers, to these decimals
    alpha_axis: AlphaAxis
    kkt_axis: Callable[[Any], KktAxis]
    held_out: HeldOutPanel
    probe_height: Callable[[float, float], float]  # from where the probe was put, and f there


PICTURES = {
    CLASSIFICATION: Pictures(
        plane=plane.figure,
        axis_titles=("", ""),
        model=plane.MarginDrawing,
        hover=plane.hover,
        alpha_axis=AlphaAxis(lambda problem, alpha: alpha, (-0.12, 1.14), 0),
        kkt_axis=lambda problem: MarginAxis(),
        held_out=HeldOutPanel(held_out.roc_figure, lambda y: {}, held_out.roc_traces),
        probe_height=lambda put, f: put,
    ),
    REGRESSION: Pictures(
        plane=tube.figure,
        axis_titles=("x", "y"),
        model=tube.TubeDrawing,
        hover=tube.hover,
        alpha_axis=AlphaAxis(Problem.coefficients, (-1.28, 1.28), -1),
        kkt_axis=ResidualAxis,
        held_out=HeldOutPanel(held_out.fit_figure, held_out.fit_layout, held_out.fit_traces),
        probe_height=lambda put, f: f,
    ),
}


def pictures_of(problem: Problem) -> Pictures:
    return PICTURES[task_of(problem).name]
