"""Learn how a support vector machine is trained, one SMO step at a time."""

from svmviz.api import solve
from svmviz.core.kernels import RBF, Kernel, Linear, Polynomial, Product, Scaled, Sigmoid, Sum
from svmviz.core.record import Step
from svmviz.core.run import Run

__all__ = [
    "RBF",
    "Kernel",
    "Linear",
    "Polynomial",
    "Product",
    "Run",
    "Scaled",
    "Sigmoid",
    "Step",
    "Sum",
    "solve",
]
