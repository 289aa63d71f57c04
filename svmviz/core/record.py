"""What is kept of each step. It is mathematics only: pictures are made from it later."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from svmviz.core.jit import Floats, Ints, Records, jitable
from svmviz.core.pair_update import BiasCase, Move, PairUpdate
from svmviz.core.problem import Problem
from svmviz.core.rules import Reason
from svmviz.core.state import State


class Step(NamedTuple):
    i: int
    j: int
    reason: Reason
    pairs_tried: int  # in the whole run so far
    E_i: float
    E_j: float
    L: float
    H: float
    eta: float
    alpha_i_old: float
    alpha_j_old: float
    alpha_j_unclipped: float  # NaN when η ≤ 0
    alpha_i_new: float
    alpha_j_new: float
    move: Move
    b_i: float
    b_j: float
    bias_case: BiasCase
    b: float  # this and the rest are as the step left them
    dual: float
    gap: float


_TYPES = Step.__annotations__
RECORD = np.dtype(
    [(name, {float: "f8", int: "i8"}.get(kind, "i1")) for name, kind in _TYPES.items()]
)
_BIASES = ("b", "b_i", "b_j")

Before = tuple[float, float, float, float]  # Eᵢ, Eⱼ, αᵢ and αⱼ


@jitable
def finished_step(
    state: State, i: int, j: int, reason: Reason, before: Before, update: PairUpdate, gap: float
) -> Step:
    """The pair as it was before the step, the working, and the state that the step has left."""
    E_i, E_j, alpha_i_old, alpha_j_old = before
    return Step(
        i, j, reason, state.pairs_tried[0], E_i, E_j, update.L, update.H, update.eta,
        alpha_i_old, alpha_j_old, update.alpha_j_unclipped, update.alpha_i_new, update.alpha_j_new,
        update.move, update.b_i, update.b_j, update.bias_case, update.b, state.dual[0], gap,
    )  # fmt: skip


def record_step(records: Records, k: int, step: Step) -> None:
    records[k] = step


class Steps(Sequence[Step]):
    """The steps of a run, with every b in the user's coordinates."""

    def __init__(self, records: Records, problem: Problem) -> None:
        records.flags.writeable = False
        self.records = records  # their b is measured from the problem's centre
        self._problem = problem

    def __len__(self) -> int:
        return len(self.records)

    @overload
    def __getitem__(self, k: int) -> Step: ...
    @overload
    def __getitem__(self, k: slice) -> list[Step]: ...
    def __getitem__(self, k: int | slice) -> Step | list[Step]:
        if isinstance(k, slice):
            return [self[index] for index in range(len(self))[k]]
        values = zip(_TYPES.items(), self.records[k].item(), strict=True)
        fields = {name: kind(value) for (name, kind), value in values}
        for name in _BIASES:
            fields[name] -= float(self._w_dot_centre[1:][k])
        return Step(**fields)

    @property
    def nbytes(self) -> int:
        """Of the records, and of the shift in b that reading them may have to keep."""
        return self.records.nbytes + (8 * len(self) if self._problem.centre.any() else 0)

    def column(self, name: str) -> NDArray[Any]:
        """One field of every step, as an array."""
        values: NDArray[Any] = self.records[name]
        return values - self._w_dot_centre[1:] if name in _BIASES else values

    def centred_biases(self, k: int) -> Floats:
        """Each group's b after k steps: that of its latest step, or 0 before its first."""
        if len(self._problem.groups) == 1:
            return np.array([self.records["b"][k - 1] if k else 0.0])
        earlier = (steps[: np.searchsorted(steps, k)] for steps in self._steps_by_group)
        return np.array([self.records["b"][each[-1]] if len(each) else 0.0 for each in earlier])

    def biases(self, k: int) -> Floats:
        """The same in the user's coordinates."""
        return np.asarray(self.centred_biases(k) - self._w_dot_centre[k])

    def replay(self, alpha: Floats, start: int, stop: int) -> None:
        """Turn `alpha` from its value after `start` steps into its value after `stop`."""
        # Forwards, an α is as its last step left it. Backwards, it is as its first step found it.
        span, age = self.records[start:stop], "new"
        if stop < start:
            span, age = self.records[stop:start][::-1], "old"
        latest, order = np.full(len(alpha), -1), np.arange(len(span))
        for role in "ij":
            np.maximum.at(latest, span[role], order)
        moved = (latest >= 0).nonzero()[0]
        at = latest[moved]
        alpha_i, alpha_j = span[f"alpha_i_{age}"][at], span[f"alpha_j_{age}"][at]
        alpha[moved] = np.where(span["i"][at] == moved, alpha_i, alpha_j)

    @cached_property
    def _steps_by_group(self) -> list[Ints]:
        group = self._problem.group_of[self.records["i"]]
        return [np.flatnonzero(group == each) for each in range(len(self._problem.groups))]

    @cached_property
    def _w_dot_centre(self) -> Floats:
        """After 0, 1, … steps. f = w·(x − centre) + b, so the user's b is less by this."""
        problem, records = self._problem, self.records
        if not problem.centre.any():
            return np.broadcast_to(0.0, len(records) + 1)
        pull = problem.signs * ((problem.X - problem.centre) @ problem.centre)[problem.point_of]
        change = [
            pull[records[t]] * (records[f"alpha_{t}_new"] - records[f"alpha_{t}_old"]) for t in "ij"
        ]
        return np.cumsum(np.append(pull @ problem.start, change[0] + change[1]))
