"""Learn how a support vector machine is trained, one SMO step at a time."""

from svmviz.api import Run, solve, solve_svr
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
    "solve",
    "solve_svr",
]
