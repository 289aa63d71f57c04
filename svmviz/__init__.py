"""Learn how a support vector machine is trained, one SMO step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmviz.api import Run, lab, solve, solve_svr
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
    from svmviz.core.record import Step

__all__ = [
    "RBF",
    "Bell",
    "Exponential",
    "Kernel",
    "Linear",
    "Polynomial",
    "Product",
    "Run",
    "Scaled",
    "Sigmoid",
    "Step",
    "Sum",
    "UnitLength",
    "lab",
    "solve",
    "solve_svr",
]


def __getattr__(name: str) -> object:
    """Numba is imported on first use, so that the app's server can start before it."""
    if name in __all__:
        for module in map(
            import_module, ("svmviz.api", "svmviz.core.kernels", "svmviz.core.record")
        ):
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'svmviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
