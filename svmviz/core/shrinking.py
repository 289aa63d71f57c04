"""Runs the loop, for a spell at a time, on just the points that are free or in a conflict.

Most points end far from their margin with α at a bound. As in LIBSVM, a long run on many
points sets them aside. After each spell they catch up, and the choice is made afresh.
Only all the points together can end the run.

A step is as exact as any other, but its pair is the best of those in play, and its record says so.
The KKT gap needs every point, so it is recorded at the end of a spell and is NaN within it.
"""

import math
from collections.abc import Callable

import numpy as np

from svmviz.core.jit import Floats, Ints, Records, compiled
from svmviz.core.kernel_rows import empty_cache, load_row
from svmviz.core.loop import Ending
from svmviz.core.optimality import bias_range
from svmviz.core.problem import Problem
from svmviz.core.rules import Reason
from svmviz.core.state import State

FEWEST_VARIABLES = 400  # below this, the bookkeeping costs more than it saves
SHORTEST_SPELL = 250  # steps. The first spell has every point
MOST_KEPT = 0.8

Loop = Callable[[State, int], tuple[Records, Ending]]  # takes at most that many steps


def suits(problem: Problem, rule: str) -> bool:
    """The other rules visit every point, and without a cap the loop needs all of W."""
    return (
        len(problem.signs) >= FEWEST_VARIABLES
        and rule in ("second-order", "max-violating")
        and problem.kernel.is_psd
        and math.isfinite(problem.C)
    )


class Shrinker:
    def __init__(self, problem: Problem, state: State) -> None:
        self._state, self._point_of = state, problem.point_of
        self._steps = 0

    def spell(self, loop: Loop, burst_length: Callable[[State], int]) -> tuple[Records, Ending]:
        """Take some steps, and leave the whole state up to date."""
        kept = self._in_play() if self._steps >= SHORTEST_SPELL else None
        active = self._state if kept is None else self._only(kept)
        records, ending = loop(
            active, min(max(SHORTEST_SPELL, self._steps // 4), burst_length(active))
        )
        self._steps += len(records)
        if kept is None or not len(records):
            return records, ending
        self._catch_up(active, kept, records)
        is_open = ending == Ending.GAP_CLOSED and records["gap"][-1] > self._state.tol
        return records, Ending.OUT_OF_STEPS if is_open else ending

    def _in_play(self) -> Ints | None:
        """The variables that are free or in a conflict. None if too few could be set aside."""
        state = self._state
        top, bottom = bias_range(state.y, state.alpha, state.beta, state.C)
        low_floors = ~state.ceilings & (state.beta < bottom)
        high_ceilings = ~state.floors & (state.beta > top)
        kept = np.flatnonzero(~(low_floors | high_ceilings))
        return kept if top > bottom and len(kept) <= MOST_KEPT * len(state.beta) else None

    def _only(self, kept: Ints) -> State:
        state, points = self._state, self._point_of[kept]
        coordinates, g = (
            each.take(points, axis=1) for each in (state.sites.coordinates, state.sites.g)
        )
        names = ("diagonal", "y", "targets", "alpha", "beta", "floors", "ceilings")
        return state._replace(
            **{name: getattr(state, name)[kept] for name in names},
            sites=state.sites._replace(coordinates=coordinates, g=g),
            cache=empty_cache(len(kept), len(kept)),
        )

    def _catch_up(self, shrunk: State, kept: Ints, records: Records) -> None:
        state, changes = self._state, np.zeros(len(self._point_of))
        changes[kept] = shrunk.y * (shrunk.alpha - state.alpha[kept])
        _take_rows_from_beta(state, changes)
        for name in ("alpha", "beta", "floors", "ceilings"):
            getattr(state, name)[kept] = getattr(shrunk, name)
        is_gain = records["reason"][0] == Reason.LARGEST_GAIN
        _relabel(
            records, kept, Reason.LARGEST_GAIN_IN_PLAY if is_gain else Reason.LARGEST_GAP_IN_PLAY
        )
        top, bottom = bias_range(state.y, state.alpha, state.beta, state.C)
        records["gap"][-1] = top - bottom


@compiled
def _relabel(records: Records, kept: Ints, reason: Reason) -> None:
    for k in range(len(records)):
        record = records[k]
        record["i"], record["j"] = kept[record["i"]], kept[record["j"]]
        record["reason"], record["gap"] = reason.value, np.nan


@compiled
def _take_rows_from_beta(state: State, changes: Floats) -> None:
    beta = state.beta
    for u in range(len(beta)):
        change = changes[u]
        if change != 0:
            K_u = state.cache.rows[load_row(state.sites, state.cache, u, u)]
            for t in range(len(beta)):
                beta[t] -= change * K_u[t]
