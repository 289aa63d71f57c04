"""Each point's α against its y·f. The KKT conditions are a staircase that all must reach."""

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.replay import Moment
from svmviz.core.run import Run
from svmviz.figures.alphas import alpha_scale, pair_markers
from svmviz.figures.theme import Layout, Theme, Trace, Traces, line, markers, panel, translucent, xy
from svmviz.story.step import StepStory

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


def layout(run: Run, top: float) -> Layout:
    return alpha_scale(run, top)


def staircase(run: Run, top: float) -> Traces:
    """α = C where y·f < 1, α = 0 where y·f > 1, and anything between on the margin."""
    C = min(run.problem.C / top, 2)
    return {"kkt.staircase": xy([LOWEST - 1, 1, 1, HIGHEST + 1], [C, C, 0, 0])}


def points(moment: Moment, top: float) -> Traces:
    groups = {"satisfied": ~moment.violators, "violating": moment.violators}
    return {
        f"kkt.{name}": _spots(moment.margins[members], moment.alpha[members] / top)
        for name, members in groups.items()
    }


def _spots(margins: Floats, shares: Floats) -> Trace:
    across, up = SPOTS / (HIGHEST - LOWEST), SPOTS / 3
    spots = np.unique(
        np.round(np.clip(margins, LOWEST, HIGHEST) * across) + 1j * np.round(shares * up)
    )
    return xy(spots.real / across, spots.imag / up, 3)


def pair_before(story: StepStory, top: float) -> Traces:
    step, targets = story.step, story.run.problem.targets
    return _pair(
        i=(story.y_i * (step.E_i + targets[step.i]), step.alpha_i_old / top),
        j=(story.y_j * (step.E_j + targets[step.j]), step.alpha_j_old / top),
    )


def pair_after(story: StepStory, moment: Moment, top: float) -> Traces:
    i, j = story.step.i, story.step.j
    return _pair(
        i=(moment.margins[i], moment.alpha[i] / top), j=(moment.margins[j], moment.alpha[j] / top)
    )


def _pair(**places: tuple[float, float]) -> Traces:
    return {
        f"kkt.{role}": xy([min(max(margin, LOWEST), HIGHEST)], [share], 3)
        for role, (margin, share) in places.items()
    }
