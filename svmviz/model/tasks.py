"""What sets one task apart from another: its points, its settings and its problem.

The layers above add what only they can know, each in a `tasks.py` of its own: `io` how a table
holds the points, `explain` the wording, and `figures` the drawing. Nothing else asks.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType

import numpy as np

from svmviz.core import problem as problems
from svmviz.core.jit import Floats
from svmviz.core.problem import Problem
from svmviz.core.quality import mistakes, predicted_signs, rmse
from svmviz.errors import InputError
from svmviz.model.settings import CLASSIFICATION, EPSILON, REGRESSION, Settings

LARGEST_BOUND = 1e300


class Task(ABC):
    name: str
    problem_type: type[Problem]  # by which a run is known to be this task's
    columns: tuple[str, ...]  # of a point in a file: the two axes, then any label
    features: int  # how many of those the kernel sees. The next is the point's output
    classes: tuple[int, ...] = ()  # the signs of its labels
    variables: tuple[str, ...] = ("α",)  # that each point has
    own_settings: Mapping[str, float] = MappingProxyType({})  # with their usual values
    rbf_boost: float = 1  # the factor on an RBF kernel's default γ and C
    key_prefix: str = ""  # of the strings and equations that it has its own form of
    opening_preset: str
    error_name: str  # as `solve --json` has it

    @abstractmethod
    def problem(self, X: Floats, y: Floats, settings: Settings) -> Problem: ...

    @abstractmethod
    def predicted(self, f: Floats) -> Floats:
        """The sign, or the value, that each f stands for."""

    @abstractmethod
    def error(self, y: Floats, f: Floats) -> float:
        """How badly f predicts y."""

    def weights(self, y: Floats, settings: Settings) -> Sequence[float]:
        """The factor on C for each class."""
        if settings.class_weight == "balanced":
            return problems.balanced_weights(y, self.classes)
        return settings.class_weight or [1] * len(self.classes)

    def lacks_a_class(self, y: Floats) -> bool:
        return any(sign not in y for sign in self.classes)

    def output_deviation(self, y: Floats) -> float:
        """The size of the unit that C and the tolerance are in. A label has no unit."""
        return 1

    def places(self, problem: Problem) -> Floats:
        """Where the points are drawn."""
        return problem.X

    def has_plane(self, X: Floats) -> bool:
        """Whether points with these features can be drawn."""
        return bool(X.shape[1] == self.features)

    def rows(self, X: Floats, y: Floats) -> Floats:
        """The points as the player holds them. Without a plane, they lose or gain features."""
        return np.column_stack([X[:, 0], X[:, 1] if X.shape[1] > 1 else np.zeros(len(X)), y])

    def aspect(self, deviations: Sequence[float]) -> float | None:
        """A margin is a distance, and needs axes of one scale: that of the features' deviations."""
        return deviations[-1] / deviations[0]

    def uses(self, setting: str) -> bool:
        return task_owning(setting) in (None, self)

    def variable(self, problem: Problem, t: int) -> str:
        """Which of its point's variables this one is."""
        return self.variables[t // len(problem.X)]


class Classification(Task):
    name = CLASSIFICATION
    problem_type = Problem
    columns, features = ("x1", "x2", "label"), 2
    classes = (-1, 1)
    opening_preset = "overlapping"
    error_name = "error"

    def problem(self, X: Floats, y: Floats, settings: Settings) -> Problem:
        weights, C = self.weights(y, settings), settings.C
        if (
            settings.class_weight
            and math.isfinite(C)
            and not all(0 < C * weight < LARGEST_BOUND for weight in weights)
        ):
            raise InputError("overflow")
        return problems.classification(X, y, settings.build_kernel(), C, weights)

    def predicted(self, f: Floats) -> Floats:
        return predicted_signs(f)

    def error(self, y: Floats, f: Floats) -> float:
        return mistakes(y, f) / len(y)


class Regression(Task):
    name = REGRESSION
    problem_type = problems.Regression
    columns, features = ("x", "y"), 1
    variables = ("α", "α*")
    own_settings = MappingProxyType({"epsilon": EPSILON})
    rbf_boost = 2  # a curve needs narrower bumps than a boundary, and a C that lets f reach y
    key_prefix = "svr."
    opening_preset = "sinc"
    error_name = "rmse"

    def problem(self, X: Floats, y: Floats, settings: Settings) -> Problem:
        assert settings.epsilon is not None
        return problems.regression(X, y, settings.build_kernel(), settings.C, settings.epsilon)

    def predicted(self, f: Floats) -> Floats:
        return f

    def error(self, y: Floats, f: Floats) -> float:
        return rmse(y, f)

    def output_deviation(self, y: Floats) -> float:
        return float((y - y[0]).std())  # measured from the first, a constant y gets exactly 0

    def places(self, problem: Problem) -> Floats:
        return np.column_stack([problem.X, problem.y])

    def rows(self, X: Floats, y: Floats) -> Floats:
        return np.column_stack([X[:, 0], y, np.ones(len(X))])

    def aspect(self, deviations: Sequence[float]) -> None:
        """x and y are unlike, so each fills its axis."""


_TASKS = {task.name: task for task in (Classification(), Regression())}
_BY_PROBLEM = {task.problem_type: task for task in _TASKS.values()}
_BY_SETTING = {setting: task for task in _TASKS.values() for setting in task.own_settings}


def task_named(name: str) -> Task:
    return _TASKS[name]


def task_of(problem: Problem) -> Task:
    return _BY_PROBLEM[type(problem)]


def has_plane(problem: Problem) -> bool:
    return task_of(problem).has_plane(problem.X)


def task_owning(setting: str) -> Task | None:
    """None for a setting that all tasks have."""
    return _BY_SETTING.get(setting)
