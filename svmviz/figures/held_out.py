"""The panels that judge held-out points: the ROC curve, or a regression's f against y."""

import numpy as np
import plotly.graph_objects as go

from svmviz.content import text
from svmviz.core.jit import Floats
from svmviz.core.quality import recalls, roc
from svmviz.figures.plane import sampled
from svmviz.figures.theme import Layout, Theme, Traces, line, markers, panel, path, xy

_MARGIN = (4, 10, 36, 48)


def roc_figure(theme: Theme, language: str) -> go.Figure:
    traces = [
        line("diagonal", theme.muted, 1, "3px,3px"),
        line("curve", theme.i, 2.5),
        markers("boundary", theme.ink, 10),
    ]
    across, up = (
        {"range": [-0.04, 1.04], "tickvals": [0, 0.5, 1], "title": {"text": text(key, language)}}
        for key in ("plot.false_positives", "plot.true_positives")
    )
    return panel(theme, traces, _MARGIN, xaxis=across, yaxis=up)


def roc_traces(y: Floats, f: Floats) -> Traces:
    """The dot is the model's own threshold, f = 0. Points of one class have no curve."""
    traces = {"held_out.diagonal": xy([0, 1], [0, 1])}
    if np.ptp(y) == 0:
        return traces
    corners, (true, negative) = (
        np.unique(np.column_stack(roc(y, f)).round(3), axis=0),
        recalls(y, f),
    )
    false = 1 - negative
    return traces | {"held_out.curve": path(corners), "held_out.boundary": xy([false], [true])}


def fit_figure(theme: Theme, language: str) -> go.Figure:
    traces = [line("diagonal", theme.muted, 1, "3px,3px"), markers("points", theme.i, 7, "square")]
    across, up = ({"nticks": 5, "title": {"text": f"<i>{name}</i>"}} for name in "yf")
    return panel(theme, traces, _MARGIN, xaxis=across, yaxis=up)


def fit_layout(y: Floats) -> Layout:
    room = float(np.ptp(y)) / 6 or 1
    axis = {"range": [y.min() - room, y.max() + room]}
    return {"xaxis": axis, "yaxis": axis}


def fit_traces(y: Floats, f: Floats) -> Traces:
    shown, room = sampled(len(y)), 10 * float(np.ptp(y)) or 1
    ends = [y.min() - room, y.max() + room]
    return {"held_out.diagonal": xy(ends, ends), "held_out.points": xy(y[shown], f[shown])}
