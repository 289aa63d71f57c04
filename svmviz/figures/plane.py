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
from svmviz.figures.contours import Grid
from svmviz.figures.polylines import joined, nearest_on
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
NAME_SHAPE = 3.5  # a region's name needs this much more room across than up
TINT = 0.125  # the opacity of a class's region


def figure(theme: Theme, language: str) -> go.Figure:
    name_font = {"weight": 600, "shadow": halo(theme)}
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
        labels("name_positive", theme.positive, 19).update(textfont=name_font),
        labels("name_negative", theme.negative, 19).update(textfont=name_font),
        *pulls(theme),
        markers("free", theme.ink, 20, "circle-open"),
        markers("bound", translucent(theme.muted, 0.18), 20, "square", (theme.muted, 1.5)),
        markers("positive", theme.positive, 12, "circle", (theme.paper, 1)),
        markers("negative", theme.negative, 12, "triangle-up", (theme.paper, 1)),
        markers("held_out_positive", theme.paper, 12, "circle", (theme.positive, 2.5)),
        markers("held_out_negative", theme.paper, 12, "triangle-up", (theme.negative, 2.5)),
    ]
    return with_labels(theme, traces)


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
    return float(np.clip(round(36 / max(m, 1) ** 0.28), 4, 13))


def point_styles(m: int) -> Traces:
    """The player fills in the points themselves, since they move before Python hears of it."""
    size = point_size(m)
    return {
        "plane.positive": {"marker": {"size": size, "symbol": "circle"}},
        "plane.negative": {"marker": {"size": size * 1.1}},
        "plane.held_out_positive": {"marker": {"size": size}},
        "plane.held_out_negative": {"marker": {"size": size * 1.1}},
    }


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
        self._layers, self.probes = layers, self._grid.points

    def model(self, moment: Moment) -> Traces:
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
        contours, layers = self._grid.contours(moment.probe_f), self._layers
        shapes = {"boundary": contours.level(0)}
        if "regions" in layers:
            shapes["region_positive"] = contours.between(0, math.inf)
            shapes["region_negative"] = contours.between(-math.inf, 0)
        margins = {name: contours.level(label) for name, label in CLASSES.items()}
        if "band" in layers:
            shapes |= {f"margin_{name}": margin for name, margin in margins.items()}
            if "regions" in layers:
                shapes["region_beyond_positive"] = contours.between(1, math.inf)
                shapes["region_beyond_negative"] = contours.between(-math.inf, -1)
            else:
                shapes["band"] = contours.between(-1, 1)
        if "slack" in layers:
            width = self._view.size / 330
            needles = (_slack(moment, CLASSES[name], each, width) for name, each in margins.items())
            shapes["slack"] = joined([needle for each in needles for needle in each])
        return shapes

    def names(self, moment: Moment, language: str) -> Traces:
        """Each region says what it predicts, where it has the most room."""
        if "regions" not in self._layers or moment.is_flat:
            return {}
        problem, view = moment.run.problem, self._view
        # Clear of the top and bottom, whose corners hold the names of the axes and classes.
        across, up = np.meshgrid(np.linspace(-0.7, 0.7, 11), np.linspace(-0.55, 0.55, 13))
        spots = (
            view.x
            + view.half_width * across.ravel()
            + 1j * (view.y + view.half_height * up.ravel())
        )
        at = problem.points_at(np.column_stack([spots.real, spots.imag]))
        f = problem.f_minus_b(moment.alpha, at) + moment.centred_b
        zones = predicted_signs(f) * (1 + (np.abs(f) > 1))  # the lines run between these
        points, traces = problem.X[sampled(len(problem.X))] @ [1, 1j], {}
        for name, sign in CLASSES.items():
            own, own_zones = spots[sign * zones > 0], zones[sign * zones > 0]
            apart = own[:, None] - np.append(spots, points)
            distances = np.hypot(apart.real / NAME_SHAPE, apart.imag)
            distances[:, : len(spots)][own_zones[:, None] == zones] = np.inf
            room = distances.min(axis=1)
            if len(own) and room.max() > view.size / 30:
                spot, words = own[room.argmax()], text(f"plot.predicts_{name}", language)
                traces[f"plane.name_{name}"] = texts((spot.real, spot.imag, words, "middle center"))
        return traces


def _slack(moment: Moment, label: int, margin: Floats, half_width: float) -> list[Floats]:
    """A needle to their margin from the points of one class that fall short of it.

    Plotly draws any number of filled shapes as one path, but each separate line as its own.
    """
    problem = moment.run.problem
    short = (problem.signs == label) & (1 - moment.margins > moment.run.tol)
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
