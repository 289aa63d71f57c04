"""A bar for each α. The bars of a class are one filled outline, which is far quicker to redraw."""

import numpy as np
import plotly.graph_objects as go

from svmviz.content import text
from svmviz.core.jit import Floats, Ints
from svmviz.core.problem import Problem
from svmviz.core.replay import Moment
from svmviz.core.run import Run
from svmviz.explain.notation import named_bounds
from svmviz.explain.numbers import rounded_up, short
from svmviz.explain.step import WorkedStep
from svmviz.figures.plane import CLASSES
from svmviz.figures.tasks import pictures_of
from svmviz.figures.theme import Layout, Theme, Traces, area, line, markers, panel, xy

MOST_BARS = 300
NEAR = 0.2  # of the axis. A tick that is nearer to another would cover it


def figure(theme: Theme, language: str) -> go.Figure:
    traces = [
        line("limit", theme.muted, 1, "3px,3px"),
        area("positive", theme.positive),
        area("negative", theme.negative),
        *pair_markers(theme),
    ]
    return panel(
        theme, traces, (4, 8, 34, 44), xaxis={"title": {"text": text("plot.point", language)}}
    )


def pair_markers(theme: Theme) -> list[go.Scatter]:
    return [
        markers(role, colour, 14, "circle-open", (colour, 3))
        for role, colour in (("i", theme.i), ("j", theme.j))
    ]


def largest_alpha(run: Run) -> float:
    """The top of every α scale: a bound, unless the run never comes near it."""
    on_the_way = (run.steps.column(f"alpha_{role}_new").max(initial=0) for role in "ij")
    reached = max(run.alpha.max(), *on_the_way)
    bound = min(C for C in named_bounds(run.problem).values() if reached <= C)
    if reached > bound / 3:
        return bound
    return rounded_up(float(reached), 2) if reached else 1.0


def heights(problem: Problem, alpha: Floats) -> Floats:
    return pictures_of(problem).alpha_axis.heights(problem, alpha)


def alpha_scale(run: Run, top: float) -> Layout:
    """α is drawn as a share of `top`, which spares Plotly sizes such as 1e-40."""
    axis, bounds = pictures_of(run.problem).alpha_axis, _bounds_in_sight(run, top)
    called = {1.0: short(top)} | {
        share: name for share, name in bounds.items() if share == 1 or NEAR < share < 1 - NEAR
    }
    ticks = {0.0: "0"} | called | {-share: f"−{name}" for share, name in called.items()}
    ticks = {share: ticks[share] for share in sorted(ticks) if share >= axis.lowest}
    words = list(ticks.values())
    return {
        "yaxis": {"range": list(axis.range), "tickvals": list(ticks), "ticktext": words},
        "margin": {"l": max(44, 7 * max(map(len, words)) + 12)},
    }


def _bounds_in_sight(run: Run, top: float) -> dict[float, str]:
    """Their names, by their share of `top`."""
    return {C / top: name for name, C in named_bounds(run.problem).items() if top >= C}


def layout(run: Run, top: float) -> Layout:
    m = len(run.problem.X)
    ticks = {"tickmode": "linear", "dtick": 1} if m <= 12 else {"tickmode": "auto", "nticks": 7}
    return {"xaxis": {"range": [0.5 - m / 50, m + 0.5 + m / 50]} | ticks} | alpha_scale(run, top)


def backdrop(run: Run, top: float) -> Traces:
    """A line at each bound, and at 0 if bars hang below it."""
    levels = list(_bounds_in_sight(run, top))
    if pictures_of(run.problem).alpha_axis.lowest < 0:
        levels += [0, *(-share for share in levels)]
    ends = [0, len(run.problem.X) + 1, np.nan]
    return {"alphas.limit": xy(ends * len(levels), np.repeat(levels, 3))}


def _in_sight(shares: Floats) -> Ints:
    """Of many bars in one column of pixels, only the tallest each way."""
    bars = np.flatnonzero(shares)
    if len(bars) <= MOST_BARS:
        return bars
    bars = bars[np.argsort(-np.abs(shares[bars]), kind="stable")]
    columns = (bars * MOST_BARS // len(shares) + 1) * np.sign(shares[bars])
    return bars[np.unique(columns, return_index=True)[1]]


def bars(moment: Moment, top: float) -> Traces:
    traces, shares = {}, heights(moment.run.problem, moment.alpha) / top
    half_width = max(min(0.35, len(shares) / 20), len(shares) / 450)  # never much under a pixel
    shown = _in_sight(shares)
    for name, sign in CLASSES.items():
        members = shown[sign * moment.coefficients[shown] > 0]
        corners = np.add.outer(members + 1, half_width * np.array([-1, -1, 1, 1]))
        traces[f"alphas.{name}"] = xy(corners, np.outer(shares[members], [0, 1, 1, 0]), 3)
    return traces


def pair(worked_step: WorkedStep, alpha: Floats, top: float) -> Traces:
    shares = heights(worked_step.run.problem, alpha) / top
    return {
        f"alphas.{role}": xy([point + 1], [shares[point]], 3)
        for role, point in zip("ij", worked_step.points, strict=True)
    }
