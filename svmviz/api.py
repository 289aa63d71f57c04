"""`svmviz.solve`: check the input, then hand it to the core."""

from collections.abc import Callable, Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.jit import Floats
from svmviz.core.kernels import Kernel
from svmviz.core.problem import classification
from svmviz.core.run import Run
from svmviz.core.solver import Solver
from svmviz.errors import InputError
from svmviz.settings import Settings

LARGEST_COORDINATE = 1e150  # its square must fit in a float64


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
    points = _coordinates(X)
    if isinstance(gamma, str):
        gamma = _named_gamma(gamma, points)
    settings = Settings(kernel, C, gamma, degree, coef0, rule, tol, max_steps, seed)
    return solve_points(points, _signs(y, len(points)), settings, list(pairs))


def solve_points(
    X: Floats,
    signs: Floats,
    settings: Settings,
    pairs: Sequence[tuple[int, int]] = (),
    watch: Callable[[Solver], None] = lambda solver: None,
) -> Run:
    """Solve checked points. `watch` is called between bursts of steps, and may raise to give up."""
    if len(signs) == 0:
        raise InputError("no_points")
    if signs.min() == signs.max():
        raise InputError("one_class")
    _check_pairs(pairs, len(signs))
    problem = classification(X, signs, settings.build_kernel(), settings.C)
    try:
        solver = Solver(
            problem, settings.rule, settings.tol, settings.max_steps, settings.seed, pairs
        )
        while (run := solver.advance()) is None:
            watch(solver)
    except OverflowError:
        raise InputError("overflow") from None
    return run


def _coordinates(X: ArrayLike) -> Floats:
    try:
        if np.iscomplexobj(X):
            raise TypeError
        points = np.array(X, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError("X_numbers") from None
    if points.ndim > 0 and len(points) == 0:
        raise InputError("no_points")
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("X_shape", shape=points.shape)
    if len(bad := np.argwhere(~(np.abs(points) <= LARGEST_COORDINATE))):
        row, column = bad[0]
        key = "X_large" if np.isfinite(points[row, column]) else "X_finite"
        raise InputError(key, row=row, column=column, value=points[row, column])
    return points


def _signs(y: ArrayLike, m: int) -> Floats:
    labels = np.asarray(y)
    if labels.shape != (m,):
        raise InputError("y_shape", shape=labels.shape, m=m)
    try:
        # Among text, NumPy would turn a NaN into the label "nan".
        classes = np.unique(np.asarray(y, dtype=object) if labels.dtype.kind in "US" else labels)
    except TypeError:  # None, or text among numbers, cannot be sorted
        raise InputError("y_missing") from None
    if (classes != classes).any():  # only NaN differs from itself
        raise InputError("y_missing")
    if len(classes) > 2:
        raise InputError("many_classes", count=len(classes))
    return np.where(labels == classes[-1], 1.0, -1.0)


def _named_gamma(name: str, X: Floats) -> float:
    """scikit-learn's two recipes for γ."""
    if name == "auto":
        return 1 / int(X.shape[1])
    if name == "scale":
        variance = float(X.var())
        return 1 / (int(X.shape[1]) * variance) if variance else 1.0
    raise InputError("positive", name="gamma", value=repr(name))


def _check_pairs(pairs: Sequence[tuple[int, int]], m: int) -> None:
    for pair in pairs:
        indices = np.ravel(pair).tolist()
        in_range = all(isinstance(t, Integral) and 0 <= int(t) < m for t in indices)
        if len(indices) != 2 or not in_range or indices[0] == indices[1]:
            raise InputError("pair", pair=pair, last=m - 1)
