"""Kernel values, a row at a time. The full Gram matrix is never needed.

A kernel arrives here as data. Whatever it was built from, it multiplies out to

    K(x, z) = Σ over terms of  weight · g(x) · g(z) · Π over the term's factors of k(x, z)

where each factor k is one of the basic kernels. So one loop serves them all.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from svmviz.core.jit import Floats, Ints, Records, compiled, jitable
from svmviz.core.scans import decay

LINEAR, POLYNOMIAL, RBF, SIGMOID, EXPONENTIAL = range(5)

FACTOR = np.dtype(
    [("term", "i8"), ("family", "i8"), ("gamma", "f8"), ("coef0", "f8"), ("degree", "i8")]
)

CACHE_BYTES = 32 * 2**20
FROM_THE_START: Any = np.int64(0)  # for a plain 0, Numba would compile a second kernel_row


class Sites(NamedTuple):
    """Some points, together with a kernel to evaluate on them."""

    coordinates: Floats  # (features, points), so that a row of K reads memory in order
    factors: Records  # of FACTOR
    weights: Floats  # (terms,)
    g: Floats  # (terms, points)
    is_basic: bool  # one factor, with weight and g at 1


class RowCache(NamedTuple):
    """The rows computed most recently. SMO keeps returning to the same few points."""

    rows: Floats  # (slots, variables)
    slot_of: Ints  # for each point, or -1
    owner_of: Ints  # for each slot, or -1
    next_slot: Ints  # one number, in an array so that it can change
    scratch: Floats  # (2, variables)


@jitable
def basic_row(factor: np.void, x: Floats, Z: Floats, first: int, row: Floats) -> None:
    """row[t] = k(x, z) for the points z = Z[:, first + t]."""
    family, gamma, r = factor["family"], factor["gamma"], factor["coef0"]
    n = len(row)
    for t in range(n):
        row[t] = 0.0
    for feature in range(len(x)):
        x_f, z_f = x[feature], Z[feature, first : first + n]
        if family == RBF:  # ‖x − z‖² from differences stays exact far from the origin
            for t in range(n):
                row[t] += (x_f - z_f[t]) * (x_f - z_f[t])
        else:
            for t in range(n):
                row[t] += x_f * z_f[t]

    degree = factor["degree"]
    if family == POLYNOMIAL and degree <= 3:  # a power that is not known in advance takes a loop
        for t in range(n):
            base = gamma * row[t] + r
            row[t] = base * (base if degree > 1 else 1.0) * (base if degree > 2 else 1.0)
    elif family == POLYNOMIAL:
        for t in range(n):
            row[t] = (gamma * row[t] + r) ** degree
    elif family == RBF:
        decay(row, gamma)  # exp(−γ‖x − z‖²)
    elif family == SIGMOID:
        for t in range(n):
            row[t] = math.tanh(gamma * row[t] + r)
    elif family == EXPONENTIAL:
        for t in range(n):
            row[t] = math.exp(2 * gamma * row[t])


@jitable
def kernel_row(A: Sites, a: int, B: Sites, first: int, row: Floats, scratch: Floats) -> None:
    """row[t] = K(point a of A, point first + t of B)."""
    x, n = A.coordinates[:, a], len(row)
    if A.is_basic:
        basic_row(A.factors[0], x, B.coordinates, first, row)
        return
    product, factor_row = scratch[0, :n], scratch[1, :n]
    for t in range(n):
        row[t] = 0.0
    for term in range(len(A.weights)):
        for t in range(n):
            product[t] = A.weights[term] * A.g[term, a] * B.g[term, first + t]
        for k in range(len(A.factors)):
            if A.factors[k]["term"] == term:
                basic_row(A.factors[k], x, B.coordinates, first, factor_row)
                for t in range(n):
                    product[t] *= factor_row[t]
        for t in range(n):
            row[t] += product[t]


def kernel_diagonal(A: Sites) -> Floats:
    """K(x, x) for every point."""
    diagonal = np.empty(A.coordinates.shape[1])
    _fill_diagonal(A, diagonal, np.empty((2, 1)))
    return diagonal


@compiled
def _fill_diagonal(A: Sites, diagonal: Floats, scratch: Floats) -> None:
    for a in range(len(diagonal)):
        kernel_row(A, a, A, a, diagonal[a : a + 1], scratch)


def kernel_sum(A: Sites, coefficients: Floats, B: Sites) -> Floats:
    """Σₐ coefficients[a]·K(xₐ, z) for every point z of B. Zero coefficients cost nothing."""
    n = B.coordinates.shape[1]
    total = np.zeros(n)
    _add_rows(A, coefficients, B, total, np.empty(n), np.empty((2, n)))
    return total


@compiled
def _add_rows(
    A: Sites, coefficients: Floats, B: Sites, total: Floats, row: Floats, scratch: Floats
) -> None:
    for a in range(len(coefficients)):
        coefficient = coefficients[a]
        if coefficient != 0:
            kernel_row(A, a, B, FROM_THE_START, row, scratch)
            for t in range(len(total)):
                total[t] += coefficient * row[t]


def empty_cache(n: int, m: int) -> RowCache:
    """For n variables, which belong to m points."""
    slots = max(2, min(m, CACHE_BYTES // (8 * n)))
    return RowCache(
        rows=np.empty((slots, n)),
        slot_of=np.full(m, -1),
        owner_of=np.full(slots, -1),
        next_slot=np.zeros(1, np.int64),
        scratch=np.empty((2, n)),
    )


@jitable
def load_row(sites: Sites, cache: RowCache, t: int, in_use: int) -> int:
    """The slot that holds variable t's row of K. The row of variable `in_use` stays valid."""
    m = len(cache.slot_of)
    point = t if t < m else t - m  # in regression, α and α* share their point's row
    slot = cache.slot_of[point]
    if slot < 0:
        slot = cache.next_slot[0]
        if cache.owner_of[slot] == in_use % m:
            slot = (slot + 1) % len(cache.rows)
        cache.next_slot[0] = (slot + 1) % len(cache.rows)
        if cache.owner_of[slot] >= 0:
            cache.slot_of[cache.owner_of[slot]] = -1
        cache.owner_of[slot], cache.slot_of[point] = point, slot
        row = cache.rows[slot]
        kernel_row(sites, point, sites, FROM_THE_START, row[:m], cache.scratch)
        for u in range(len(row) - m):
            row[m + u] = row[u]
    return int(slot)
