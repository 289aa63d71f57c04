"""The basic kernels, and the three ways to build a kernel from kernels."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core import kernel_rows
from svmviz.core.jit import Floats
from svmviz.core.kernel_rows import FACTOR, KernelPoints, kernel_diagonal, kernel_sum


class Term(NamedTuple):
    """weight · g(x) · g(z) · Π factors, with g already evaluated on the points."""

    factors: list[tuple[int, float, float, int]]  # family, γ, r, d
    weight: float = 1.0
    g: Floats | float = 1.0


class Kernel(ABC):
    @abstractmethod
    def terms(self, X: Floats) -> list[Term]:
        """The kernel multiplied out into a sum of products."""

    @property
    def parts(self) -> tuple[Kernel, ...]:
        """The kernels that this one is built from."""
        return ()

    @property
    def is_psd(self) -> bool:
        """Whether every Gram matrix of this kernel is sure to be positive semidefinite."""
        return all(part.is_psd for part in self.parts)

    def on(self, X: Floats) -> KernelPoints:
        """The rows of X and this kernel, in the form that `kernel_rows` takes."""
        terms = self.terms(X)
        factors = [(k, *factor) for k, term in enumerate(terms) for factor in term.factors]
        g = np.empty((len(terms), len(X)))
        for k, term in enumerate(terms):
            g[k] = term.g
        return KernelPoints(
            coordinates=np.array(X.T, dtype=np.float64, order="C"),
            factors=np.array(factors, dtype=FACTOR),
            weights=np.array([term.weight for term in terms], dtype=np.float64),
            g=g,
            is_basic=not self.parts,
        )

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Floats:
        """The matrix of K(x, z) for the rows x of X and z of Z."""
        rows, columns = np.atleast_2d(np.asarray(X, float)), np.atleast_2d(np.asarray(Z, float))
        if rows.shape[1] != columns.shape[1]:
            raise ValueError(f"X and Z differ in their columns: {rows.shape}, {columns.shape}")
        A, B = self.on(rows), self.on(columns)
        return np.array([kernel_sum(A, np.eye(1, len(rows), a)[0], B) for a in range(len(rows))])

    def diagonal(self, X: Floats) -> Floats:
        return kernel_diagonal(self.on(X))


@dataclass(frozen=True)
class Linear(Kernel):
    """x·z"""

    def terms(self, X: Floats) -> list[Term]:
        return [Term([(kernel_rows.LINEAR, 1.0, 0.0, 1)])]


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(γ x·z + r)ᵈ"""

    gamma: float = 1.0
    coef0: float = 0.0
    degree: int = 3

    def terms(self, X: Floats) -> list[Term]:
        return [Term([(kernel_rows.POLYNOMIAL, self.gamma, self.coef0, self.degree)])]

    @property
    def is_psd(self) -> bool:
        return self.coef0 >= 0


@dataclass(frozen=True)
class RBF(Kernel):
    """exp(−γ‖x − z‖²)"""

    gamma: float = 1.0

    def terms(self, X: Floats) -> list[Term]:
        return [Term([(kernel_rows.RBF, self.gamma, 0.0, 1)])]


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """tanh(γ x·z + r)"""

    gamma: float = 1.0
    coef0: float = 0.0

    def terms(self, X: Floats) -> list[Term]:
        return [Term([(kernel_rows.SIGMOID, self.gamma, self.coef0, 1)])]

    @property
    def is_psd(self) -> bool:
        return False


@dataclass(frozen=True)
class Exponential(Kernel):
    """exp(2γ x·z), which `Bell` with the same γ scales into RBF"""

    gamma: float = 1.0

    def terms(self, X: Floats) -> list[Term]:
        return [Term([(kernel_rows.EXPONENTIAL, self.gamma, 0.0, 1)])]


@dataclass(frozen=True)
class Precomputed(Kernel):
    """Values that are looked up. As in LIBSVM, a point is its number and then its row of K."""

    @staticmethod
    def points(values: Floats) -> Floats:
        """From K between some points, in rows, and the training points."""
        return np.column_stack([np.arange(len(values)), values])

    def terms(self, X: Floats) -> list[Term]:
        return [Term([(kernel_rows.PRECOMPUTED, 1.0, 0.0, 1)])]

    @property
    def is_psd(self) -> bool:
        return False


@dataclass(frozen=True)
class Sum(Kernel):
    """a·K₁ + b·K₂, with a, b > 0"""

    first: Kernel
    second: Kernel
    a: float = 1.0
    b: float = 1.0

    @property
    def parts(self) -> tuple[Kernel, ...]:
        return self.first, self.second

    def terms(self, X: Floats) -> list[Term]:
        return [
            term._replace(weight=weight * term.weight)
            for weight, part in ((self.a, self.first), (self.b, self.second))
            for term in part.terms(X)
        ]


@dataclass(frozen=True)
class Product(Kernel):
    """K₁(x, z)·K₂(x, z)"""

    first: Kernel
    second: Kernel

    @property
    def parts(self) -> tuple[Kernel, ...]:
        return self.first, self.second

    def terms(self, X: Floats) -> list[Term]:
        return [
            Term(p.factors + q.factors, p.weight * q.weight, p.g * q.g)
            for p in self.first.terms(X)
            for q in self.second.terms(X)
        ]


@dataclass(frozen=True)
class Scaled(Kernel):
    """g(x)·K(x, z)·g(z), where g maps an array of points to one number for each"""

    inner: Kernel
    g: Callable[[Floats], Floats]

    @property
    def parts(self) -> tuple[Kernel, ...]:
        return (self.inner,)

    def terms(self, X: Floats) -> list[Term]:
        g = self.g(X)
        return [term._replace(g=g * term.g) for term in self.inner.terms(X)]


# Two choices of g. Unlike functions, they are equal and print alike when their values are.


@dataclass(frozen=True)
class UnitLength:
    """g(x) = 1/√K(x, x), which gives every φ(x) length 1

    Where K(x, x) ≤ 0 there is no length to divide by, and g is 0.
    """

    kernel: Kernel

    def __call__(self, X: Floats) -> Floats:
        length = np.sqrt(np.maximum(self.kernel.diagonal(X), 0))
        g: Floats = np.divide(1, length, out=np.zeros(len(X)), where=length > 0)
        return g


@dataclass(frozen=True)
class Bell:
    """g(x) = exp(−γ‖x‖²)"""

    gamma: float = 1.0

    def __call__(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):  # an exponent of −∞ rightly gives 0
            g: Floats = np.exp(-self.gamma * (X * X).sum(axis=1))
        return g
