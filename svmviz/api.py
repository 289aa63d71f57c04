"""The public functions, and the run that they return."""

from __future__ import annotations

import html
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from svmviz.core import run as core
from svmviz.core.kernels import Kernel
from svmviz.settings import EPSILON, Settings, checked
from svmviz.solving import (
    coordinates,
    named_gamma,
    opening_turns,
    signs_of,
    solve_points,
    values_of,
)

if TYPE_CHECKING:
    import plotly.graph_objects as go

NOTEBOOK_STEPS = 300  # every output is saved in the notebook's file


class Run(core.Run):
    """A run that can show itself. What that takes is imported only when it is asked for."""

    @staticmethod
    def of(run: core.Run) -> Run:
        return Run(**vars(run))

    def figure(
        self, step: int | None = None, panel: str = "plane", theme: str = "light"
    ) -> go.Figure:
        """A Plotly figure of the model after `step` steps, by default the result.

        `panel` is "plane", "box", "parabola", "objective", "alphas" or "kkt".
        """
        from svmviz.export.figure import figure
        from svmviz.export.options import Options
        from svmviz.export.plan import Plan

        return figure(Plan(self, "png", Options(step=step, theme=theme)), panel)

    def export(self, path: str | os.PathLike[str], **options: Any) -> Path:
        """Write the run as .html, .mp4, .gif, .pdf, .png, .csv or .tex, by the path's ending.

        The options are first, last, step, phase, by, most_steps, layout, resolution, speed,
        theme and title. A warning tells if steps were left out.
        """
        from svmviz.export.job import Export, saving_to
        from svmviz.export.options import Options, format_of
        from svmviz.export.plan import Plan

        plan = Plan(self, format_of(Path(path)), Options(**options))
        written = Export(plan, saving_to(Path(path))).finish()
        if plan.sampling and plan.options.most_steps is None:
            warnings.warn(plan.sampling, stacklevel=2)
        return written

    def _repr_html_(self) -> str | None:
        """The player, in a notebook. None, where there is no plane to draw, gives plain text."""
        from svmviz.export.options import Options
        from svmviz.export.page import html_parts
        from svmviz.export.plan import Plan, can_be_drawn

        if not can_be_drawn(self):
            return None
        plan = Plan(self, "html", Options(most_steps=NOTEBOOK_STEPS))
        page = html.escape("".join(part for part, _ in html_parts(plan)))
        style = "width: 100%; max-width: 1280px; aspect-ratio: 3 / 2; border: 0"
        return f'<iframe title="svmviz" style="{style}" allowfullscreen srcdoc="{page}"></iframe>'


def solve(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str | Kernel = Settings.kernel,
    C: float = Settings.C,
    gamma: float | str = Settings.gamma,
    degree: int = Settings.degree,
    coef0: float = Settings.coef0,
    rule: str = Settings.rule,
    tol: float = Settings.tol,
    max_steps: int = Settings.max_steps,
    seed: int = Settings.seed,
    *,
    pairs: Sequence[tuple[int, int]] = (),
) -> Run:
    """Train a support vector classifier by SMO, and record every step.

    X has one row for each point, and y has two distinct labels, of which the larger is +1.
    `kernel`, `C`, `gamma`, `degree`, `coef0` and `tol` mean what they mean in scikit-learn,
    and `C=math.inf` is the hard margin. `rule` picks the pairs, after any given in `pairs`.
    Bad input raises ValueError. Check `run.status` before trusting the model.
    """
    points = coordinates(X)
    if isinstance(gamma, str):
        gamma = named_gamma(gamma, points)
    settings = Settings(kernel, C, gamma, degree, coef0, rule, tol, max_steps, seed)
    signs, turns = signs_of(y, len(points)), opening_turns(pairs, len(points))
    return Run.of(solve_points(points, signs, settings, turns))


def solve_svr(
    X: ArrayLike,
    y: ArrayLike,
    epsilon: float = EPSILON,
    kernel: str | Kernel = Settings.kernel,
    C: float = Settings.C,
    gamma: float | str = Settings.gamma,
    degree: int = Settings.degree,
    coef0: float = Settings.coef0,
    rule: str = Settings.rule,
    tol: float = Settings.tol,
    max_steps: int = Settings.max_steps,
    seed: int = Settings.seed,
    *,
    pairs: Sequence[tuple[int, int]] = (),
) -> Run:
    """Fit a support vector regression by the same SMO. Errors up to `epsilon` cost nothing.

    X is a column, or a plain list, of m values of x. The other options are those of `solve`.
    `run.alpha` is (α₁…αₘ, α₁*…αₘ*), and a step's i and j count those 2m variables.
    """
    points, epsilon = coordinates(X, flat_is_column=True), checked("epsilon", epsilon)
    if isinstance(gamma, str):
        gamma = named_gamma(gamma, points)
    settings = Settings(kernel, C, gamma, degree, coef0, rule, tol, max_steps, seed, epsilon)
    values, turns = values_of(y, len(points)), opening_turns(pairs, 2 * len(points))
    return Run.of(solve_points(points, values, settings, turns))
