"""Each point's α against its y·f, or its α − α* against y − f.

The KKT conditions are a staircase that all must reach.
"""

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.problem import Problem, Regression
from svmviz.core.replay import Moment
from svmviz.core.run import Run
from svmviz.explain.numbers import rounded_up, short
from svmviz.explain.step import WorkedStep
from svmviz.figures.alphas import alpha_scale, heights, pair_markers
from svmviz.figures.theme import (
    Layout,
    Theme,
    Trace,
    Traces,
    line,
    markers,
    merged,
    panel,
    translucent,
    xy,
)

LOWEST, HIGHEST = -1, 3  # points beyond these values of y·f are drawn at them
SPOTS = 60  # across the panel. Points that share a spot are drawn once


def figure(theme: Theme, language: str) -> go.Figure:
    traces = [
        line("staircase", translucent(theme.muted, 0.35), 7),
        markers("satisfied", theme.ink, 6),
        markers("violating", theme.alert, 8, "x"),
        *pair_markers(theme),
    ]
    x_axis = {
        "range": [LOWEST - 0.2, HIGHEST + 0.2],
        "tickvals": [-1, 0, 1, 2, 3],
        "ticktext": ["≤ −1", "0", "1", "2", "≥ 3"],
        "title": {"text": "<i>y · f</i>"},
    }
    return panel(theme, traces, (4, 8, 34, 44), xaxis=x_axis, yaxis={"title": {"text": "<i>α</i>"}})


def _reach(problem: Regression) -> float:
    """The y − f at each end of the axis."""
    return rounded_up(max(3 * problem.epsilon, float(np.ptp(problem.y)) / 12), 2) or 1.0


def _across(problem: Problem, y: Floats, f: Floats) -> Floats:
    """Where on the axis such points go. A regression's y − f is scaled to fit the same range."""
    place = 1 + 2 * (y - f) / _reach(problem) if isinstance(problem, Regression) else y * f
    return np.clip(place, LOWEST, HIGHEST)


def layout(run: Run, top: float) -> Layout:
    if not isinstance(problem := run.problem, Regression):
        return alpha_scale(run, top)
    edge, far = 2 * problem.epsilon / _reach(problem), short(_reach(problem))
    ticks = {LOWEST: f"≤ −{far}", 1.0: "0", HIGHEST: f"≥ {far}"}
    if edge > 0.3:
        ticks |= {1 - edge: "−ε", 1 + edge: "ε"}
    x_axis = {"tickvals": list(ticks), "ticktext": list(ticks.values()), "tickangle": 0}
    return merged(
        alpha_scale(run, top),
        {
            "xaxis": x_axis | {"title": {"text": "<i>y − f</i>"}},
            "yaxis": {"title": {"text": "<i>α − α*</i>"}},
            "margin": {"r": 3 * len(far) + 6},
        },
    )


def staircase(run: Run, top: float) -> Traces:
    """A multiplier is C where its point has slack, 0 where it has room, and free at the edge."""
    C, left, right = min(run.problem.C / top, 2), LOWEST - 1, HIGHEST + 1
    if not isinstance(run.problem, Regression):
        return {"kkt.staircase": xy([left, 1, 1, right], [C, C, 0, 0])}
    edge = 2 * run.problem.epsilon / _reach(run.problem)
    corners = [left, 1 - edge, 1 - edge, 1 + edge, 1 + edge, right]
    return {"kkt.staircase": xy(corners, [-C, -C, 0, 0, C, C])}


def points(moment: Moment, top: float) -> Traces:
    problem, violating = moment.run.problem, moment.violating_points
    places, shares = _across(problem, problem.y, moment.f), heights(problem, moment.alpha) / top
    groups = {"satisfied": ~violating, "violating": violating}
    return {f"kkt.{name}": _spots(places[group], shares[group]) for name, group in groups.items()}


def _spots(places: Floats, shares: Floats) -> Trace:
    across, up = SPOTS / (HIGHEST - LOWEST), SPOTS / 3
    spots = np.unique(np.round(places * across) + 1j * np.round(shares * up))
    return xy(spots.real / across, spots.imag / up, 3)


def pair(story: WorkedStep, alpha: Floats, f: Floats, top: float) -> Traces:
    """`f` is at the pair's two points."""
    problem = story.run.problem
    places = _across(problem, problem.y[story.points], f)
    shares = heights(problem, alpha)[story.points] / top
    return {f"kkt.{role}": xy([places[n]], [shares[n]], 3) for n, role in enumerate("ij")}
