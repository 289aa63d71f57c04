"""Where each step sits along the timeline and along the objective's axis."""

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.jit import Floats, Ints

LONGEST_EVEN_RUN = 60


class TimeScale:
    """Maps steps 0…n onto 0…1. A long run gives its early steps, where W does most, more room."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self._knee = None if steps <= LONGEST_EVEN_RUN else 20.0

    def position(self, step: ArrayLike) -> Floats:
        k = np.asarray(step, dtype=np.float64)
        if self._knee is None:
            return k / max(self.steps, 1)
        share: Floats = np.log1p(k / self._knee) / np.log1p(self.steps / self._knee)
        return share

    def spread(self, count: int) -> Ints:
        """Up to `count` steps at even positions, with the first and the last."""
        if self._knee is None or self.steps < count:
            return np.arange(self.steps + 1)
        steps = self._knee * np.expm1(np.linspace(0, np.log1p(self.steps / self._knee), count))
        return np.unique(steps.round().astype(np.int64))

    def axis(self) -> dict[str, object]:
        ticks = self.ticks()
        return {"tickvals": self.position(ticks), "ticktext": [f"{k:,}" for k in ticks]}

    def ticks(self) -> list[int]:
        """Round step numbers, far enough apart for their labels."""
        if self._knee is None:
            every = next(n for n in (1, 2, 5, 10, 20) if self.steps <= 6 * n)
            return list(range(0, self.steps + 1, every))
        ticks = [0]
        for step in (n * 10**power for power in range(1, 10) for n in (1, 2, 5)):
            if step <= self.steps and self.position(step) - self.position(ticks[-1]) > 0.16:
                ticks.append(step)
        return ticks
