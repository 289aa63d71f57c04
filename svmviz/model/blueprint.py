"""The choices that make a built kernel. Nothing that a user types is ever evaluated."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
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
from svmviz.model.settings import KERNELS, check_choice, checked

Basic = Linear | Polynomial | RBF | Sigmoid | Exponential
FAMILIES: dict[str, type[Basic]] = {**KERNELS, "exp": Exponential}  # what a blueprint builds from
WAYS = ("sum", "product", "unit", "bell")
SUBSCRIPTS = "₁₂"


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
        check_choice("way", self.way, WAYS)
        for name in ("a1", "a2", "gamma"):
            object.__setattr__(self, name, checked(name, getattr(self, name)))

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
