"""The data that models are judged on, and how they are judged."""

from collections.abc import Sequence

import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.quality import mistakes
from svmviz.core.run import Run
from svmviz.course import drawing, samples
from svmviz.course.board import Board

NOISE = 0.45  # enough overlap for a flexible model to have noise to fit
TRAINING = samples.generated("moons", 50, NOISE, seed=4)
HELD_OUT = samples.generated("moons", 100, NOISE, seed=104)


def error(run: Run, X: Floats, y: Floats) -> float:
    """The points on the wrong side, in per cent."""
    return 100 * mistakes(y, run.decision_function(X)) / len(y)


def per_cent(value: float) -> str:
    return f"{value:.0f}%"


def held_out_markers(board: Board) -> list[go.Scatter]:
    """Small and hollow, unlike the training points."""
    X, y, theme = HELD_OUT.X, HELD_OUT.y, board.theme
    markers = [
        drawing.dots(X[y > 0], theme.positive, 6, "circle-open"),
        drawing.dots(X[y < 0], theme.negative, 7, "triangle-up-open"),
    ]
    for trace in markers:
        trace.marker.line.width = 1
    return markers


def log_axis(ticks: Sequence[float]) -> dict[str, object]:
    labels = [f"{tick:,g}" for tick in ticks]
    return {"type": "log", "tickvals": list(ticks), "ticktext": labels, "tickangle": 0}
