"""The public functions, and the run that they return."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, NDArray

from svmviz.content import DEFAULT_LANGUAGE, LANGUAGES
from svmviz.core import run as core
from svmviz.core.jit import Floats
from svmviz.core.kernels import Kernel
from svmviz.errors import InputError
from svmviz.io import arguments, arrays
from svmviz.model.given import Given
from svmviz.model.scene import Names, Scale
from svmviz.model.settings import MOST_CLASSES, NU, Settings, check_choice
from svmviz.model.tasks import task_of

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from svmviz.hosts.notebook.lab import Lab
    from svmviz.hosts.notebook.widget import Bundle


@dataclass(frozen=True, eq=False, repr=False)
class Run(core.Run):
    """A run that can show itself. What that takes is imported only when it is asked for."""

    feature_names: tuple[str, ...] = ()  # the columns of X, if it was a data frame
    names: Names = field(default_factory=Names)  # of the axes and classes, in pictures
    scale: Scale | None = None  # by which a Lab standardised the points before it solved them
    classes: NDArray[Any] | None = None  # the labels of −1 and +1. A regression has none

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x) for each row of X. A data frame must have the columns that were trained on."""
        columns = arrays.column_names(X)
        if columns and self.feature_names and columns != self.feature_names:
            raise InputError("X_columns", found=list(columns), wanted=list(self.feature_names))
        points = arrays.dense(X)
        if self.scale:
            rows = arrays.coordinates(points, flat_is_column=True)
            # Rows of another width are left for the core to refuse.
            points = (
                self.scale.standardised(rows) if rows.shape[1] == len(self.scale.mean) else rows
            )
        return super().decision_function(points)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """For each row of X, its label as y had it, a regression's value, or −1 for an outlier."""
        task = task_of(self.problem)
        predicted = task.predicted(task.f_at(self, X))
        return predicted if self.classes is None else self.classes[(predicted > 0).astype(int)]

    def figure(
        self, step: int | None = None, panel: str = "plane", theme: str = "light"
    ) -> go.Figure:
        """A Plotly figure of the model after `step` steps, by default the result.

        `panel` is "plane", "box", "parabola", "objective", "alphas" or "kkt".
        """
        from svmviz.export.figure import figure
        from svmviz.export.options import Options
        from svmviz.export.plan import RunPlan

        options = Options(step=step, theme=theme)
        plan = RunPlan(self, "png", options, own_names=self.names, needs_plane=panel == "plane")
        return figure(plan, panel)

    def export(self, path: str | os.PathLike[str], **options: Any) -> Path:
        """Write the run as .html, .mp4, .gif, .pptx, .pdf, .png, .svg, .csv or .tex, by its ending.

        The options are first, last, step, phase, by, most_steps, layout, resolution, speed,
        theme and title. A warning tells if steps were left out.
        """
        from svmviz.export.job import Export, saving_to
        from svmviz.export.options import Options, format_of
        from svmviz.export.plan import RunPlan

        plan = RunPlan(self, format_of(Path(path)), Options(**options), own_names=self.names)
        written = Export(plan, saving_to(Path(path))).finish()
        if plan.sampling and plan.options.most_steps is None:
            warnings.warn(plan.sampling, stacklevel=2)
        return written

    def _ipython_display_(self) -> None:
        """The player in Jupyter, over a still picture."""
        from svmviz.hosts.notebook.run_player import RunPlayer

        RunPlayer(self, self.names)._ipython_display_()

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        """The same as one output, which is what marimo asks for."""
        from svmviz.hosts.notebook.run_player import RunPlayer

        return RunPlayer(self, self.names)._repr_mimebundle_()


def _named(
    run: core.Run,
    feature_names: tuple[str, ...],
    names: Names,
    classes: NDArray[Any] | None,
    scale: Scale | None = None,
) -> Run:
    parts = {each.name: getattr(run, each.name) for each in fields(run)}
    return Run(**parts, feature_names=feature_names, names=names, classes=classes, scale=scale)


def _solved(given: Given) -> Run:
    return _named(given.solve(), given.feature_names, given.names, given.classes)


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
    class_weight: Mapping[Any, float] | str | None = None,
    nu: float | None = None,
    pairs: Sequence[tuple[int, int]] = (),
) -> Run:
    """Train a support vector classifier by SMO, and record every step.

    X has one row for each point, and y has two distinct labels, of which the larger is +1.
    `kernel`, `C`, `gamma`, `degree`, `coef0`, `tol` and `class_weight` mean what they mean in
    scikit-learn, and `C=math.inf` is the hard margin. `rule` picks the pairs, after any in `pairs`.
    With `nu` it is a ν-SVM, which has no C: see `run.equivalent_C`.
    Bad input raises ValueError. Check `run.status` before trusting the model.
    """
    given = arguments.classification(
        X, y, gamma, pairs,
        kernel=kernel, C=C, degree=degree, coef0=coef0, rule=rule, tol=tol, max_steps=max_steps,
        seed=seed, class_weight=class_weight, nu=nu,
    )  # fmt: skip
    return _solved(given)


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
    given = arguments.regression(
        X, y, gamma, pairs,
        epsilon=epsilon, kernel=kernel, C=C, degree=degree, coef0=coef0, rule=rule, tol=tol,
        max_steps=max_steps, seed=seed,
    )  # fmt: skip
    return _solved(given)


def solve_one_class(
    X: ArrayLike,
    nu: float = NU,
    kernel: str | Kernel = Settings.kernel,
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
    """Find a boundary around unlabelled points, with a share of at most `nu` left outside it.

    f is negative for an outlier, for which `run.predict` gives −1. The rest is as in `solve`.
    """
    given = arguments.one_class(
        X, gamma, pairs,
        nu=nu, kernel=kernel, degree=degree, coef0=coef0, rule=rule, tol=tol, max_steps=max_steps,
        seed=seed,
    )  # fmt: skip
    return _solved(given)


def lab(
    X: ArrayLike, y: ArrayLike | None = None, *, language: str = DEFAULT_LANGUAGE, **options: Any
) -> Lab[Run]:
    """The live Lab in a notebook. Drag a point or move C, then read `.run`, `.X` and `.y`.

    The options are those of `solve`. With `epsilon` it is a regression, as in `solve_svr`, and
    with no y it is one-class. Three to six classes are combined by `multiclass`, "ovo" or "ovr".
    Points that do not fit the plane get the other panels and the model's settings.
    """
    from svmviz.hosts.notebook.lab import Lab

    check_choice("language", language, LANGUAGES)
    options_of_the_lab = [each.name for each in fields(Settings) if each.name != "one_class"]
    for name in options:
        check_choice("option", name, (*options_of_the_lab, "pairs"))
    if y is None:
        given = arguments.one_class(X, **options)
    elif "epsilon" in options:
        given = arguments.regression(X, y, **options)
    else:
        given = arguments.classification(X, y, most_classes=MOST_CLASSES, **options)
    return Lab(given, language, _named)
