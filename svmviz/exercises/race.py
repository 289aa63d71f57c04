"""Every pair rule on one scene."""

import threading
from concurrent.futures import CancelledError
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from svmviz.content import text
from svmviz.core.jit import Floats, Ints
from svmviz.core.manual_pairs import BY_RULE
from svmviz.core.rules import RULES
from svmviz.core.solver import Solver
from svmviz.errors import InputError
from svmviz.figures.theme import FONT, Theme
from svmviz.model.scene import Scene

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
    """Starts at once, on a thread of its own, and runs one rule after another."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.results: list[RuleResult] = []
        self.error: InputError | None = None
        self.steps_so_far = 0
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._work, name="svmviz-race", daemon=True)
        self._thread.start()

    def ended(self, seconds: float = 0) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._is_cancelled = True

    def _work(self) -> None:
        try:
            for rule in RULES:
                self.results.append(self._result(rule))
        except InputError as error:
            self.error = error
        except CancelledError:
            return

    def _result(self, rule: str) -> RuleResult:
        scene = replace(
            self.scene, settings=replace(self.scene.settings, rule=rule), manual_pairs=BY_RULE
        )
        run = scene.solve(self._watch)
        n = len(run.steps)
        known = np.flatnonzero(~np.isnan(run.steps.column("gap"))) + 1  # see core/shrinking.py
        at = (
            np.unique(known[np.searchsorted(known, np.geomspace(1, n, SAMPLES).round())])
            if n
            else known
        )
        duals, gaps = (run.steps.column(name)[at - 1] for name in ("dual", "gap"))
        return RuleResult(rule, run.status, n, run.pairs_tried, run.dual, run.gap, at, duals, gaps)

    def _watch(self, solver: Solver) -> None:
        if self._is_cancelled:
            raise CancelledError
        self.steps_so_far = solver.steps_taken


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
