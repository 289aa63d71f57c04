"""Checks the input, then hands it to the core."""

from collections.abc import Callable, Iterable
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.jit import Floats
from svmviz.core.problem import Problem, classification, regression
from svmviz.core.run import Run
from svmviz.core.solver import Solver
from svmviz.core.turns import BY_RULE, Turns
from svmviz.errors import InputError
from svmviz.settings import LARGEST_VALUE, Settings


def _problem(X: Floats, y: Floats, settings: Settings) -> Problem:
    X, y = np.array(X, float, order="C"), np.array(y, float)
    if len(y) == 0:
        raise InputError("no_points")
    if settings.epsilon is not None:
        return regression(X, y, settings.build_kernel(), settings.C, settings.epsilon)
    if y.min() == y.max():
        raise InputError("one_class")
    return classification(X, y, settings.build_kernel(), settings.C)


def solve_points(
    X: Floats,
    y: Floats,
    settings: Settings,
    turns: Turns = BY_RULE,
    watch: Callable[[Solver], None] = lambda solver: None,
) -> Run:
    """Solve checked points. `watch` is called between bursts of steps, and may raise to give up."""
    problem = _problem(X, y, settings)
    try:
        solver = Solver(
            problem, settings.rule, settings.tol, settings.max_steps, settings.seed, turns
        )
        while (run := solver.advance()) is None:
            watch(solver)
    except OverflowError:
        raise InputError("overflow") from None
    return run


def _numbers(given: ArrayLike, error: str) -> Floats:
    try:
        if np.iscomplexobj(given):
            raise TypeError
        return np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(error) from None


def coordinates(X: ArrayLike, flat_is_column: bool = False) -> Floats:
    points = _numbers(X, "X_numbers")
    if flat_is_column and points.ndim == 1:
        points = points[:, None]
    if points.ndim > 0 and len(points) == 0:
        raise InputError("no_points")
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("X_shape", shape=points.shape)
    if len(bad := np.argwhere(~(np.abs(points) <= LARGEST_VALUE))):
        row, column = bad[0]
        key = "X_large" if np.isfinite(points[row, column]) else "X_finite"
        raise InputError(key, row=row, column=column, value=points[row, column])
    return points


def signs_of(y: ArrayLike, m: int) -> Floats:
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


def values_of(y: ArrayLike, m: int) -> Floats:
    values = _numbers(y, "y_numbers")
    if values.shape != (m,):
        raise InputError("y_shape", shape=values.shape, m=m)
    if len(bad := np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE))):
        raise InputError("y_value", row=bad[0], value=values[bad[0]])
    return values


def named_gamma(name: str, X: Floats) -> float:
    """scikit-learn's two recipes for γ."""
    if name == "auto":
        return 1 / int(X.shape[1])
    if name == "scale":
        variance = float(X.var())
        return 1 / (int(X.shape[1]) * variance) if variance else 1.0
    raise InputError("positive", name="gamma", value=repr(name))


def opening_turns(pairs: Iterable[tuple[int, int]], m: int) -> Turns:
    pairs = list(pairs)
    for pair in pairs:
        indices = np.ravel(pair).tolist()
        in_range = all(isinstance(t, Integral) and 0 <= int(t) < m for t in indices)
        if len(indices) != 2 or not in_range or indices[0] == indices[1]:
            raise InputError("pair", pair=pair, last=m - 1)
    return Turns.opening(np.ravel(pair).tolist() for pair in pairs)
