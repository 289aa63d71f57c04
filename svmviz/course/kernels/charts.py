"""Flat pictures of a kernel: its values over the plane, its Gram matrix and its eigenvalues."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.course import drawing
from svmviz.explain.numbers import significant
from svmviz.figures import theme as styles
from svmviz.figures.theme import Theme
from svmviz.figures.view import View

X1, X2 = "<i>x</i><sub>1</sub>", "<i>x</i><sub>2</sub>"


def mesh(view: View, count: int) -> Floats:
    """Rows of places that span the view, with the two coordinates along the last axis."""
    steps = np.linspace(-1, 1, count)
    axes = view.x + view.half_width * steps, view.y + view.half_height * steps
    return np.stack(np.meshgrid(*axes), axis=-1)


def _colours(theme: Theme, values: Floats) -> dict[str, Any]:
    """Blue above 0 and orange below. The bar spans only the signs that occur."""
    top = float(np.abs(values).max()) or 1.0
    # The colour comes in early, or a polynomial's few large values would leave the rest blank.
    shares = np.array([-1, -0.4, -0.1, -0.01, 0, 0.01, 0.1, 0.4, 1])[
        4 if values.min() >= 0 else 0 :
    ]
    scale = [
        [
            stop,
            styles.translucent(
                theme.orange if s < 0 else theme.blue, round(0.75 * abs(s) ** 0.6, 2)
            ),
        ]
        for stop, s in zip((shares - shares[0]) / np.ptp(shares), shares.tolist(), strict=True)
    ]
    bar = {"thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 0, "nticks": 6}
    return {
        "z": np.round(values, 3 - int(np.floor(np.log10(top)))),
        "colorscale": scale,
        "zmin": 0 if values.min() >= 0 else -top,
        "zmax": top,
        "colorbar": bar | {"exponentformat": "SI"},
    }


def shading(theme: Theme, places: Floats, values: Floats) -> go.Heatmap:
    """Values at the places of a `mesh`."""
    colours = _colours(theme, values.reshape(places.shape[:2]))
    return go.Heatmap(x=places[0, :, 0], y=places[:, 0, 1], zsmooth="best", **colours)


def plane_chart(theme: Theme, traces: list[Any], view: View, right: int = 62) -> go.Figure:
    """The plane, with equal units. Plotly widens one range to fit, and handles follow it."""
    across = [view.x - view.half_width, view.x + view.half_width]
    up = [view.y - view.half_height, view.y + view.half_height]
    both = {"showgrid": True, "ticks": ""}
    return styles.panel(
        theme, traces, (6, right, 38, 42), xaxis=both | {"range": across, "title": {"text": X1}},
        yaxis=both | {"range": up, "title": {"text": X2}, "scaleanchor": "x"},
    )  # fmt: skip


def matrix(theme: Theme, gram: Floats) -> go.Figure:
    numbers = np.arange(1, len(gram) + 1)
    ticks = {"tickvals": sorted({1, (len(gram) + 1) // 2, len(gram)}), "showline": False}
    return styles.panel(
        theme, [go.Heatmap(x=numbers, y=numbers, **_colours(theme, gram))], (6, 62, 24, 28),
        xaxis=ticks, yaxis=ticks | {"autorange": "reversed"},
    )  # fmt: skip


def terms(theme: Theme, names: list[str], values: list[float]) -> go.Figure:
    labels = [significant(value, 3) for value in values]
    bars = go.Bar(
        x=names, y=values, marker={"color": theme.muted}, text=labels, textposition="outside",
        cliponaxis=False,
    )  # fmt: skip
    return styles.panel(
        theme, [bars], (16, 10, 52 if len(names) > 10 else 30, 42),
        xaxis={"type": "category", "tickfont": {"size": 15}},
        yaxis={"showgrid": True, "zeroline": True, "zerolinecolor": theme.muted},
    )  # fmt: skip


def eigenvalues(theme: Theme, values: Floats) -> go.Figure:
    """As dots, since a bar for a slightly negative one could not be seen."""
    places = np.column_stack([np.arange(1, len(values) + 1), values])
    traces = [
        drawing.dots(places[values >= 0], theme.j, 6),
        drawing.dots(places[values < 0], theme.alert, 9, "x"),
    ]
    zero = {"zeroline": True, "zerolinecolor": theme.muted, "rangemode": "tozero"}
    return drawing.chart(theme, traces, "<i>k</i>", "<i>λ<sub>k</sub></i>", yaxis=zero)
