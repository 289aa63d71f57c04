"""The choices that shape a run. Their defaults and limits are stated here and nowhere else."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from numbers import Integral, Real

from svmviz.core.kernels import (
    RBF,
    Bell,
    Kernel,
    Linear,
    Polynomial,
    Scaled,
    Sigmoid,
    Sum,
    UnitLength,
)
from svmviz.core.rules import RULES
from svmviz.errors import InputError

KERNELS: dict[str, type[Linear | Polynomial | RBF | Sigmoid]] = {
    "linear": Linear,
    "poly": Polynomial,
    "rbf": RBF,
    "sigmoid": Sigmoid,
}
HIGHEST_DEGREE = 1000
EPSILON = 0.1
LARGEST_VALUE = 1e150  # its square must fit in a float64
CLASSIFICATION, REGRESSION = TASKS = ("classification", "regression")


def parameters_of(kernel: str) -> list[str]:
    """The settings that a named kernel uses."""
    return [each.name for each in fields(KERNELS[kernel])]


@dataclass(frozen=True)
class Settings:
    kernel: str | Kernel = "rbf"
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    rule: str = "second-order"
    tol: float = 1e-3
    max_steps: int = 1_000_000
    seed: int = 0
    epsilon: float | None = None  # the half-height of the tube, which makes it a regression

    def __post_init__(self) -> None:
        if isinstance(self.kernel, Kernel):
            _check_kernel(self.kernel)
        else:
            check_choice("kernel", self.kernel, tuple(KERNELS))
        check_choice("rule", self.rule, RULES)
        for name in ("C", "gamma", "degree", "coef0", "tol", "max_steps", "seed"):
            object.__setattr__(self, name, checked(name, getattr(self, name)))
        if self.epsilon is not None:
            object.__setattr__(self, "epsilon", checked("epsilon", self.epsilon))

    @property
    def task(self) -> str:
        return CLASSIFICATION if self.epsilon is None else REGRESSION

    def build_kernel(self) -> Kernel:
        if isinstance(self.kernel, Kernel):
            return self.kernel
        values = {name: getattr(self, name) for name in parameters_of(self.kernel)}
        return KERNELS[self.kernel](**values)


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError("choice", name=name, value=repr(value), choices=", ".join(choices))


def checked(name: str, value: object) -> float:
    """The value as a plain int or float, if it suits the setting."""
    try:
        number = float(value) if isinstance(value, Real) else math.nan
    except OverflowError:  # an int beyond any float
        number = math.nan
    if name == "degree":
        if not (number.is_integer() and 1 <= number <= HIGHEST_DEGREE):
            raise InputError("between", name=name, low=1, high=HIGHEST_DEGREE, value=value)
        return int(number)
    if name in ("max_steps", "seed"):
        if not (number.is_integer() and number >= 0):
            raise InputError("whole", name=name, value=value)
        return int(value) if isinstance(value, Integral) else int(number)
    if name == "C":
        if not number > 0:
            raise InputError("C", value=value)
    elif name == "epsilon":
        if not 0 <= number <= LARGEST_VALUE:
            raise InputError("epsilon", value=value)
    elif name == "coef0":
        if not math.isfinite(number):
            raise InputError("finite", name=name, value=value)
    elif not 0 < number < math.inf:
        raise InputError("positive", name=name, value=value)
    return number


def _check_kernel(kernel: Kernel) -> None:
    for name in ("a", "b") if isinstance(kernel, Sum) else ("gamma", "coef0", "degree"):
        if hasattr(kernel, name):
            checked(name, getattr(kernel, name))
    g = kernel.g if isinstance(kernel, Scaled) else None
    if isinstance(g, Bell):
        checked("gamma", g.gamma)
    for part in (*kernel.parts, g.kernel) if isinstance(g, UnitLength) else kernel.parts:
        if not isinstance(part, Kernel):
            raise InputError("kernel_part", value=repr(part))
        _check_kernel(part)
