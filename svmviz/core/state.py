"""What the loop and the pair rules work on, in the form that compiled code takes."""

from typing import NamedTuple

import numpy as np

from svmviz.core.jit import Flags, Floats, Records
from svmviz.core.kernel_rows import RowCache, Sites, empty_cache
from svmviz.core.optimality import is_ceiling, is_floor
from svmviz.core.problem import Problem

# The single numbers of a run, held in a record so that the loop can stop and go on.
TALLY = np.dtype(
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


class State(NamedTuple):
    sites: Sites
    cache: RowCache
    diagonal: Floats
    y: Floats  # the signs
    targets: Floats
    C: float
    tol: float
    is_psd: bool
    target_range: float
    alpha: Floats
    beta: Floats  # b − E, which unlike E does not change when b does
    floors: Flags  # the points that need b ≥ β
    ceilings: Flags  # the points that need b ≤ β
    tally: Records  # one TALLY


def initial_state(problem: Problem, tol: float) -> State:
    """α = 0 is feasible, and with b = 0 it makes f = 0 everywhere."""
    y, C, n = problem.signs, problem.C, len(problem.signs)
    alpha, tally = np.zeros(n), np.zeros(1, TALLY)
    return State(
        sites=problem.sites,
        cache=empty_cache(n, len(problem.X)),
        diagonal=problem.diagonal,
        y=y.copy(),
        targets=problem.targets.copy(),
        C=C,
        tol=tol,
        is_psd=problem.kernel.is_psd,
        target_range=float(np.ptp(problem.targets)),
        alpha=alpha,
        beta=problem.targets.copy(),
        floors=is_floor(y, alpha, C),
        ceilings=is_ceiling(y, alpha, C),
        tally=tally,
    )
