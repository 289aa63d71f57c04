"""Five ways to choose the next pair (i, j).

Two points *conflict* when one needs b ≥ its β, the other needs b ≤ its β, and no b does both.
Then moving their two α raises W. The rules differ only in which conflict they take next.
Each is called while the KKT gap is above tol, with `top` and `bottom` the points that define it.
"""

from enum import IntEnum

import numpy as np

from svmviz.core.jit import ROUNDING, Flags, Floats, jitable
from svmviz.core.kernel_rows import load_row
from svmviz.core.scans import first_largest
from svmviz.core.state import State

RULES = ("second-order", "max-violating", "platt", "farthest", "simplified")
RANDOM_RULES = ("platt", "simplified")
SECOND_ORDER, MAX_VIOLATING, PLATT, FARTHEST, SIMPLIFIED = range(len(RULES))

TINY_ETA = 1e-12  # stands in for η ≤ 0 when pairs are ranked
QUIET_SWEEPS = 5  # the simplified rule gives up after this many sweeps without a step
NOBODY = -1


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
    LARGEST_GAIN_IN_PLAY = 8  # while some points are set aside: see shrinking.py
    LARGEST_GAP_IN_PLAY = 9


Choice = tuple[int, int, Reason]


@jitable
def choose_pair(rule: int, state: State, top: int, bottom: int, rng: np.random.Generator) -> Choice:
    """The next pair, or NOBODY twice if the rule gives up."""
    if rule == PLATT:
        return platt(state, rng)
    if rule == SIMPLIFIED:
        return simplified(state, rng)
    state.tally[0]["pairs_tried"] += 1  # the first pair that these rules try always moves
    if rule == SECOND_ORDER:
        return second_order(state, top, bottom)
    if rule == FARTHEST:
        return farthest(state, top, bottom)
    return top, bottom, Reason.LARGEST_GAP  # Keerthi et al. 2001


@jitable
def second_order(state: State, top: int, bottom: int) -> Choice:
    """Fan, Chen and Lin 2005. Unclipped, a step gains (Eᵢ − Eⱼ)²/2η, so rank partners by that."""
    beta, diagonal, ceilings = state.beta, state.diagonal, state.ceilings
    i, score = top, state.cache.scratch[0]
    K_i = state.cache.rows[load_row(state.sites, state.cache, i, i)]
    K_ii, beta_i = diagonal[i], beta[i]
    # A conflict that is only rounding error could outrank a true one with a huge η, for ever.
    noise = min(ROUNDING * (abs(beta_i) + state.alpha[i] * abs(K_ii)), state.tol)
    for t in range(len(beta)):
        conflicts = ceilings[t] & (beta_i - beta[t] > noise)
        difference = (beta_i - beta[t]) * conflicts
        eta = K_ii + diagonal[t] - 2 * K_i[t]
        score[t] = difference * difference / (eta if eta > 0 else TINY_ETA)
    j = first_largest(score)
    return i, j if score[j] > 0 else bottom, Reason.LARGEST_GAIN


@jitable
def farthest(state: State, top: int, bottom: int) -> Choice:
    """Zhou Zhihua. The worst violator, with the farthest point that conflicts with it."""
    b, coordinates = state.tally[0]["b"], state.sites.coordinates
    above, below = state.beta[top] - b, b - state.beta[bottom]
    i = top if above > below or (above == below and top < bottom) else bottom
    j, best, m = NOBODY, -1.0, coordinates.shape[1]
    for t in range(len(state.beta)):
        if conflict(state.beta, state.floors, state.ceilings, i, t) > state.tol:
            squared_distance = 0.0
            for feature in range(len(coordinates)):
                difference = coordinates[feature, i % m] - coordinates[feature, t % m]
                squared_distance += difference * difference
            if squared_distance > best:
                j, best = t, squared_distance
    return i, j, Reason.FARTHEST_POINT


@jitable
def platt(state: State, rng: np.random.Generator) -> Choice:
    """Platt 1998. Sweep over all points, then over the free ones until they are quiet, and so on.

    Two points that are each within tol of one b can be 2·tol apart, so the test uses tol/2.
    """
    tally = state.tally[0]
    while True:
        i = next_violator(state, state.tol / 2)
        if i != NOBODY:
            j, reason = platt_partner(state, i, rng)
            if j != NOBODY:
                tally["steps_in_sweep"] += 1
                return i, j, reason
            continue
        quiet = tally["steps_in_sweep"] == 0
        if quiet and not tally["free_only"]:  # only rounding can hide a gap above tol from this
            return NOBODY, NOBODY, Reason.NEXT_POINT
        tally["free_only"] = 0 if quiet else 1
        tally["next_point"], tally["steps_in_sweep"] = 0, 0


@jitable
def platt_partner(state: State, i: int, rng: np.random.Generator) -> tuple[int, Reason]:
    """The free point with the largest |Eᵢ − Eⱼ|; failing that any free point; then any point."""
    beta, floors, ceilings, n = state.beta, state.floors, state.ceilings, len(state.beta)
    tally, enough = state.tally[0], state.tol / 2
    j, largest = NOBODY, -1.0
    for t in range(n):
        if floors[t] and ceilings[t] and t != i and abs(beta[i] - beta[t]) > largest:
            j, largest = t, abs(beta[i] - beta[t])
    if j != NOBODY:
        tally["pairs_tried"] += 1
        if conflict(beta, floors, ceilings, i, j) > enough:
            return j, Reason.LARGEST_ERROR_DIFFERENCE

    for free in (True, False):
        start = int(rng.random() * n)  # a random start favours no point
        for offset in range(n):
            t = (start + offset) % n
            if t != i and t != j and (floors[t] and ceilings[t]) == free:
                tally["pairs_tried"] += 1
                if conflict(beta, floors, ceilings, i, t) > enough:
                    return t, Reason.NEXT_FREE_POINT if free else Reason.NEXT_POINT
    return NOBODY, Reason.NEXT_POINT


@jitable
def simplified(state: State, rng: np.random.Generator) -> Choice:
    """Stanford's CS229 notes. Each violator gets one random partner, so pairs can be missed."""
    tally, n = state.tally[0], len(state.beta)
    while tally["quiet_sweeps"] < QUIET_SWEEPS:
        i = next_violator(state, state.tol)
        if i != NOBODY:
            j = (i + 1 + int(rng.random() * (n - 1))) % n  # anyone but i
            tally["pairs_tried"] += 1
            if conflict(state.beta, state.floors, state.ceilings, i, j) > state.tol / 2:
                tally["steps_in_sweep"] += 1
                return i, j, Reason.RANDOM_PARTNER
            continue
        tally["quiet_sweeps"] = 0 if tally["steps_in_sweep"] else tally["quiet_sweeps"] + 1
        tally["next_point"], tally["steps_in_sweep"] = 0, 0
    return NOBODY, NOBODY, Reason.RANDOM_PARTNER


@jitable
def next_violator(state: State, threshold: float) -> int:
    """The sweep's next point that violates KKT at the current b, or NOBODY at the sweep's end."""
    tally, beta, floors, ceilings = state.tally[0], state.beta, state.floors, state.ceilings
    b, free_only = tally["b"], tally["free_only"]
    for t in range(tally["next_point"], len(beta)):
        if free_only and not (floors[t] and ceilings[t]):
            continue
        if (floors[t] and beta[t] - b > threshold) or (ceilings[t] and b - beta[t] > threshold):
            tally["next_point"] = t + 1
            return t
    return NOBODY


@jitable
def conflict(beta: Floats, floors: Flags, ceilings: Flags, i: int, j: int) -> float:
    """How far one point's floor is above the other's ceiling; 0 if some b suits both."""
    high, low = (i, j) if beta[i] > beta[j] else (j, i)
    return float(beta[high] - beta[low]) if floors[high] and ceilings[low] else 0.0
