"""The steps of a run whose pairs are given, rather than chosen by its rule."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.core.jit import Ints

_NO_PAIRS = np.empty((0, 2), dtype=np.int64)


@dataclass(frozen=True)
class ManualPairs:
    pairs: tuple[tuple[int, int, int], ...] = ()  # (steps before it, i, j), in order
    pause_at: int | None = None  # after this many steps, the run waits for the next pair

    @staticmethod
    def opening(pairs: Iterable[Sequence[int]], pauses: bool = False) -> ManualPairs:
        numbered = tuple((k, int(i), int(j)) for k, (i, j) in enumerate(pairs))
        return ManualPairs(numbered, len(numbered) if pauses else None)

    def back_to(self, steps: int) -> ManualPairs:
        return ManualPairs(tuple(pair for pair in self.pairs if pair[0] < steps), steps)

    def then(self, steps: int, i: int, j: int) -> ManualPairs:
        """This pair after that many steps, in place of whatever followed."""
        return ManualPairs((*self.back_to(steps).pairs, (steps, i, j)), steps + 1)

    @property
    def are_opening(self) -> bool:
        """Whether the rule takes no step before the last of them, nor before the pause."""
        last = self.pairs[-1][0] + 1 if self.pairs else 0
        return max(last, self.pause_at or 0) == len(self.pairs)

    def after(self, steps: int) -> tuple[Ints, int | None]:
        """The pairs that come next with no rule between them, and the step of the one after."""
        if not self.pairs or self.pairs[-1][0] < steps:
            return _NO_PAIRS, None
        ahead = self._table[np.searchsorted(self._table[:, 0], steps) :]
        count = int(np.count_nonzero(ahead[:, 0] == steps + np.arange(len(ahead))))
        return ahead[:count, 1:].copy(), int(ahead[count, 0]) if count < len(ahead) else None

    @cached_property
    def _table(self) -> Ints:
        return np.array(self.pairs, dtype=np.int64).reshape(-1, 3)


BY_RULE = ManualPairs()
