"""The plane of a regression: the curve, its tube, and the slack above and below."""

import math
from collections.abc import Container
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from svmviz.core.jit import Floats, Ints
from svmviz.core.kernels import Linear
from svmviz.core.problem import Regression
from svmviz.core.replay import Moment
from svmviz.figures import plane
from svmviz.figures.contours import cells_for
from svmviz.figures.polylines import thinned
from svmviz.figures.theme import Theme, Trace, Traces, area, line, markers, translucent
from svmviz.figures.view import View
from svmviz.model.tasks import task_of

INSIDE, ON, OUTSIDE = range(3)
SYMBOLS = np.array([100, 0, 2])  # Plotly's numbers for an open circle, a circle and a diamond
PROBES_IN_A_CELL = 6
FAR = 1000  # in heights of the view. A browser drops a path that goes much farther


def figure(theme: Theme, language: str) -> go.Figure:
    traces = [
        area("band", translucent(theme.muted, 0.14)),
        line("margin_positive", theme.positive, 2, "6px,4px"),
        line("margin_negative", theme.negative, 2, "6px,4px"),
        area("slack", theme.positive),
        area("slack_below", theme.negative),
        line("boundary", theme.ink, 3),
        *plane.pulls(theme),
        markers("support", theme.positive, 20, "circle-open"),
        markers("support_below", theme.negative, 20, "circle-open"),
        markers("positive", theme.ink, 12, "circle", (theme.paper, 1.2)),  # every point
        markers("held_out_positive", theme.paper, 12, "square", (theme.i, 2.5)),
    ]
    return plane.with_labels(theme, traces)


def positions(moment: Moment) -> Ints:
    """INSIDE, ON or OUTSIDE for each point."""
    beyond, tol = moment.shortfalls.reshape(2, -1).max(axis=0), moment.run.tol
    return np.where(beyond > tol, OUTSIDE, np.where(beyond < -tol, INSIDE, ON))


def hover(moment: Moment, decimals: int) -> dict[str, NDArray[Any]]:
    alpha, alpha_star = moment.alpha.reshape(2, -1)
    residual = (moment.run.problem.y - moment.f).round(decimals)
    return {
        "alpha": alpha,
        "alpha_star": alpha_star,
        "residual": residual,
        "kind": positions(moment),
    }


class TubeDrawing:
    def __init__(
        self,
        problem: Regression,
        view: View,
        largest_alpha: float,
        layers: Container[str],
        most_cells: int,
    ) -> None:
        self._layers = layers
        self._problem, self._view, self._top = problem, view, largest_alpha
        cells = cells_for(problem.kernel, View(half_width=view.half_width, half_height=0))
        count = (
            2 if isinstance(problem.kernel, Linear) else PROBES_IN_A_CELL * min(cells, most_cells)
        )
        self._x = view.x + 1.02 * view.half_width * np.linspace(-1, 1, count)
        # A bump narrower than the probes' spacing still has its top at a point.
        if count > 2 and len(problem.X) <= count:
            self._x = np.union1d(self._x, problem.X)
        self.probes = self._x[:, None]

    def model(self, moment: Moment) -> Traces:
        problem, at = self._problem, task_of(self._problem).places(self._problem)
        curve = self._simplified(np.column_stack([self._x, moment.probe_f]))
        lift = np.array([0, problem.epsilon])
        shapes = {"boundary": curve}
        if "band" in self._layers:
            shapes["band"] = np.vstack([curve + lift, curve[::-1] - lift])
            shapes |= {"margin_positive": curve + lift, "margin_negative": curve - lift}
        traces = {f"plane.{name}": self._path(shape) for name, shape in shapes.items()}
        rings, slacks = plane.ring_sizes(moment, self._top), moment.shortfalls.reshape(2, -1)
        for suffix, sign, slack in (("", 1, slacks[0]), ("_below", -1, slacks[1])):
            pulls, outside = sign * moment.coefficients > 0, slack > moment.run.tol
            outside &= plane.sampled(len(at))
            if "rings" in self._layers:
                sizes = {"marker": {"size": rings[pulls]}}
                traces[f"plane.support{suffix}"] = self._path(at[pulls]) | sizes
            if "slack" in self._layers:
                traces[f"plane.slack{suffix}"] = self._bars(at[outside], -sign * slack[outside])
        marker = {"size": 0.85 * plane.point_size(len(at)), "symbol": SYMBOLS[positions(moment)]}
        return traces | {"plane.positive": {"marker": marker}}

    def names(self, moment: Moment, language: str) -> Traces:
        """A curve has no regions."""
        return {}

    def _bars(self, starts: Floats, lengths: Floats) -> Trace:
        """Thin upright boxes. Plotly draws any number of filled shapes as one path."""
        half = self._view.half_width / 400
        x = starts[:, :1] + half * np.array([-1, -1, 1, 1, np.nan])
        y = starts[:, 1:] + np.outer(lengths, [0, 1, 1, 0, np.nan])
        return self._path(np.column_stack([x.ravel(), y.ravel()]))

    def _simplified(self, curve: Floats) -> Floats:
        view = self._view
        centre, half = np.array([view.x, view.y]), np.array([view.half_width, view.half_height])
        unit = (curve[np.isfinite(curve[:, 1])] - centre) / half
        if len(unit) > 2:
            unit = thinned(unit.clip(-FAR, FAR), 3e-4)
        return np.asarray(centre + half * unit)

    def _path(self, points: Floats) -> Trace:
        """Each axis rounded to well within a pixel."""
        halves = {"x": self._view.half_width, "y": self._view.half_height}
        return {
            axis: values.round(math.ceil(-math.log10(half / 5000)))
            for (axis, half), values in zip(halves.items(), points.T, strict=True)
        }
