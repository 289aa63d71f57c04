"""How each task is drawn."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple, Protocol, TypeVar

import plotly.graph_objects as go
from numpy.typing import NDArray

from svmviz.core.jit import Floats
from svmviz.core.probes import Probes
from svmviz.core.problem import Problem
from svmviz.core.replay import Moment
from svmviz.figures import held_out, outliers, plane, regions, tube
from svmviz.figures.kkt_axes import ErrorAxis, KktAxis, MarginAxis, ResidualAxis
from svmviz.figures.plane import CLASSES, two_shapes
from svmviz.figures.theme import Layout, Theme, Traces
from svmviz.figures.view import View
from svmviz.model.settings import (
    CLASSIFICATION,
    NU_CLASSIFICATION,
    ONE_CLASS,
    REGRESSION,
    SEVERAL_CLASSES,
)
from svmviz.model.tasks import task_of

M = TypeVar("M", contravariant=True)


class ModelDrawing(Protocol[M]):
    @property
    def probes(self) -> Probes: ...

    def model(self, moment: M) -> Traces:
        """Any moment of a replay that was given these probes."""

    def names(self, moment: M, language: str) -> Traces:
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
    model: Callable[[Any, View, float, Container[str], int], ModelDrawing[Moment]]
    hover: Callable[[Moment, int], dict[str, NDArray[Any]]]  # a point's numbers, to these decimals
    alpha_axis: AlphaAxis
    kkt_axis: Callable[[Any], KktAxis]  # from the run
    held_out: HeldOutPanel
    probe_height: Callable[[float, float], float]  # from where the probe was put, and f there
    classes: dict[str, int] = CLASSES  # the label of each trace of points
    shapes: Callable[[Theme], dict[str, str]] = two_shapes  # and its marker


def _one_shape(theme: Theme) -> dict[str, str]:
    return {"positive": theme.positive_shape}


_ONE_KIND = {"positive": 1}
_TWO_CLASSES = Pictures(
    plane=plane.figure,
    axis_titles=("", ""),
    model=plane.MarginDrawing,
    hover=plane.hover,
    alpha_axis=AlphaAxis(lambda problem, alpha: alpha, (-0.12, 1.14), 0),
    kkt_axis=lambda run: MarginAxis(),
    held_out=HeldOutPanel(held_out.roc_figure, lambda y: {}, held_out.roc_traces),
    probe_height=lambda put, f: put,
)
PICTURES = {
    CLASSIFICATION: _TWO_CLASSES,
    NU_CLASSIFICATION: _TWO_CLASSES._replace(kkt_axis=lambda run: ErrorAxis(run, "y · E")),
    SEVERAL_CLASSES: _TWO_CLASSES._replace(
        plane=regions.figure,
        held_out=HeldOutPanel(
            held_out.recall_figure, held_out.recall_layout, held_out.recall_traces
        ),
        classes=regions.CLASSES,
        shapes=regions.shapes,
    ),
    ONE_CLASS: _TWO_CLASSES._replace(
        plane=outliers.figure,
        model=outliers.OutlierDrawing,
        classes=_ONE_KIND,
        shapes=_one_shape,
        kkt_axis=lambda run: ErrorAxis(run, "f"),
        held_out=HeldOutPanel(held_out.shares_figure, lambda y: {}, held_out.shares_traces),
    ),
    REGRESSION: Pictures(
        plane=tube.figure,
        axis_titles=("x", "y"),
        model=tube.TubeDrawing,
        hover=tube.hover,
        alpha_axis=AlphaAxis(Problem.coefficients, (-1.28, 1.28), -1),
        kkt_axis=lambda run: ResidualAxis(run.problem),
        held_out=HeldOutPanel(held_out.fit_figure, held_out.fit_layout, held_out.fit_traces),
        probe_height=lambda put, f: f,
        classes=_ONE_KIND,
        shapes=_one_shape,
    ),
}


def pictures_of(problem: Problem) -> Pictures:
    return PICTURES[task_of(problem).name]
