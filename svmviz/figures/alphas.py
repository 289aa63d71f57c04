"""A bar for each α. The bars of a class are one filled outline, which is far quicker to redraw."""

import numpy as np
import plotly.graph_objects as go

from svmviz.content import text
from svmviz.core.replay import Moment
from svmviz.core.run import Run
from svmviz.figures.plane import CLASSES
from svmviz.figures.theme import Layout, Theme, Traces, area, line, markers, panel, xy
from svmviz.story.numbers import rounded_up, short
from svmviz.story.step import StepStory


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
    """The top of every α scale: C, unless the run never comes near it."""
    reached = max(run.steps.column(f"alpha_{role}_new").max(initial=0) for role in "ij")
    if reached > run.problem.C / 3:
        return run.problem.C
    return rounded_up(float(reached), 2) if reached else 1.0


def alpha_scale(run: Run, top: float) -> Layout:
    """α is drawn as a share of `top`, which spares Plotly sizes such as 1e-40."""
    label = "C" if top == run.problem.C else short(top)
    axis = {"range": [-0.12, 1.14], "tickvals": [0, 1], "ticktext": ["0", label]}
    return {"yaxis": axis, "margin": {"l": max(44, 7 * len(label) + 12)}}


def layout(run: Run, top: float) -> Layout:
    m = len(run.alpha)
    ticks = {"tickmode": "linear", "dtick": 1} if m <= 12 else {"tickmode": "auto", "nticks": 7}
    return {"xaxis": {"range": [0.5 - m / 50, m + 0.5 + m / 50]} | ticks} | alpha_scale(run, top)


def backdrop(run: Run, top: float) -> Traces:
    return {"alphas.limit": xy([0, len(run.alpha) + 1], [1, 1])} if top == run.problem.C else {}


def bars(moment: Moment, top: float) -> Traces:
    traces, m = {}, len(moment.alpha)
    half_width = max(min(0.35, m / 20), m / 450)  # never much less than a pixel
    for name, label in CLASSES.items():
        members = np.flatnonzero((moment.alpha > 0) & (moment.run.problem.signs == label))
        heights = np.outer(moment.alpha[members] / top, [0, 1, 1, 0])
        corners = np.add.outer(members + 1, half_width * np.array([-1, -1, 1, 1]))
        traces[f"alphas.{name}"] = xy(corners, heights, 3)
    return traces


def pair(story: StepStory, top: float, when: str) -> Traces:
    """`when` is "old" or "new"."""
    step = story.step._asdict()
    return {
        f"alphas.{role}": xy([step[role] + 1], [step[f"alpha_{role}_{when}"] / top], 3)
        for role in "ij"
    }
