"""Runs the loop in short bursts, and checks its claim to have finished."""

import math
import time
from collections.abc import Iterator

import numpy as np

from svmviz.core.fast.row_cache import subtract_rows
from svmviz.core.fast.shrinking import Shrinker
from svmviz.core.jit import Pausable
from svmviz.core.loop import Ending
from svmviz.core.manual_pairs import BY_RULE, ManualPairs
from svmviz.core.optimality import THIN_MARGIN
from svmviz.core.problem import Problem
from svmviz.core.record import Steps
from svmviz.core.rounding import gap_is_surely_within
from svmviz.core.run import Run
from svmviz.core.separability import hulls_meet
from svmviz.core.state import State, gap_of, initial_state, with_tolerance
from svmviz.core.stepper import Stepper

# After a burst the caller can report progress or give up, and Ctrl-C gets through.
BURST_SECONDS = 0.02
BURST_STEPS = 5000
MOST_RESTARTS = 20  # a fresh β that keeps reopening the gap shows only rounding
WORK_BEFORE_ASKING = 200_000_000  # steps × variables, before asking if a hard margin exists at all
STEPS_BEFORE_ASKING = 100_000
LARGEST_KERNEL_VALUE = 1e300  # η adds four of them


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
        if manual_pairs.pause_at is not None:
            max_steps = min(max_steps, manual_pairs.pause_at)
        self._state = initial_state(problem)
        self._stepper = Stepper(rule, seed, manual_pairs, max_steps)
        self._shrinker = Shrinker(problem, self._stepper)
        # The work holds no reference to the solver, so one that is given up is freed at once.
        self._work = _solve(problem, tol, max_steps, self._state, self._stepper, self._shrinker)
        self._run: Run | None = None

    @property
    def steps_taken(self) -> int:
        return self._stepper.steps_taken

    @property
    def gap(self) -> float:
        """While some variables are set aside, it is the gap when they last caught up."""
        return gap_of(self._state)

    @property
    def nbytes(self) -> int:
        """The memory that the records and the row caches hold."""
        return self._stepper.nbytes + self._state.cache.rows.nbytes + self._shrinker.nbytes

    def advance(self) -> Run | None:
        """Work for one burst. Where a burst ends has no effect on the steps."""
        deadline, last = time.perf_counter() + BURST_SECONDS, self.steps_taken + BURST_STEPS
        with np.errstate(all="ignore"):  # NumPy would warn of what the solver tests for
            while self._run is None:
                self._run = next(self._work)
                if self.steps_taken >= last or time.perf_counter() >= deadline:
                    break
        return self._run


def _solve(
    problem: Problem,
    asked: float,
    max_steps: int,
    state: State,
    stepper: Stepper,
    shrinker: Shrinker,
) -> Iterator[Run | None]:
    """Yields None at each pause, and at last the run. `asked` is the user's tolerance."""
    first_dual = 0.0
    if not problem.starts_at_zero:
        yield from _recompute_beta(state)
        state.dual[0] = first_dual = problem.dual(state.alpha, state.beta)
        state.linear_part[0] = problem.linear_part(state.alpha)
    tol = problem.first_tolerance(asked, state.beta)
    state = with_tolerance(state, tol)
    asks_at = -1  # the step at which to ask whether there is a hard margin
    if math.isinf(problem.C):
        stepper.thin_margin = 0.0
        if half_range := float(np.ptp(problem.y)) / 2:  # 1 for labels
            stepper.thin_margin = THIN_MARGIN * problem.width / half_range
            asks_at = min(WORK_BEFORE_ASKING // len(problem.signs), STEPS_BEFORE_ASKING)
    restarts: list[int] = []  # the steps at which the loop went on from a fresh β

    while True:
        last = min(max_steps, asks_at) if stepper.steps_taken < asks_at else max_steps
        ending = yield from shrinker.run(state, last)
        steps = stepper.steps_taken
        if ending == Ending.OVERFLOW:
            raise OverflowError
        goes_on = ending == Ending.OUT_OF_STEPS and steps < max_steps
        if ending == Ending.HULLS_MEET or (goes_on and steps == asks_at):
            goes_on = not (yield from _has_no_margin(problem, state, stepper, ending))
            ending = Ending.HULLS_MEET
        if goes_on:
            continue

        # The status rests on a fresh β, never on the loop's running one.
        yield from _recompute_beta(state)
        gap = gap_of(state)
        if steps:
            stepper.records["gap"][-1] = gap
        if problem.is_degenerate(state.alpha, state.beta):
            ending = Ending.HULLS_MEET
        elif gap <= tol:
            needed = problem.tolerance(asked, state.alpha, state.beta)
            if gap > max(needed, 0):  # what is needed is known better at each stop
                state = with_tolerance(state, tol := max(needed, gap / 10))
                continue
            tol = min(tol, needed) if needed > 0 else tol
            is_sure = yield from gap_is_surely_within(
                2 * tol, gap, problem, state.alpha, state.beta
            )
            ending = Ending.GAP_CLOSED if is_sure else Ending.TOO_SMALL_TO_MOVE
        elif ending in (Ending.GAP_CLOSED, Ending.TOO_SMALL_TO_MOVE):
            if steps not in restarts and len(restarts) < MOST_RESTARTS:
                restarts.append(steps)
                continue
            ending = Ending.TOO_SMALL_TO_MOVE
        elif ending == Ending.OUT_OF_STEPS and steps == stepper.manual_pairs.pause_at:
            ending = Ending.PAUSED
        yield _finish(problem, tol, state, stepper, ending, gap, first_dual)
        return


def _has_no_margin(
    problem: Problem, state: State, stepper: Stepper, ending: Ending
) -> Pausable[bool]:
    """Asked once, when the hulls come close or the run drags on."""
    if not problem.kernel.is_psd:  # there are no hulls to test
        return ending == Ending.HULLS_MEET
    is_open_question, stepper.thin_margin = stepper.thin_margin > 0, -math.inf
    return is_open_question and (yield from hulls_meet(problem, state.alpha))


def _recompute_beta(state: State) -> Pausable[None]:
    """βₜ = τₜ − Σ αᵤyᵤKᵤₜ from α alone, free of the rounding that the steps have piled up."""
    beta = np.zeros(len(state.beta))
    yield from subtract_rows(state.points, state.cache, state.alpha * state.y, beta)
    state.beta[:] = beta + state.targets  # last, or a large y would be rounded once for each term
    if not np.isfinite(state.beta).all():
        raise OverflowError


def _finish(
    problem: Problem,
    tol: float,
    state: State,
    stepper: Stepper,
    ending: Ending,
    gap: float,
    first_dual: float,
) -> Run:
    dual = problem.dual(state.alpha, state.beta)
    biases = problem.final_biases(state.alpha, state.beta)
    if not math.isfinite(dual + sum(biases.tolist())):
        raise OverflowError
    state.alpha.flags.writeable = False
    return Run(
        problem=problem,
        rule=stepper.rule,
        tol=tol,
        steps=Steps(stepper.finish(), problem),
        ending=ending,
        pairs_tried=int(state.pairs_tried[0]),
        alpha=state.alpha,
        beta=state.beta,
        centred_biases=biases,
        first_dual=first_dual,
        dual=dual,
        gap=gap,
    )
