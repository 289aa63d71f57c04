"""Every pair rule on one scene."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from svmviz.content import text
from svmviz.core.jit import Floats, Ints
from svmviz.core.manual_pairs import BY_RULE
from svmviz.core.rules import RULES
from svmviz.core.run import Run
from svmviz.errors import InputError
from svmviz.figures.theme import FONT, Theme
from svmviz.model.scene import Scene
from svmviz.model.solve_job import SolveJob

SAMPLES = 400  # along each curve
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


class RuleResult(NamedTuple):
    """What is kept of a run, which itself can take 150 MB."""

    rule: str
    status: str
    steps: int
    pairs_tried: int
    dual: float
    gap: float
    at: Ints  # the steps of the two curves
    duals: Floats
    gaps: Floats


class Race:
    """Runs one rule after another, a burst at a time."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.results: list[RuleResult] = []
        self.error: InputError | None = None
        self._job: SolveJob | None = None

    @property
    def is_done(self) -> bool:
        return self.error is not None or len(self.results) == len(RULES)

    @property
    def nbytes(self) -> int:
        return job.nbytes if (job := self._job) else 0

    @property
    def steps_so_far(self) -> int:
        return self._job.steps if self._job else 0

    def advance(self) -> bool:
        if self._job is None:
            settings = replace(self.scene.settings, rule=RULES[len(self.results)])
            self._job = SolveJob(replace(self.scene, settings=settings, manual_pairs=BY_RULE))
        if self._job.advance():
            self.results += [_result(self._job.run)] if self._job.run else []
            self.error, self._job = self._job.error, None
        return self.is_done


def _result(run: Run) -> RuleResult:
    n = len(run.steps)
    known = np.flatnonzero(~np.isnan(run.steps.column("gap"))) + 1  # shrinking leaves some unknown
    spread = np.geomspace(1, n, SAMPLES).round() if n else np.empty(0)
    at = np.unique(known[np.searchsorted(known, spread)])
    duals, gaps = (run.steps.column(name)[at - 1] for name in ("dual", "gap"))
    return RuleResult(run.rule, run.status, n, run.pairs_tried, run.dual, run.gap, at, duals, gaps)


def colour_of(rule: str, theme: Theme) -> str:
    return (theme.positive, theme.negative, theme.j, theme.i, theme.alert)[RULES.index(rule)]


def curves(race: Race, theme: Theme, language: str) -> go.Figure:
    """W beside the KKT gap. A gap of 0 or less is drawn at the foot of its axis."""
    tol, traces = race.scene.settings.tol, []
    for result, dash in zip(race.results, DASHES, strict=False):
        colour, name = colour_of(result.rule, theme), text(f"rule.{result.rule}", language)
        ends = {
            "size": [9 * (k == result.steps) for k in result.at],
            "opacity": 1,
            "line": {"width": 0},
        }
        style = {
            "x": result.at,
            "mode": "lines+markers",
            "marker": ends,
            "name": name,
            "legendgroup": name,
        }
        style["line"] = {"color": colour, "dash": dash, "width": 2.2}
        gaps = np.maximum(result.gaps, tol / 10)
        traces += [
            go.Scatter(y=result.duals, **style),
            go.Scatter(
                y=gaps, xaxis="x2", yaxis="y2", showlegend=False, hoverinfo="x+name", **style
            ),
        ]

    def axis(title: str, **more: object) -> dict[str, object]:
        look = {"gridcolor": theme.grid, "zeroline": False, "exponentformat": "power"}
        return (
            look
            | {"title": {"text": text(title, language), "standoff": 6}, "automargin": True}
            | more
        )

    steps = {"type": "log", "dtick": 1, "exponentformat": "none", "separatethousands": True}
    layout = {
        "template": {},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": FONT, "size": 15, "color": theme.ink},
        "margin": {"t": 36, "r": 10, "b": 44, "l": 56},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "itemwidth": 46},
        "xaxis": axis("race.step_axis", domain=[0, 0.46], **steps),
        "xaxis2": axis("race.step_axis", domain=[0.55, 1], anchor="y2", matches="x", **steps),
        "yaxis": axis("race.dual_axis"),
        "yaxis2": axis("race.gap_axis", type="log", anchor="x2", dtick=1),
    }
    line = {
        "type": "line",
        "xref": "x2 domain",
        "x0": 0,
        "x1": 1,
        "yref": "y2",
        "y0": tol,
        "y1": tol,
    }
    label = {"text": text("race.tolerance", language), "textposition": "start", "yanchor": "bottom"}
    shape = line | {"line": {"color": theme.muted, "width": 1}, "label": label}
    return go.Figure(traces, layout | {"shapes": [shape]})
