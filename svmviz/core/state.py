"""What the loop and the pair rules work on, in a form that compiled code takes too."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.core.fast.row_cache import RowCache, empty_cache
from svmviz.core.jit import Flags, Floats, Ints, Records, jitable
from svmviz.core.kernel_rows import KernelPoints
from svmviz.core.optimality import in_I_low, in_I_up, most_violating_pair
from svmviz.core.pair_update import PairUpdate
from svmviz.core.problem import Problem

# Where a rule that sweeps over the points has got to.
SWEEP = np.dtype([(name, "i8") for name in ("next_point", "steps", "quiet_sweeps", "free_only")])
FINEST_TOL = 1e-14  # below this, a rule would chase rounding errors and neglect true violations


class State(NamedTuple):
    points: KernelPoints
    cache: RowCache
    diagonal: Floats
    y: Floats  # the signs
    targets: Floats
    bounds: Floats
    group_of: Ints
    tol: float
    is_psd: bool
    error_range: float  # at the start
    alpha: Floats
    b: Floats  # one for each group
    beta: Floats  # b − E, which unlike E does not change when b does
    I_up: Flags  # a row for each group: its variables that need b ≥ β
    I_low: Flags  # and those that need b ≤ β
    # Each of these is one value, in an array so that the loop can change it.
    dual: Floats
    linear_part: Floats  # of W
    pairs_tried: Ints
    sweep: Records


def initial_state(problem: Problem) -> State:
    """The problem's starting α, with b = 0. β and W are still those of α = 0."""
    y, targets, bounds, alpha = (
        np.array(each, np.float64)
        for each in (problem.signs, problem.targets, problem.bounds, problem.start)
    )
    groups = len(problem.groups)
    members = problem.group_of == np.arange(groups)[:, None]
    return State(
        points=problem.points,
        cache=empty_cache(problem.points, len(y)),
        diagonal=problem.diagonal,
        y=y,
        targets=targets,
        bounds=bounds,
        group_of=problem.group_of,
        tol=0.0,
        is_psd=problem.kernel.is_psd,
        error_range=0.0,
        alpha=alpha,
        b=np.zeros(groups),
        beta=targets.copy(),
        I_up=in_I_up(y, alpha, bounds) & members,
        I_low=in_I_low(y, alpha, bounds) & members,
        dual=np.zeros(1),
        linear_part=np.zeros(1),
        pairs_tried=np.zeros(1, np.int64),
        sweep=np.zeros(1, SWEEP),
    )


def with_tolerance(state: State, tol: float) -> State:
    """Ready for the loop to start from this β."""
    lowest, highest = float(state.beta.min()), float(state.beta.max())
    finest = FINEST_TOL * min(1.0, max(-lowest, highest))
    error_range = max(state.error_range, highest - lowest)
    return state._replace(tol=max(float(tol), finest), error_range=error_range)


@jitable
def worst_pair(state: State) -> tuple[int, int]:
    """The most violating pair of the group whose gap is largest. (0, 0) if no pair can move."""
    beta, pair, widest = state.beta, (0, 0), -math.inf
    for group in range(len(state.b)):
        I_up, I_low = state.I_up[group], state.I_low[group]
        top, bottom = most_violating_pair(beta, I_up, I_low)
        gap = beta[top] - beta[bottom]
        if I_up[top] and I_low[bottom] and not gap <= widest:
            pair, widest = (top, bottom), gap
    return pair


def gap_of(state: State) -> float:
    """The KKT gap."""
    top, bottom = worst_pair(state)
    return float(state.beta[top]) - float(state.beta[bottom])


@jitable
def accept_step(state: State, i: int, j: int, step: PairUpdate) -> None:
    """Store the new αᵢ, αⱼ and b, with what follows from them without a row of K."""
    group, linear_gain = state.group_of[i], 0.0
    for t, alpha in ((i, step.alpha_i_new), (j, step.alpha_j_new)):
        y, C = state.y[t], state.bounds[t]
        linear_gain += y * (alpha - state.alpha[t]) * state.targets[t]
        state.alpha[t] = alpha
        state.I_up[group, t], state.I_low[group, t] = in_I_up(y, alpha, C), in_I_low(y, alpha, C)
    state.b[group] = step.b
    state.dual[0] += step.gain
    state.linear_part[0] += linear_gain
