"""The public functions, and the run that they return."""

from __future__ import annotations

import html
import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from svmviz.core import run as core
from svmviz.core.jit import Floats
from svmviz.core.kernels import Kernel
from svmviz.errors import InputError
from svmviz.io import arrays
from svmviz.model.defaults import suited
from svmviz.model.scene import Names
from svmviz.model.settings import EPSILON, Settings
from svmviz.model.solving import named_gamma, solve_points

if TYPE_CHECKING:
    import plotly.graph_objects as go

NOTEBOOK_STEPS = 300  # every output is saved in the notebook's file


@dataclass(frozen=True, eq=False, repr=False)
class Run(core.Run):
    """A run that can show itself. What that takes is imported only when it is asked for."""

    feature_names: tuple[str, ...] = ()  # the columns of X, if it was a data frame
    names: Names = field(default_factory=Names)  # of the axes and classes, in pictures

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x) for each row of X. A data frame must have the columns that were trained on."""
        columns = arrays.column_names(X)
        if columns and self.feature_names and columns != self.feature_names:
            raise InputError("X_columns", found=list(columns), wanted=list(self.feature_names))
        return super().decision_function(arrays.dense(X))

    def figure(
        self, step: int | None = None, panel: str = "plane", theme: str = "light"
    ) -> go.Figure:
        """A Plotly figure of the model after `step` steps, by default the result.

        `panel` is "plane", "box", "parabola", "objective", "alphas" or "kkt".
        """
        from svmviz.export.figure import figure
        from svmviz.export.options import Options
        from svmviz.export.plan import Plan

        return figure(
            Plan(self, "png", Options(step=step, theme=theme), own_names=self.names), panel
        )

    def export(self, path: str | os.PathLike[str], **options: Any) -> Path:
        """Write the run as .html, .mp4, .gif, .pdf, .png, .csv or .tex, by the path's ending.

        The options are first, last, step, phase, by, most_steps, layout, resolution, speed,
        theme and title. A warning tells if steps were left out.
        """
        from svmviz.export.job import Export, saving_to
        from svmviz.export.options import Options, format_of
        from svmviz.export.plan import Plan

        plan = Plan(self, format_of(Path(path)), Options(**options), own_names=self.names)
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
        plan = Plan(self, "html", Options(most_steps=NOTEBOOK_STEPS), own_names=self.names)
        page = html.escape("".join(part for part, _ in html_parts(plan)))
        style = "width: 100%; max-width: 1280px; aspect-ratio: 3 / 2; border: 0"
        return f'<iframe title="svmviz" style="{style}" allowfullscreen srcdoc="{page}"></iframe>'


def solve(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str | Kernel = Settings.kernel,
    C: float = Settings.C,
    gamma: float | str = "scale",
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
    points = arrays.coordinates(X)
    if isinstance(gamma, str):
        gamma = named_gamma(gamma, points)
    settings = Settings(kernel, C, gamma, degree, coef0, rule, tol, max_steps, seed)
    signs, classes = arrays.signs_of(y, len(points))
    run = solve_points(points, signs, settings, arrays.opening_pairs(pairs, len(points)))
    features = arrays.column_names(X)
    across, up, *_ = *features, "", ""
    names = Names("", across, up, positive=classes[1], negative=classes[-1])
    return Run(**vars(run), feature_names=features, names=names)


def solve_svr(
    X: ArrayLike,
    y: ArrayLike,
    epsilon: float | None = None,
    kernel: str | Kernel = Settings.kernel,
    C: float | None = None,
    gamma: float | str = "scale",
    degree: int = Settings.degree,
    coef0: float = Settings.coef0,
    rule: str = Settings.rule,
    tol: float | None = None,
    max_steps: int = Settings.max_steps,
    seed: int = Settings.seed,
    *,
    pairs: Sequence[tuple[int, int]] = (),
) -> Run:
    """Fit a support vector regression by the same SMO. Errors up to `epsilon` cost nothing.

    X is a column, or a plain list, of m values of x. The other options are those of `solve`.
    `epsilon`, `C` and `tol` are in y's units: left out, they are 0.1, 1 and 0.001 for data near
    unit scale, and otherwise follow its scale.
    `run.alpha` is (α₁…αₘ, α₁*…αₘ*), and a step's i and j count those 2m variables.
    """
    points = arrays.coordinates(X, flat_is_column=True)
    values = arrays.values_of(y, len(points))
    if isinstance(gamma, str):
        gamma = named_gamma(gamma, points)
    options = {"epsilon": epsilon, "C": C, "tol": tol}
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    settings = Settings(
        kernel, gamma=gamma, degree=degree, coef0=coef0, rule=rule, max_steps=max_steps, seed=seed,
        **{"epsilon": EPSILON} | given,
    )  # fmt: skip
    settings = suited(settings, options.keys() - given.keys(), points, values)
    run = solve_points(points, values, settings, arrays.opening_pairs(pairs, 2 * len(points)))
    features = arrays.column_names(X)
    names = Names(across="".join(features[:1]), up="".join(arrays.column_names(y)))
    return Run(**vars(run), feature_names=features, names=names)
