"""Follows a log step by step, as a correct program of one style would have written it.

The state is worked out here and never taken on trust. A logged value replaces the estimate only
once it has agreed with it, and only if it is the more precise, so the check cannot drift away
from a correct program, nor follow a wrong one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.exercises.programs.columns import NEW_ALPHAS
from svmviz.exercises.programs.log import Log, Logged
from svmviz.exercises.programs.row import Mismatch, RowCheck, Style
from svmviz.exercises.programs.samples import Gram
from svmviz.exercises.programs.state import State
from svmviz.exercises.programs.step import StepCheck


class Start(NamedTuple):
    """What a step began with."""

    pair: tuple[int, int]
    values: dict[str, float]  # by the names of `content/equations`


class Replay:
    def __init__(self, log: Log, pairs: Sequence[tuple[int, int]], gram: Gram, style: Style):
        """`pairs` number the Gram matrix's variables. It stops at their end, or a mismatch."""
        self.log, self.gram, self.style, self.state = log, gram, style, State(gram, style)
        self.starts: list[Start] = []
        self.outcomes: list[str] = []
        self.telling: list[bool] = []  # for each step that moved: was a result checked closely?
        self.open_rules: set[str] = set()  # the rules for skipping that might explain more
        self.mismatch: Mismatch | None = None
        with np.errstate(all="ignore"):  # η may be 0, and C infinite
            try:
                for logged, (i, j) in zip(log.steps, pairs, strict=False):
                    self._step(logged, i, j)
            except Mismatch as mismatch:
                self.mismatch = mismatch

    @property
    def right_steps(self) -> int:
        return self.state.steps

    def _step(self, logged: Logged, i: int, j: int) -> None:
        state, columns = self.state, self.log.headings.keys()
        row = RowCheck(logged.values, self.style, state.noise, state.eps)
        step = StepCheck(state, row, i, j)
        self.starts.append(Start((i, j), {name: float(each[0]) for name, each in step.v.items()}))
        step.errors()
        self.starts[-1].values["b"] = float(step.v["b"][0])
        step.move()
        kind, v, fair, fitting = step.outcome(self.style.skips, columns & {*NEW_ALPHAS, "b"})
        if "dual" in columns:
            state.check_dual(row, v)
        state.narrow(fair, fitting)
        state.store(row, v, i, j)
        self.outcomes.append(kind)
        self.open_rules |= step.open_rules
        if kind == "moved" and v["alpha_j_new"][0] != v["alpha_j"][0]:
            self.telling.append(row.is_telling(state.largest_alpha, self.gram.output_size))
