"""Five ways to choose the next pair (i, j).

A *violating pair* has one point that needs b ≥ its β and one that needs b ≤ its β, where no b does
both. Then moving their two α raises W. The rules differ only in which such pair they take next.
In ν-SVM each class has a b of its own, so a violating pair is of one class.
Each is called while the KKT gap is above tol, with `top` and `bottom` the points that define it.
Below each rule are the searches over all points that it makes. Ties go to the lowest index.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from svmviz.core.fast.row_cache import load_row
from svmviz.core.jit import ROUNDING, Flags, Floats, Ints, jitable
from svmviz.core.kernel_rows import squared_distance
from svmviz.core.state import State

RULES = ("second-order", "max-violating", "platt", "farthest", "simplified")
RANDOM_RULES = ("platt", "simplified")
SECOND_ORDER, MAX_VIOLATING, PLATT, FARTHEST, SIMPLIFIED = range(len(RULES))

TINY_ETA = 1e-12  # stands in for η ≤ 0 when pairs are ranked
QUIET_SWEEPS = 5  # the simplified rule gives up after this many sweeps without a step
NOBODY = -1
EVERYONE = slice(None)


class Reason(IntEnum):
    """Why a pair was chosen."""

    GIVEN = 0
    LARGEST_GAIN = 1
    LARGEST_GAP = 2
    LARGEST_ERROR_DIFFERENCE = 3
    NEXT_FREE_POINT = 4
    NEXT_POINT = 5
    FARTHEST_POINT = 6
    RANDOM_PARTNER = 7
    LARGEST_GAIN_IN_PLAY = 8  # while some points are set aside: see fast/shrinking.py
    LARGEST_GAP_IN_PLAY = 9


Choice = tuple[int, int, Reason]


@jitable
def choose_pair(rule: int, state: State, top: int, bottom: int, rng: np.random.Generator) -> Choice:
    """The next pair, or NOBODY twice if the rule gives up."""
    if rule == PLATT:
        return platt(state, rng)
    if rule == SIMPLIFIED:
        return simplified(state, rng)
    state.pairs_tried[0] += 1  # the first pair that these rules try always moves
    if rule == SECOND_ORDER:
        return second_order(state, top, bottom)
    if rule == FARTHEST:
        return farthest(state, top, bottom)
    return top, bottom, Reason.LARGEST_GAP  # Keerthi et al. 2001


@jitable
def given_pair(state: State, pair: Ints) -> Choice:
    """The user's choice, in place of the rule's."""
    state.pairs_tried[0] += 1
    return pair[0], pair[1], Reason.GIVEN


@jitable
def index_sets(state: State, i: int) -> tuple[Flags, Flags]:
    """I_up and I_low, among the variables that share i's b."""
    return state.I_up[state.group_of[i]], state.I_low[state.group_of[i]]


@jitable
def violation(state: State, i: int, j: int | slice) -> Any:
    """How far one point's lower bound on b is above the other's upper bound, or else 0."""
    (I_up, I_low), difference = index_sets(state, i), state.beta[i] - state.beta[j]
    is_above = I_up[i] & I_low[j] & (difference > 0)
    is_below = I_low[i] & I_up[j] & (difference < 0)
    return abs(difference) * (is_above | is_below)


@jitable
def share_b(state: State, i: int, j: int | slice) -> Any:
    return state.group_of[i] == state.group_of[j]


@jitable
def second_order(state: State, top: int, bottom: int) -> Choice:
    """Fan, Chen and Lin 2005. The highest β of I_up, with the partner that promises most."""
    i = top
    K_i = state.cache.rows[load_row(state.points, state.cache, i, i)]
    # A violation that is only rounding error could outrank a true one with a huge η, for ever.
    noise = ROUNDING * (abs(state.beta[i]) + state.alpha[i] * abs(state.diagonal[i]))
    j = largest_gain(state, i, K_i, min(noise, state.tol))
    return i, bottom if j == NOBODY else j, Reason.LARGEST_GAIN


def largest_gain(state: State, i: int, K_i: Floats, noise: float) -> int:
    """Unclipped, a step gains (Eᵢ − Eⱼ)²/2η, so rank the violating pairs of i by that."""
    difference, eta = state.beta[i] - state.beta, state.diagonal[i] + state.diagonal - 2.0 * K_i
    gain = difference**2 / np.where(eta > 0.0, eta, TINY_ETA)
    j = _largest(gain, among=state.I_low[state.group_of[i]] & (difference > noise))
    return j if gain[j] > 0 else NOBODY


@jitable
def farthest(state: State, top: int, bottom: int) -> Choice:
    """Zhou Zhihua. The worst violator, with the farthest point that makes a violating pair."""
    b = state.b[state.group_of[top]]
    above, below = state.beta[top] - b, b - state.beta[bottom]
    i = top if above > below or (above == below and top < bottom) else bottom
    return i, farthest_partner(state, i), Reason.FARTHEST_POINT


def farthest_partner(state: State, i: int) -> int:
    X, violations = state.points.coordinates, _violations(state, i)
    distances = np.resize(squared_distance(X[:, i % X.shape[1]], X), len(violations))  # α, then α*
    return _largest(distances, among=violations > state.tol)


@jitable
def platt(state: State, rng: np.random.Generator) -> Choice:
    """Platt 1998. Sweep over all points, then over the free ones until they are quiet, and so on.

    Two points that are each within tol of one b can be 2·tol apart, so the test uses tol/2.
    """
    sweep = state.sweep[0]
    while True:
        i = next_violator(state, state.tol / 2)
        if i != NOBODY:
            sweep["next_point"] = i + 1
            j, reason = platt_partner(state, i, rng)
            if j != NOBODY:
                sweep["steps"] += 1
                return i, j, reason
            continue
        quiet = sweep["steps"] == 0
        if quiet and not sweep["free_only"]:  # only rounding can hide a gap above tol from this
            return NOBODY, NOBODY, Reason.NEXT_POINT
        sweep["free_only"] = 0 if quiet else 1
        sweep["next_point"], sweep["steps"] = 0, 0


@jitable
def platt_partner(state: State, i: int, rng: np.random.Generator) -> tuple[int, Reason]:
    """The free point with the largest |Eᵢ − Eⱼ|; failing that any free point; then any point."""
    enough = state.tol / 2
    j = largest_error_difference(state, i)
    if j != NOBODY:
        state.pairs_tried[0] += 1
        if violation(state, i, j) > enough:
            return j, Reason.LARGEST_ERROR_DIFFERENCE

    for free in (True, False):
        start = int(rng.random() * len(state.beta))  # a random start favours no point
        t, tried = next_partner(state, i, j, free, start, enough)
        state.pairs_tried[0] += tried
        if t != NOBODY:
            return t, Reason.NEXT_FREE_POINT if free else Reason.NEXT_POINT
    return NOBODY, Reason.NEXT_POINT


def next_violator(state: State, threshold: float) -> int:
    """The sweep's next point that violates KKT at the current b, or NOBODY at the sweep's end."""
    sweep, I_up, I_low = state.sweep[0], state.I_up.any(axis=0), state.I_low.any(axis=0)
    E = state.b[state.group_of] - state.beta
    violates = (I_up & (-threshold > E)) | (I_low & (threshold < E))
    violates[: sweep["next_point"]] = False
    return _first(violates & I_up & I_low if sweep["free_only"] else violates)


def largest_error_difference(state: State, i: int) -> int:
    I_up, I_low = index_sets(state, i)
    is_other_free = I_up & I_low & (np.arange(len(state.beta)) != i)
    return _largest(np.abs(state.beta[i] - state.beta), among=is_other_free)


def next_partner(
    state: State, i: int, rejected: int, free: bool, start: int, enough: float
) -> tuple[int, int]:
    """Going round from `start`, through the free points or the rest. Also how many were tried."""
    order = (start + np.arange(len(state.beta))) % len(state.beta)
    I_up, I_low = index_sets(state, i)
    is_free = (I_up & I_low)[order]
    order = order[
        (is_free == free) & (order != i) & (order != rejected) & share_b(state, i, EVERYONE)[order]
    ]
    place = _first(_violations(state, i)[order] > enough)
    return (NOBODY, len(order)) if place == NOBODY else (int(order[place]), place + 1)


@jitable
def simplified(state: State, rng: np.random.Generator) -> Choice:
    """Stanford's CS229 notes. Each violator gets one random partner, so pairs can be missed."""
    sweep, n = state.sweep[0], len(state.beta)
    while sweep["quiet_sweeps"] < QUIET_SWEEPS:
        i = next_violator(state, state.tol)
        if i != NOBODY:
            sweep["next_point"] = i + 1
            j = (i + 1 + int(rng.random() * (n - 1))) % n  # anyone but i
            while not share_b(state, i, j):  # drawn again, it may be i, which is no pair
                j = int(rng.random() * n)
            state.pairs_tried[0] += 1
            if violation(state, i, j) > state.tol / 2:
                sweep["steps"] += 1
                return i, j, Reason.RANDOM_PARTNER
            continue
        sweep["quiet_sweeps"] = 0 if sweep["steps"] else sweep["quiet_sweeps"] + 1
        sweep["next_point"], sweep["steps"] = 0, 0
    return NOBODY, NOBODY, Reason.RANDOM_PARTNER


def _violations(state: State, i: int) -> Floats:
    return np.asarray(violation(state, i, EVERYONE))


def _largest(values: Floats, among: Flags) -> int:
    t = int(np.where(among, values, -np.inf).argmax())
    return t if among[t] else NOBODY


def _first(among: Flags) -> int:
    return int(among.argmax()) if among.any() else NOBODY
