"""What the loop and the pair rules work on, in a form that compiled code takes too."""

from typing import NamedTuple

import numpy as np

from svmviz.core.fast.row_cache import RowCache, empty_cache
from svmviz.core.jit import Flags, Floats, Records, jitable
from svmviz.core.kernel_rows import KernelPoints
from svmviz.core.optimality import is_ceiling, is_floor, most_violating_pair
from svmviz.core.pair_update import PairUpdate
from svmviz.core.problem import Problem

# The single numbers that change in a run, held in an array so that the loop can stop and go on.
SCALARS = np.dtype(
    [
        ("b", "f8"),
        ("dual", "f8"),
        ("linear_part", "f8"),  # of W
        ("pairs_tried", "i8"),
        # Where a sweeping rule has got to.
        ("next_point", "i8"),
        ("steps_in_sweep", "i8"),
        ("quiet_sweeps", "i8"),
        ("free_only", "i8"),
    ]
)
FINEST_TOL = 1e-14  # below this, a rule would chase rounding errors and neglect true conflicts


class State(NamedTuple):
    points: KernelPoints
    cache: RowCache
    diagonal: Floats
    y: Floats  # the signs
    targets: Floats
    bounds: Floats
    tol: float
    is_psd: bool
    error_range: float  # at the start
    alpha: Floats
    beta: Floats  # b − E, which unlike E does not change when b does
    floors: Flags  # the variables that need b ≥ β
    ceilings: Flags  # the variables that need b ≤ β
    scalars: Records  # one SCALARS


def initial_state(problem: Problem, tol: float) -> State:
    """The problem's starting α, with b = 0."""
    y, targets, bounds, alpha = (
        np.array(each, np.float64)
        for each in (problem.signs, problem.targets, problem.bounds, problem.start)
    )
    floors, ceilings = is_floor(y, alpha, bounds), is_ceiling(y, alpha, bounds)
    beta, scalars = targets.copy(), np.zeros(1, SCALARS)  # at α = 0, f and W are 0
    if not problem.starts_at_zero:
        if not (floors.any() and ceilings.any()):
            raise ValueError("no pair can move: the start is the only α that fits the constraints")
        beta = problem.beta(alpha)
        scalars["dual"] = problem.dual(alpha, beta)
        scalars["linear_part"] = problem.linear_part(alpha)
    lowest, highest = float(beta.min()), float(beta.max())
    return State(
        points=problem.points,
        cache=empty_cache(len(y), len(problem.X)),
        diagonal=problem.diagonal,
        y=y,
        targets=targets,
        bounds=bounds,
        tol=max(float(tol), FINEST_TOL * min(1.0, max(-lowest, highest))),
        is_psd=problem.kernel.is_psd,
        error_range=highest - lowest,
        alpha=alpha,
        beta=beta,
        floors=floors,
        ceilings=ceilings,
        scalars=scalars,
    )


def gap_of(state: State) -> float:
    """The KKT gap."""
    top, bottom = most_violating_pair(state.beta, state.floors, state.ceilings)
    return float(state.beta[top]) - float(state.beta[bottom])


@jitable
def accept_step(state: State, i: int, j: int, step: PairUpdate) -> None:
    """Store the new αᵢ, αⱼ and b, with what follows from them without a row of K."""
    alpha, y, scalars = state.alpha, state.y, state.scalars[0]
    change_i, change_j = y[i] * (step.alpha_i_new - alpha[i]), y[j] * (step.alpha_j_new - alpha[j])
    alpha[i], alpha[j] = step.alpha_i_new, step.alpha_j_new
    for t in (i, j):
        state.floors[t] = is_floor(y[t], alpha[t], state.bounds[t])
        state.ceilings[t] = is_ceiling(y[t], alpha[t], state.bounds[t])
    scalars["b"] = step.b
    scalars["dual"] += step.gain
    scalars["linear_part"] += change_i * state.targets[i] + change_j * state.targets[j]
