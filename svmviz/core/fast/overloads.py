"""Each whole-array operation of the core again, as a loop that is tuned for Numba.

Compiled code runs these in place of the NumPy lines. Each does the same arithmetic in the same
order, so it gives the same bits. None makes an array.

The busiest take several points at a time, in the lanes of `lanes.py`, and then those left over.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from svmviz.core import kernel_rows, loop, optimality, record, rules
from svmviz.core.elementary import LOG_2_E, LOWEST_EXPONENT, exp_of_remainder, power
from svmviz.core.fast import row_cache
from svmviz.core.fast.fields import write_fields
from svmviz.core.fast.lanes import filled, first_highest, first_lanes, read, same_bits, where, write
from svmviz.core.jit import F, Flags, Floats, Ints, Records, jitable
from svmviz.core.kernel_rows import EXPONENTIAL, POLYNOMIAL, PRECOMPUTED, RBF, SIGMOID, KernelPoints
from svmviz.core.rules import NOBODY, TINY_ETA, index_sets, share_b, violation
from svmviz.core.state import State

Places = Any  # one index, or lanes of them
Values = Any  # one float, or lanes of them
Leader = tuple[Values, Places]  # the highest value so far, and where it is

SEARCH_LANES = 4
ROW_LANES = 16  # each term of exp's series waits for the last, so many must be under way at once
FEATURES_AT_ONCE = 4  # memory keeps up with only a few of their rows at a time
ROUNDER = 1.5 * 2.0**52  # a sum with this is a whole number, which its last bits hold

OVERLOADS: dict[Callable[..., Any], Callable[..., Any]] = {}


def overload_of(plain: F) -> Callable[[F], F]:
    def register(tuned: F) -> F:
        OVERLOADS[plain] = tuned
        return tuned

    return register


# The loop.


@jitable
def no_leader(lanes: Places, floor: float) -> Leader:
    return filled(lanes, floor), filled(lanes, 0)


@jitable
def higher(leader: Leader, value: Values, t: Places) -> Leader:
    """A tie goes to the leader, which came first."""
    is_higher = value > leader[0]
    return where(is_higher, value, leader[0]), where(is_higher, t, leader[1])


@overload_of(optimality.most_violating_pair)
def most_violating_pair(beta: Floats, I_up: Flags, I_low: Flags) -> tuple[int, int]:
    def height(t: Places) -> Values:
        return where(read(I_up, t), read(beta, t), -math.inf)

    def depth(t: Places) -> Values:
        return where(read(I_low, t), 0.0 - read(beta, t), -math.inf)

    n, lanes = len(beta), first_lanes(SEARCH_LANES)
    rest, places = n - n % SEARCH_LANES, lanes
    tops = bottoms = no_leader(lanes, -math.inf)
    for t in range(0, rest, SEARCH_LANES):
        tops = higher(tops, height(t + lanes), places)
        bottoms = higher(bottoms, depth(t + lanes), places)
        places = places + SEARCH_LANES  # it is t + lanes, which takes longer to work out
    top, bottom = first_highest(*tops), first_highest(*bottoms)
    for t in range(rest, n):
        top, bottom = higher(top, height(t), t), higher(bottom, depth(t), t)
    return top[1], bottom[1]


@overload_of(loop.update_beta)
def update_beta(beta: Floats, change_i: float, K_i: Floats, change_j: float, K_j: Floats) -> None:
    for t in range(len(beta)):
        beta[t] -= change_i * K_i[t] + change_j * K_j[t]


@overload_of(record.record_step)
def record_step(records: Records, k: int, step: record.Step) -> None:
    write_fields(records[k], step)


# The rules.


@overload_of(rules.largest_gain)
def largest_gain(state: State, i: int, K_i: Floats, noise: float) -> int:
    beta, diagonal, I_low = state.beta, state.diagonal, index_sets(state, i)[1]
    K_ii, beta_i = diagonal[i], beta[i]

    def gain(t: Places) -> Values:
        difference, eta = beta_i - read(beta, t), K_ii + read(diagonal, t) - 2.0 * read(K_i, t)
        violates = read(I_low, t) & (difference > noise)
        return where(violates, difference * difference, 0.0) / where(eta > 0.0, eta, TINY_ETA)

    n, lanes = len(beta), first_lanes(SEARCH_LANES)
    rest, places = n - n % SEARCH_LANES, lanes
    leaders = no_leader(lanes, 0.0)
    for t in range(0, rest, SEARCH_LANES):
        leaders, places = higher(leaders, gain(t + lanes), places), places + SEARCH_LANES
    leader = first_highest(*leaders)
    for t in range(rest, n):
        leader = higher(leader, gain(t), t)
    return leader[1] if leader[0] > 0 else NOBODY


@overload_of(rules.farthest_partner)
def farthest_partner(state: State, i: int) -> int:
    coordinates = state.points.coordinates
    j, best, m = NOBODY, -1.0, coordinates.shape[1]
    x = coordinates[:, i % m]
    for t in range(len(state.beta)):
        if violation(state, i, t) > state.tol:
            squared_distance, point = 0.0, t if t < m else t - m
            for feature in range(len(coordinates)):
                difference = x[feature] - coordinates[feature, point]
                squared_distance += difference * difference
            if squared_distance > best:
                j, best = t, squared_distance
    return j


@overload_of(rules.next_violator)
def next_violator(state: State, threshold: float) -> int:
    sweep, beta = state.sweep[0], state.beta
    free_only = sweep["free_only"]
    for t in range(sweep["next_point"], len(beta)):
        group = state.group_of[t]
        b, is_up, is_low = state.b[group], state.I_up[group, t], state.I_low[group, t]
        if free_only and not (is_up and is_low):
            continue
        if (is_up and beta[t] - b > threshold) or (is_low and b - beta[t] > threshold):
            return t
    return NOBODY


@overload_of(rules.largest_error_difference)
def largest_error_difference(state: State, i: int) -> int:
    I_up, I_low = index_sets(state, i)
    beta, j, largest = state.beta, NOBODY, -1.0
    for t in range(len(beta)):
        if I_up[t] and I_low[t] and t != i and abs(beta[i] - beta[t]) > largest:
            j, largest = t, abs(beta[i] - beta[t])
    return j


@overload_of(rules.next_partner)
def next_partner(
    state: State, i: int, rejected: int, free: bool, start: int, enough: float
) -> tuple[int, int]:
    I_up, I_low = index_sets(state, i)
    n, tried = len(state.beta), 0
    for place in range(start, start + n):
        t = place if place < n else place - n
        if t != i and t != rejected and share_b(state, i, t) and (I_up[t] and I_low[t]) == free:
            tried += 1
            if violation(state, i, t) > enough:
                return t, tried
    return NOBODY, tried


# Kernel rows.


@jitable
def exp_of_negative(x: Values) -> Values:
    x = where(x < LOWEST_EXPONENT, LOWEST_EXPONENT, x)  # unlike max, this lets a NaN through
    shifted = x * LOG_2_E + ROUNDER
    scale = same_bits(same_bits(shifted) + 1023 << 52)
    return where(x == LOWEST_EXPONENT, 0.0, exp_of_remainder(x, shifted - ROUNDER) * scale)


@jitable
def add_features(factor: np.void, x: Floats, Z: Floats, row: Floats, start: int) -> None:
    """Take x·z, or ‖x − z‖², through the next few features. After the last, RBF takes its exp."""
    n, lanes = len(row), first_lanes(ROW_LANES)
    rest, stop = n - n % ROW_LANES, min(start + FEATURES_AT_ONCE, len(x))
    is_rbf, gamma = factor["family"] == RBF, factor["gamma"]

    def value(t: Places) -> Values:
        total = read(row, t) if start else filled(t, 0.0)
        for feature in range(start, stop):
            x_f, z_f = x[feature], read(Z[feature], t)
            total = total + ((x_f - z_f) * (x_f - z_f) if is_rbf else x_f * z_f)
        return exp_of_negative(-gamma * total) if is_rbf and stop == len(x) else total

    for t in range(0, rest, ROW_LANES):
        write(row, t + lanes, value(t + lanes))
    for t in range(rest, n):
        row[t] = value(t)


@jitable
def fill_basic_row(factor: np.void, x: Floats, Z: Floats, row: Floats) -> None:
    """row[t] = k(x, z) for the points z = Z[:, t]."""
    family, gamma, r = factor["family"], factor["gamma"], factor["coef0"]
    n = len(row)
    if family == PRECOMPUTED:
        for t in range(n):
            row[t] = Z[1 + int(x[0]), t]
        return
    for start in range(0, len(x), FEATURES_AT_ONCE):
        add_features(factor, x, Z, row, start)

    degree = factor["degree"]
    if family == POLYNOMIAL and degree <= 3:  # a power that is not known in advance takes a loop
        for t in range(n):
            base = gamma * row[t] + r
            row[t] = base * (base if degree > 1 else 1.0) * (base if degree > 2 else 1.0)
    elif family == POLYNOMIAL:
        for t in range(n):
            row[t] = power(gamma * row[t] + r, degree)
    elif family == SIGMOID:
        for t in range(n):
            row[t] = math.tanh(gamma * row[t] + r)
    elif family == EXPONENTIAL:
        for t in range(n):
            row[t] = math.exp(2 * gamma * row[t])


@overload_of(kernel_rows.fill_row)
def fill_row(A: KernelPoints, a: int, B: KernelPoints, row: Floats, scratch: Floats) -> None:
    x, n = A.coordinates[:, a], len(row)
    if A.is_basic:
        fill_basic_row(A.factors[0], x, B.coordinates, row)
        return
    product, factor_row = scratch[0, :n], scratch[1, :n]
    for t in range(n):
        row[t] = 0.0
    for term in range(len(A.weights)):
        for t in range(n):
            product[t] = A.weights[term] * A.g[term, a] * B.g[term, t]
        for k in range(len(A.factors)):
            if A.factors[k]["term"] == term:
                fill_basic_row(A.factors[k], x, B.coordinates, factor_row)
                for t in range(n):
                    product[t] *= factor_row[t]
        for t in range(n):
            row[t] += product[t]


@overload_of(kernel_rows.add_multiple)
def add_multiple(total: Floats, coefficient: float, row: Floats) -> None:
    for t in range(len(total)):
        total[t] += coefficient * row[t]


@overload_of(kernel_rows.add_rows)
def add_rows(
    A: KernelPoints,
    batch: Ints,
    coefficients: Floats,
    B: KernelPoints,
    total: Floats,
    scratch: Floats,
) -> None:
    for a in batch:
        kernel_rows.fill_row(A, a, B, scratch[2], scratch)
        kernel_rows.add_multiple(total, coefficients[a], scratch[2])


@overload_of(row_cache.repeat_start)
def repeat_start(row: Floats, m: int) -> None:
    for t in range(len(row) - m):
        row[m + t] = row[t]
