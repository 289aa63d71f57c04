"""Runs the loop in short bursts, and checks its claim to have finished."""

import math

import numpy as np

from svmviz.core import shrinking
from svmviz.core.jit import Records
from svmviz.core.loop import Ending, recompute_beta, take_steps
from svmviz.core.manual_pairs import BY_RULE, ManualPairs
from svmviz.core.optimality import THIN_MARGIN, final_bias, kkt_gap
from svmviz.core.problem import Problem
from svmviz.core.record import RECORD, Steps
from svmviz.core.rounding import gap_is_surely_within
from svmviz.core.rules import RULES
from svmviz.core.run import Run
from svmviz.core.separability import hulls_meet
from svmviz.core.state import State, initial_state

# Steps × points in one burst: some tens of milliseconds, after which the caller can
# report progress or give up, and Ctrl-C gets through.
BURST_WORK = 10_000_000
LONGEST_BURST = 5000
FINEST_TOL = 1e-14  # below this, a rule would chase rounding errors and neglect true conflicts
MOST_RESTARTS = 20  # a fresh β that keeps reopening the gap shows only rounding
WORK_BEFORE_ASKING = 20 * BURST_WORK  # whether a hard margin exists at all
STEPS_BEFORE_ASKING = 100_000
LARGEST_KERNEL_VALUE = 1e300  # η adds four of them


def _burst_length(state: State) -> int:
    return min(BURST_WORK // len(state.y) + 1, LONGEST_BURST)


class Solver:
    """Call `advance` until it returns the Run. Raises OverflowError if float64 is too small."""

    def __init__(
        self,
        problem: Problem,
        rule: str,
        tol: float,
        max_steps: int,
        seed: int,
        manual_pairs: ManualPairs = BY_RULE,
    ) -> None:
        if not np.abs(problem.diagonal).max() < LARGEST_KERNEL_VALUE:
            raise OverflowError
        self.steps_taken = 0
        self._problem, self._rule, self._tol, self._manual_pairs = problem, rule, tol, manual_pairs
        self._max_steps = (
            max_steps if manual_pairs.pause_at is None else min(max_steps, manual_pairs.pause_at)
        )
        finest_tol = FINEST_TOL * min(1.0, float(np.abs(problem.targets).max()))
        self._state = initial_state(problem, max(tol, finest_tol))
        can_shrink = shrinking.suits(problem, rule)
        self._shrinker = shrinking.Shrinker(problem, self._state) if can_shrink else None
        self._rng = np.random.default_rng(seed)
        self._thin_margin, self._asks_at = 0.0, -1
        if math.isinf(problem.C) and (half_range := float(np.ptp(problem.y)) / 2):  # 1 for labels
            self._thin_margin = THIN_MARGIN * problem.feature_width() / half_range
            self._asks_at = min(WORK_BEFORE_ASKING // len(problem.signs), STEPS_BEFORE_ASKING)
        # Of the records. Unlike an array, it grows without a second copy.
        self._memory = bytearray()
        self._restarts: list[int] = []  # the steps at which the loop went on from a fresh β

    @property
    def gap(self) -> float:
        state = self._state
        return kkt_gap(state.y, state.alpha, state.beta, state.C)

    def advance(self) -> Run | None:
        with np.errstate(all="ignore"):  # uncompiled, the loop would warn of what it reports
            ending = self._burst()
        if ending == Ending.OVERFLOW:
            raise OverflowError
        goes_on = ending == Ending.OUT_OF_STEPS and self.steps_taken < self._max_steps
        if ending == Ending.HULLS_MEET or (goes_on and self.steps_taken == self._asks_at):
            ending, goes_on = Ending.HULLS_MEET, not self._has_no_margin(ending)
        if goes_on:
            return None

        # The status rests on a fresh β, never on the loop's running one.
        state = self._state
        recompute_beta(state)
        if not np.isfinite(state.beta).all():
            raise OverflowError
        gap = self.gap
        if self.steps_taken:
            self._records()["gap"][-1] = gap
        if gap <= self._tol:
            is_sure = gap_is_surely_within(2 * self._tol, self._problem, state.alpha, state.beta)
            return self._finish(Ending.GAP_CLOSED if is_sure else Ending.TOO_SMALL_TO_MOVE, gap)
        if ending in (Ending.GAP_CLOSED, Ending.TOO_SMALL_TO_MOVE):
            if self.steps_taken in self._restarts or len(self._restarts) == MOST_RESTARTS:
                return self._finish(Ending.TOO_SMALL_TO_MOVE, gap)
            self._restarts.append(self.steps_taken)
            return None
        is_pause = ending == Ending.OUT_OF_STEPS and self.steps_taken == self._manual_pairs.pause_at
        return self._finish(Ending.PAUSED if is_pause else ending, gap)

    def _burst(self) -> Ending:
        if self._shrinker and not len(self._manual_pairs.after(self.steps_taken)[0]):
            records, ending = self._shrinker.spell(self._loop, _burst_length)
        else:
            records, ending = self._loop(self._state, _burst_length(self._state))
        self._memory += records.view(np.uint8).data
        self.steps_taken += len(records)
        return ending

    def _records(self) -> Records:
        return np.frombuffer(self._memory, RECORD)

    def _loop(self, state: State, size: int) -> tuple[Records, Ending]:
        given_pairs, next_manual_step = self._manual_pairs.after(self.steps_taken)
        last = min(self._max_steps, next_manual_step or self._max_steps)
        if self.steps_taken < self._asks_at:
            last = min(last, self._asks_at)
        records = np.empty(min(size, last - self.steps_taken), RECORD)
        count, ending = take_steps(
            state,
            RULES.index(self._rule),
            given_pairs,
            self._thin_margin,
            self._rng,
            records,
        )
        return records[:count], ending

    def _has_no_margin(self, ending: Ending) -> bool:
        """Asked once, when the hulls come close or the run drags on."""
        if not self._problem.kernel.is_psd:  # there are no hulls to test
            return ending == Ending.HULLS_MEET
        is_open_question, self._thin_margin = self._thin_margin > 0, -math.inf
        return is_open_question and hulls_meet(self._problem, self._state.alpha)

    def _finish(self, ending: Ending, gap: float) -> Run:
        problem, state = self._problem, self._state
        with np.errstate(over="ignore", invalid="ignore"):
            dual = problem.dual(state.alpha, state.beta)
            b = final_bias(state.y, state.alpha, state.beta, state.C)
        if not math.isfinite(dual + b):
            raise OverflowError
        state.alpha.flags.writeable = False
        return Run(
            problem=problem,
            rule=self._rule,
            tol=self._tol,
            steps=Steps(self._records(), problem),
            ending=ending,
            pairs_tried=int(state.tally["pairs_tried"][0]),
            alpha=state.alpha,
            beta=state.beta,
            centred_b=b,
            dual=dual,
            gap=gap,
        )
