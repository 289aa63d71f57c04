"""Kernel values, a row at a time. The full Gram matrix is never needed.

A kernel arrives here as data. Whatever it was built from, it multiplies out to

    K(x, z) = Σ over terms of  weight · g(x) · g(z) · Π over the term's factors of k(x, z)

where each factor k is one of the basic kernels. So one function serves them all.

Compiled code cannot make arrays, so results go into one that is passed in, and `scratch` is
room for it to work in.
"""

from typing import NamedTuple

import numpy as np

from svmviz.core.elementary import exp, exp_of_negative, power, tanh
from svmviz.core.fast import batch_size, fastest
from svmviz.core.jit import Floats, Ints, Pausable, Records

LINEAR, POLYNOMIAL, RBF, SIGMOID, EXPONENTIAL, PRECOMPUTED = range(6)

FACTOR = np.dtype(
    [("term", "i8"), ("family", "i8"), ("gamma", "f8"), ("coef0", "f8"), ("degree", "i8")]
)


class KernelPoints(NamedTuple):
    """Some points, together with a kernel to evaluate on them."""

    coordinates: Floats  # (features, points), so that a row of K reads memory in order
    factors: Records  # of FACTOR
    weights: Floats  # (terms,)
    g: Floats  # (terms, points)
    is_basic: bool  # one factor, with weight and g at 1


def is_rbf(points: KernelPoints) -> bool:
    return bool(points.is_basic and points.factors[0]["family"] == RBF)


# Python's `sum` adds the features in order, as compiled code does. `@` would not.


def dot(x: Floats, z: Floats) -> Floats:
    return np.asarray(sum(x_f * z_f for x_f, z_f in zip(x, z, strict=True)))


def squared_distance(x: Floats, z: Floats) -> Floats:
    """From differences, it stays exact far from the origin."""
    return np.asarray(sum(np.square(x_f - z_f) for x_f, z_f in zip(x, z, strict=True)))


def basic_kernel(factor: np.void, x: Floats, z: Floats) -> Floats:
    """k(x, z) for each column of z. x is one point, or has a column for each too."""
    family, gamma, r = factor["family"], factor["gamma"], factor["coef0"]
    if family == RBF:
        return exp_of_negative(-gamma * squared_distance(x, z))
    if family == POLYNOMIAL:
        return np.asarray(power(gamma * dot(x, z) + r, factor["degree"]))
    if family == SIGMOID:
        return tanh(gamma * dot(x, z) + r)
    if family == EXPONENTIAL:
        return exp(2 * gamma * dot(x, z))
    if family == PRECOMPUTED:
        return np.asarray(z[1 + x[0].astype(int), np.arange(z.shape[1])])
    return dot(x, z)


def kernel_values(A: KernelPoints, a: int | slice | Ints, B: KernelPoints) -> Floats:
    """For one point a, a row of K. For a column of points, a row for each."""
    x, z = A.coordinates[:, a], B.coordinates
    if A.is_basic:
        return basic_kernel(A.factors[0], x, z)
    products = [weight * A.g[term, a] * B.g[term] for term, weight in enumerate(A.weights)]
    for factor in A.factors:
        products[factor["term"]] *= basic_kernel(factor, x, z)
    return np.asarray(sum(products))


def fill_row(A: KernelPoints, a: int, B: KernelPoints, row: Floats, scratch: Floats) -> None:
    """row[t] = K(point a of A, point t of B)."""
    row[:] = kernel_values(A, a, B)


def add_multiple(total: Floats, coefficient: float, row: Floats) -> None:
    total += coefficient * row


def add_rows(
    A: KernelPoints,
    batch: Ints,
    coefficients: Floats,
    B: KernelPoints,
    total: Floats,
    scratch: Floats,
) -> None:
    for a, row in zip(batch, kernel_values(A, batch[:, None], B), strict=True):
        add_multiple(total, coefficients[a], row)


def kernel_diagonal(A: KernelPoints) -> Floats:
    """K(x, x) for every point."""
    if is_rbf(A):
        return np.ones(A.coordinates.shape[1])  # exp(0)
    with np.errstate(all="ignore"):  # callers test for overflow
        return kernel_values(A, slice(None), A)


def kernel_sum(A: KernelPoints, coefficients: Floats, B: KernelPoints) -> Floats:
    """Σₐ coefficients[a]·K(xₐ, z) for every point z of B. Zero coefficients cost nothing."""
    total = np.zeros(B.coordinates.shape[1])
    with np.errstate(all="ignore"):  # callers test for overflow
        for _ in add_kernel_sum(A, coefficients, B, total):
            pass
    return total


def add_kernel_sum(
    A: KernelPoints, coefficients: Floats, B: KernelPoints, total: Floats
) -> Pausable[None]:
    rows, scratch = coefficients.nonzero()[0], np.empty((3, len(total)))
    while len(rows):
        size = batch_size(row_cost(B))
        fastest(add_rows)(A, rows[:size], coefficients, B, total, scratch)
        rows = rows[size:]
        yield


def row_cost(points: KernelPoints) -> int:
    """Roughly, in values of RBF on a few features. A call to the C library is worth a dozen."""
    features, count = points.coordinates.shape
    families = points.factors["family"].tolist()
    if PRECOMPUTED in families:
        return int(count)
    costs = (12 if f in (SIGMOID, EXPONENTIAL) else 1 for f in families)
    return int(count * sum(cost + features // 8 for cost in costs))
