"""Runs the loop on just the points that can matter for a while, and gets the same steps.

Most points end far from their margin with α at a bound. LIBSVM sets such points aside on a
guess. Here the record must stay true, so they are set aside on a proof: with a PSD kernel,

    |change in βₜ| = |Δw · φ(xₜ)| ≤ ‖Δw‖ · √Kₜₜ

So while w stays on a leash, a floor far enough below the highest floor cannot become the
highest, and a ceiling far enough above it cannot conflict with it. The loop stops as soon as
that is no longer sure, and the points that were set aside catch up.
"""

import math
from collections.abc import Callable

import numpy as np

from svmviz.core.jit import Floats, Ints, Records, compiled
from svmviz.core.kernel_rows import empty_cache, load_row
from svmviz.core.loop import Ending
from svmviz.core.optimality import bias_range
from svmviz.core.problem import Problem
from svmviz.core.state import State

FEWEST_VARIABLES = 400  # below this, the bookkeeping costs more than it saves
SHORTEST_SPELL = 250  # steps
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
        self._lengths = np.sqrt(np.maximum(problem.diagonal, 0))
        self._steps, self._leash = 0, math.inf

    def spell(self, loop: Loop, burst_length: Callable[[State], int]) -> tuple[Records, Ending]:
        """Take some steps, and leave the whole state up to date."""
        state, shrunk = self._state, self._shrunk()
        alpha, beta = state.alpha.copy(), state.beta.copy()
        active = shrunk[0] if shrunk else state
        wanted = min(max(SHORTEST_SPELL, self._steps // 8), burst_length(active))
        records, ending = loop(active, wanted)
        if shrunk:
            self._catch_up(*shrunk, records)
        self._steps += len(records)

        # Allow w to go half as far again as it just did, or as it could if it was pulled up.
        moved = math.sqrt(max(float((state.y * (state.alpha - alpha)) @ (beta - state.beta)), 0))
        was_pulled_up = shrunk is not None and len(records) < wanted
        self._leash = 1.5 * (max(self._leash, moved) if was_pulled_up else moved)
        return records, ending

    def _shrunk(self) -> tuple[State, Ints] | None:
        """The state of the variables that are kept, and their indices. None if too few can go."""
        state = self._state
        if not 0 < self._leash < math.inf:
            return None
        top, bottom = bias_range(state.y, state.alpha, state.beta, state.C)
        sway = self._leash * self._lengths
        room = (top - bottom + float(sway.mean())) / 4  # for the highest floor to rise into
        highest, lowest = state.beta + sway, state.beta - sway
        low_floors = ~state.ceilings & (highest < bottom)
        high_ceilings = ~state.floors & (lowest > top + room)
        kept = np.flatnonzero(~(low_floors | high_ceilings))
        if top <= bottom or len(kept) > MOST_KEPT * len(sway):
            return None

        # With today's β as the targets and W counted from 0, ‖Δw‖² is 2(linear part − W).
        tally, points, sites = state.tally.copy(), self._point_of[kept], state.sites
        tally["dual"] = tally["linear_part"] = 0
        tally["leash"] = 0.99 * self._leash**2 / 2  # the rest is for rounding
        tally["lowest_top"] = highest[low_floors].max(initial=-math.inf)
        tally["highest_top"] = lowest[high_ceilings].min(initial=math.inf)
        names = ("diagonal", "y", "alpha", "beta", "doubt", "floors", "ceilings")
        return state._replace(
            **{name: getattr(state, name)[kept] for name in names},
            targets=state.beta[kept],
            sites=sites._replace(
                coordinates=sites.coordinates.take(points, axis=1), g=sites.g.take(points, axis=1)
            ),
            cache=empty_cache(len(kept), len(kept)),
            tally=tally,
        ), kept

    def _catch_up(self, shrunk: State, kept: Ints, records: Records) -> None:
        state, changes = self._state, np.zeros(len(self._lengths))
        changes[kept] = shrunk.y * (shrunk.alpha - state.alpha[kept])
        _take_rows_from_beta(state, changes)
        for name in ("alpha", "beta", "floors", "ceilings"):
            getattr(state, name)[kept] = getattr(shrunk, name)
        records["i"], records["j"] = kept[records["i"]], kept[records["j"]]
        records["dual"] += state.tally["dual"]
        state.tally["dual"] += shrunk.tally["dual"]
        for name in ("b", "pairs_tried"):
            state.tally[name] = shrunk.tally[name]
        # The last step may have pulled the leash, so its gap is taken from all the points.
        top, bottom = bias_range(state.y, state.alpha, state.beta, state.C)
        records["gap"][-1:] = top - bottom


@compiled
def _take_rows_from_beta(state: State, changes: Floats) -> None:
    beta = state.beta
    for u in range(len(beta)):
        change = changes[u]
        if change != 0:
            K_u = state.cache.rows[load_row(state.sites, state.cache, u, u)]
            for t in range(len(beta)):
                beta[t] -= change * K_u[t]
