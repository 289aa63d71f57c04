"""The plane: points, regions, boundary, margins, support vectors, slack and the active pair."""

import math
from collections.abc import Container
from functools import lru_cache
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from svmviz.content import text
from svmviz.core.jit import Flags, Floats, Ints
from svmviz.core.kernels import Linear
from svmviz.core.problem import Problem
from svmviz.core.quality import predicted_signs
from svmviz.core.replay import Moment
from svmviz.explain.step import WorkedStep
from svmviz.figures.class_shapes import BY_NAME, SHAPES
from svmviz.figures.contours import ABOVE_ZERO, Grid, Span
from svmviz.figures.polylines import joined, nearest_on
from svmviz.figures.region_names import WORDS, roomiest
from svmviz.figures.theme import (
    Theme,
    Traces,
    area,
    halo,
    labels,
    line,
    markers,
    panel,
    path,
    texts,
    translucent,
)
from svmviz.figures.view import View
from svmviz.model.tasks import task_of

CLASSES = {"positive": 1, "negative": -1}
MOST_NEEDLES = 500  # more would paint the plane red
TINT = 0.125  # the opacity of a class's region


def figure(theme: Theme, language: str, *on_top: go.Scatter) -> go.Figure:
    traces = [
        area("region_positive", translucent(theme.positive, TINT)),
        area("region_negative", translucent(theme.negative, TINT)),
        # A second coat beyond each margin leaves the band paler. Grey would hide their colours.
        area("region_beyond_positive", translucent(theme.positive, TINT)),
        area("region_beyond_negative", translucent(theme.negative, TINT)),
        area("band", translucent(theme.muted, 0.14)),
        line("margin_positive", theme.positive, 2, "6px,4px"),
        line("margin_negative", theme.negative, 2, "6px,4px"),
        area("slack", translucent(theme.alert, 0.8)),
        line("boundary", theme.ink, 3),
        *(region_name(theme, name) for name in CLASSES),
        *pulls(theme),
        markers("faded", translucent(theme.muted, 0.3), 10),
        markers("free", theme.ink, 20, "circle-open"),
        markers("bound", translucent(theme.muted, 0.18), 20, "square", (theme.muted, 1.5)),
        *class_markers(theme, two_shapes(theme)),
        *on_top,
    ]
    return with_labels(theme, traces)


def two_shapes(theme: Theme) -> dict[str, str]:
    return {"positive": theme.positive_shape, "negative": theme.negative_shape}


def region_name(theme: Theme, name: str, size: int = 19) -> go.Scatter:
    font = {"weight": 600, "shadow": halo(theme)}
    return labels(f"name_{name}", getattr(theme, name), size).update(textfont=font)


def class_markers(theme: Theme, shapes: dict[str, str]) -> list[go.Scatter]:
    """For each class, by its name in the theme: its points, and those that are held out."""
    colours = {name: getattr(theme, name) for name in shapes}
    return [
        *(
            markers(name, colours[name], 12, shape, (theme.paper, 1))
            for name, shape in shapes.items()
        ),
        *(
            markers(f"held_out_{name}", theme.paper, 12, shape, (colours[name], 2.5))
            for name, shape in shapes.items()
        ),
    ]


def pulls(theme: Theme) -> list[go.Scatter]:
    return [area(f"pull_{name}", translucent(getattr(theme, name), 0.55)) for name in CLASSES]


def with_labels(theme: Theme, traces: list[go.Scatter]) -> go.Figure:
    """A plane of these traces, under the points' numbers and the active pair."""
    # An unseen marker holds each number clear of its point's ring.
    numbers = [
        labels(name, colour, 14).update(
            mode="markers+text", marker={"size": 15, "opacity": 0}, textfont_shadow=halo(theme)
        )
        for name, colour in (("numbers", theme.ink), ("gains", theme.j))
    ]
    font = {"size": 18, "weight": 700, "style": "italic", "shadow": halo(theme)}
    pair = [
        markers(role, translucent(colour, 0.16), 36, "circle", (colour, 3)).update(
            mode="markers+text", textfont=font | {"color": colour}
        )
        for role, colour in (("i", theme.i), ("j", theme.j))
    ]
    grid = translucent(theme.grid, 0.6)
    axis = {"mirror": True, "exponentformat": "none", "showgrid": True, "gridcolor": grid}
    return panel(theme, [*traces, *numbers, *pair], (2, 2, 22, 40), xaxis=axis, yaxis=axis)


def point_size(m: int) -> float:
    return float(min(max(round(36 / max(m, 1) ** 0.28), 4), 13))


def point_styles(m: int, shapes: dict[str, str]) -> Traces:
    """The player fills in the points themselves, since they move before Python hears of it."""
    sizes = {name: round(point_size(m) * BY_NAME[shape].scale, 1) for name, shape in shapes.items()}
    return {
        f"plane.{name}": {"marker": {"size": sizes[name], "symbol": shape}}
        for name, shape in shapes.items()
    } | {f"plane.held_out_{name}": {"marker": {"size": size}} for name, size in sizes.items()}


def faded(rows: Floats) -> Traces:
    """The points of the classes that the open machine leaves out."""
    symbols = [SHAPES[int(label)].number for label in rows[:, 2]]
    marker = {"symbol": symbols, "size": 0.85 * point_size(2 * len(rows))}
    return {"plane.faded": path(rows) | {"marker": marker}} if len(rows) else {}


@lru_cache(maxsize=8)
def sampled(m: int) -> Flags:
    """The points whose slack is drawn. A large scene has the same even sample at every step."""
    return np.asarray(np.arange(m) * ((math.sqrt(5) - 1) / 2) % 1 < MOST_NEEDLES / m)


def ring_sizes(moment: Moment, largest_alpha: float) -> Floats:
    shares = np.abs(moment.coefficients) / largest_alpha
    return np.asarray((point_size(len(shares)) * (1.4 + 0.75 * np.sqrt(shares))).round(1))


class MarginDrawing:
    def __init__(
        self,
        problem: Problem,
        view: View,
        largest_alpha: float,
        layers: Container[str],
        most_cells: int,
    ) -> None:
        self._grid, self._view, self._top = (
            Grid(problem.kernel, view, most_cells),
            view,
            largest_alpha,
        )
        self._layers, self.probes = layers, self._grid.mesh

    def model(self, moment: Moment) -> Traces:
        shapes: dict[str, Floats] = {}
        if not moment.is_degenerate:  # or its lines would be those of a w that is all but 0
            shapes = self._flat(moment) if moment.is_flat else self._contours(moment)
        traces = {f"plane.{name}": path(rows, self._view.decimals) for name, rows in shapes.items()}
        return traces | self._rings(moment) if "rings" in self._layers else traces

    def _rings(self, moment: Moment) -> Traces:
        X, sizes = moment.run.problem.X, ring_sizes(moment, self._top)
        return {
            f"plane.{name}": path(X[members], self._view.decimals)
            | {"marker": {"size": sizes[members] * scale}}
            for name, members, scale in (("free", moment.free, 1), ("bound", moment.at_C, 0.875))
        }

    def _flat(self, moment: Moment) -> dict[str, Floats]:
        """Contours of a constant would trace nothing but rounding error."""
        f = float(moment.f[0])
        if "regions" not in self._layers or abs(f) <= moment.run.tol:
            return {}
        return {"region_positive" if f > 0 else "region_negative": self._grid.outline}

    def _contours(self, moment: Moment) -> dict[str, Floats]:
        layers, wanted = self._layers, dict[str, float | Span](boundary=0)
        has_band = moment.has_margins and "band" in layers
        has_slack = moment.has_margins and "slack" in layers
        if "regions" in layers:
            wanted |= {"region_positive": ABOVE_ZERO, "region_negative": (-math.inf, 0)}
        if has_band or has_slack:
            wanted |= {f"margin_{name}": label for name, label in CLASSES.items()}
        if has_band and "regions" in layers:
            wanted["region_beyond_positive"] = 1, math.inf
            wanted["region_beyond_negative"] = -math.inf, -1
        elif has_band:
            wanted["band"] = -1, 1
        shapes = self._grid.shapes(moment.probe_f, wanted)
        if has_slack:
            take = shapes.__getitem__ if has_band else shapes.pop
            margins = {name: take(f"margin_{name}") for name in CLASSES}
            width = self._view.size / 330
            needles = (_slack(moment, CLASSES[name], each, width) for name, each in margins.items())
            shapes["slack"] = joined([needle for each in needles for needle in each])
        return shapes

    def names(self, moment: Moment, language: str) -> Traces:
        """Each region says what it predicts, where it has the most room."""
        if "regions" not in self._layers or moment.is_flat or moment.is_degenerate:
            return {}
        X, f = moment.run.problem.X, moment.f_at(WORDS.spots(self._view))
        zones = predicted_signs(f) * (1 + (np.abs(f) > 1))
        spots = roomiest(WORDS, self._view, zones, np.sign(zones), X[sampled(len(X))])
        return {
            f"plane.name_{name}": texts(
                (*spots[sign], text(f"plot.predicts_{name}", language), "middle center")
            )
            for name, sign in CLASSES.items()
            if sign in spots
        }


def _slack(moment: Moment, label: int, margin: Floats, half_width: float) -> list[Floats]:
    """A needle to their margin from the points of one class that fall short of it.

    Plotly draws any number of filled shapes as one path, but each separate line as its own.
    """
    problem = moment.run.problem
    short = (problem.signs == label) & moment.has_slack
    short &= sampled(len(short))
    if math.isinf(problem.C) or not short.any():
        return []
    start = problem.X[short]
    if isinstance(problem.kernel, Linear):
        w = problem.w(moment.alpha)
        end = start - np.outer(moment.errors[short], w / (w @ w))
    elif len(margin):
        end = nearest_on(margin, start)
    else:
        return []
    angle = np.arctan2(*(end - start).T)
    side = half_width * np.column_stack([np.cos(angle), -np.sin(angle)])
    needles = [start + side, end, start - side, np.full_like(start, np.nan)]
    return [np.stack(needles, axis=1).reshape(-1, 2)]


def hover(moment: Moment, decimals: int) -> dict[str, NDArray[Any]]:
    return {
        "alpha": moment.alpha,
        "E": moment.errors.round(decimals),
        "margin": moment.margins.round(decimals),
        "kind": (moment.free + 2 * moment.at_C).astype(np.uint8),
    }


def numbers(X: Floats, indices: Ints) -> Traces:
    return {"plane.numbers": texts(*((X[t, 0], X[t, 1], str(t + 1), "top right") for t in indices))}


def numbers_apart(X: Floats, indices: Ints, view: View) -> Traces:
    """Without any that would cover one before it."""
    room, kept = view.on_screen * [0.11, 0.06], list[int]()
    for t in indices.tolist():
        if (np.abs(X[kept] - X[t]) > room).any(axis=1).all():
            kept.append(t)
    return numbers(X, np.array(kept))


def pair(worked_step: WorkedStep) -> Traces:
    problem, task = worked_step.run.problem, task_of(worked_step.run.problem)
    at, variables = (
        task.places(problem)[worked_step.points],
        (worked_step.step.i, worked_step.step.j),
    )
    upper = "i" if at[0, 1] >= at[1, 1] else "j"  # the labels point away from each other
    traces = {}
    for role, t, point, (x, y) in zip("ij", variables, worked_step.points, at, strict=True):
        label = f"{role} = {point + 1}"
        if len(task.variables) > 1:
            label += f" ({task.variable(problem, t)})"
        side = "top center" if role == upper else "bottom center"
        traces[f"plane.{role}"] = texts((x, y, label, side))
    return traces


def with_smaller_markers(traces: Traces, factor: float) -> Traces:
    """For a plane that shares the screen with others."""
    return traces | {
        name: trace | {"marker": marker | {"size": np.round(marker["size"] * factor, 1)}}
        for name, trace in traces.items()
        if (marker := trace.get("marker"))
    }
