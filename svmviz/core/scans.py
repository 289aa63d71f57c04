"""The loops over all points, written so that the processor can take several points at once.

A loop with a branch in it, or with a running maximum of floats, takes one point at a time.
So these compare integers that stand for the floats, and find a maximum before its place.
None of this is SMO: `extremes` is an argmax and an argmin, and `decay` is exp.
"""

import math

import numpy as np

from svmviz.core.jit import Flags, Floats, jitable

LOWEST, HIGHEST = -(2**63), 2**63 - 1

# ln 2 in two parts. The first is short enough that multiplying it by a whole number is exact.
LN_2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
LN_2_LOW = 1.9082149292705877e-10
TAYLOR = tuple(1 / math.factorial(k) for k in range(13, -1, -1))
ROUNDER = 1.5 * 2.0**52  # a sum with this is a whole number, which its last bits hold
FAINTEST = -708.0  # below this, exp is too small for a normal float64


@jitable
def rank(value: float) -> int:
    """An integer that is in the same order as the floats are. Adding 0 turns −0 into 0."""
    bits = np.float64(value + 0.0).view(np.int64)
    return int(bits ^ ((bits >> 63) & HIGHEST))


@jitable
def extremes(beta: Floats, floors: Flags, ceilings: Flags) -> tuple[int, int]:
    """The points with the highest floor and the lowest ceiling. Ties go to the lowest index."""
    n, highest, lowest = len(beta), LOWEST, HIGHEST
    for t in range(n):
        value = rank(beta[t])
        highest = max(highest, value if floors[t] else LOWEST)
        lowest = min(lowest, value if ceilings[t] else HIGHEST)
    top = bottom = n - 1
    for t in range(n):
        value = rank(beta[t])
        top = min(top, t if floors[t] & (value == highest) else HIGHEST)
        bottom = min(bottom, t if ceilings[t] & (value == lowest) else HIGHEST)
    return top, bottom


@jitable
def first_largest(values: Floats) -> int:
    n, highest = len(values), LOWEST
    for t in range(n):
        highest = max(highest, rank(values[t]))
    first = n - 1
    for t in range(n):
        first = min(first, t if rank(values[t]) == highest else HIGHEST)
    return first


@jitable
def decay(row: Floats, gamma: float) -> None:
    """Turn each d ≥ 0 of the row into exp(−γd), to within an error in the last bit.

    With x = k·ln 2 + r for a whole k, exp(x) = 2ᵏ·exp(r), and r is small enough for a series.
    """
    for t in range(len(row)):
        x = -gamma * row[t]
        x = FAINTEST if x < FAINTEST else x  # unlike max, this lets a NaN through
        shifted = x * (1 / math.log(2)) + ROUNDER
        k = shifted - ROUNDER
        r = (x - k * LN_2_HIGH) - k * LN_2_LOW
        series = 0.0
        for coefficient in TAYLOR:
            series = series * r + coefficient
        power = np.int64((np.float64(shifted).view(np.int64) + 1023 & 2047) << 52).view(np.float64)
        row[t] = 0.0 if x == FAINTEST else series * power
