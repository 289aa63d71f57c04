"""Calls the loop, a batch of steps at a time, and keeps the records that it writes."""

import math

import numpy as np

from svmviz.core.fast import batch_size, fastest
from svmviz.core.jit import Pausable, Records
from svmviz.core.kernel_rows import row_cost
from svmviz.core.loop import Ending, take_steps
from svmviz.core.manual_pairs import ManualPairs
from svmviz.core.record import RECORD
from svmviz.core.rules import RULES
from svmviz.core.state import State


class Stepper:
    def __init__(self, rule: str, seed: int, manual_pairs: ManualPairs) -> None:
        self.rule, self.manual_pairs = rule, manual_pairs
        self.thin_margin = -math.inf  # the loop returns once a hard margin must be below this
        self.steps_taken = 0
        self._rng = np.random.default_rng(seed)
        self._memory = bytearray()  # unlike an array, it grows without a second copy

    @property
    def records(self) -> Records:
        """A view, which must be let go before any more steps are taken."""
        return np.frombuffer(self._memory, RECORD)

    @property
    def nbytes(self) -> int:
        return len(self._memory)

    @property
    def next_pair_is_given(self) -> bool:
        return len(self.manual_pairs.after(self.steps_taken)[0]) > 0

    def run(self, state: State, last: int) -> Pausable[Ending]:
        """Go on to step `last`, or to where the user's pairs start again if that is sooner."""
        given_pairs, next_manual_step = self.manual_pairs.after(self.steps_taken)
        last, ending = min(last, next_manual_step or last), Ending.OUT_OF_STEPS
        while ending == Ending.OUT_OF_STEPS and self.steps_taken < last:
            size = min(batch_size(row_cost(state.points)), last - self.steps_taken)
            records = np.empty(size, RECORD)
            count, ending = fastest(take_steps)(
                state, RULES.index(self.rule), given_pairs, self.thin_margin, self._rng, records
            )
            self._memory += records[:count].view(np.uint8).data
            self.steps_taken += count
            given_pairs = given_pairs[count:]
            yield
        return ending
