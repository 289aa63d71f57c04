"""The choices that shape a run. Their defaults and limits are stated here and nowhere else."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any

from svmviz.core.kernels import (
    RBF,
    Bell,
    Exponential,
    Kernel,
    Linear,
    Polynomial,
    Product,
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

Basic = Linear | Polynomial | RBF | Sigmoid | Exponential
FAMILIES: dict[str, type[Basic]] = {**KERNELS, "exp": Exponential}  # what a blueprint builds from
WAYS = ("sum", "product", "unit", "bell")
SUBSCRIPTS = "₁₂"


def parameters_of(kernel: str) -> list[str]:
    """The settings that a named kernel uses."""
    return [each.name for each in fields(KERNELS[kernel])]


def family_of(kernel: Basic) -> str:
    return next(name for name, family in FAMILIES.items() if isinstance(kernel, family))


@dataclass(frozen=True)
class Blueprint:
    """The choices that make a built kernel, in the Lab and in the course. A way uses only some."""

    way: str = "sum"
    first: Basic = field(default_factory=Linear)
    second: Basic = field(default_factory=RBF)
    a1: float = 1.0  # the weights of a sum
    a2: float = 1.0
    gamma: float = 1.0  # of the bell

    def __post_init__(self) -> None:
        _check_choice("way", self.way, WAYS)
        for name in ("a1", "a2", "gamma"):
            object.__setattr__(self, name, _checked(name, getattr(self, name)))

    @property
    def parts(self) -> tuple[Basic, ...]:
        return (self.first, self.second) if self.way in ("sum", "product") else (self.first,)

    def build(self) -> Sum | Product | Scaled:
        if self.way == "sum":
            return Sum(self.first, self.second, self.a1, self.a2)
        if self.way == "product":
            return Product(self.first, self.second)
        return Scaled(
            self.first, UnitLength(self.first) if self.way == "unit" else Bell(self.gamma)
        )

    def matching(self, kernel: str | Kernel) -> Blueprint | None:
        """These choices, changed as far as it takes to build `kernel`. None if no choices do."""
        if isinstance(kernel, str) or not all(isinstance(part, Basic) for part in kernel.parts):
            return None
        parts: dict[str, Any] = dict(zip(("first", "second"), kernel.parts, strict=False))
        match kernel:
            case Sum(a=a1, b=a2):
                return replace(self, way="sum", a1=a1, a2=a2, **parts)
            case Product():
                return replace(self, way="product", **parts)
            case Scaled(inner, UnitLength(measured)) if measured == inner:
                return replace(self, way="unit", **parts)
            case Scaled(g=Bell(gamma)):
                return replace(self, way="bell", gamma=gamma, **parts)
        return None

    @property
    def formula(self) -> str:
        """The key of its equation."""
        return f"kernels.{self.way if len(self.parts) == 2 else 'scaled'}"

    def legend(self) -> list[tuple[str, dict[str, str]]]:
        """What the symbols of that equation stand for: strings' keys, with their values."""
        entries = [
            (family_of(part), asdict(part) | {"n": n})
            for part, n in zip(self.parts, SUBSCRIPTS, strict=False)
        ]
        own = {"sum": ("a1", "a2"), "unit": (), "bell": ("gamma",)}
        if self.way in own:
            entries.append((self.way, {name: getattr(self, name) for name in own[self.way]}))
        return [
            (f"built.where.{name}", {key: _typed(value) for key, value in values.items()})
            for name, values in entries
        ]


def _typed(value: float | str) -> str:
    """In full, as the user gave it."""
    return value if isinstance(value, str) else f"{value:.12g}".replace("-", "−")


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

    def __post_init__(self) -> None:
        if isinstance(self.kernel, Kernel):
            _check_kernel(self.kernel)
        else:
            _check_choice("kernel", self.kernel, tuple(KERNELS))
        _check_choice("rule", self.rule, RULES)
        for name in ("C", "gamma", "degree", "coef0", "tol", "max_steps", "seed"):
            object.__setattr__(self, name, _checked(name, getattr(self, name)))

    def build_kernel(self) -> Kernel:
        if isinstance(self.kernel, Kernel):
            return self.kernel
        values = {name: getattr(self, name) for name in parameters_of(self.kernel)}
        return KERNELS[self.kernel](**values)


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError("choice", name=name, value=repr(value), choices=", ".join(choices))


def _checked(name: str, value: object) -> float:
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
    elif name == "coef0":
        if not math.isfinite(number):
            raise InputError("finite", name=name, value=value)
    elif not 0 < number < math.inf:
        raise InputError("positive", name=name, value=value)
    return number


def _check_kernel(kernel: Kernel) -> None:
    for name in ("a", "b") if isinstance(kernel, Sum) else ("gamma", "coef0", "degree"):
        if hasattr(kernel, name):
            _checked(name, getattr(kernel, name))
    g = kernel.g if isinstance(kernel, Scaled) else None
    if isinstance(g, Bell):
        _checked("gamma", g.gamma)
    for part in (*kernel.parts, g.kernel) if isinstance(g, UnitLength) else kernel.parts:
        if not isinstance(part, Kernel):
            raise InputError("kernel_part", value=repr(part))
        _check_kernel(part)
