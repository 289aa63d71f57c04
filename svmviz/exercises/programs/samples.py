"""Error bounds by stochastic arithmetic.

Each quantity is an array. Its first entry is the best estimate, and each of the others has had
every rounding error, at more than its full size, added or taken away. How far they stray bounds
what a correct program can print. Intervals would do the same, but they double with each step
whose α is not printed in full, whereas real errors mostly cancel.
"""

from functools import lru_cache
from itertools import cycle

import numpy as np

from svmviz.core.jit import Floats, Ints
from svmviz.core.kernel_rows import kernel_sum
from svmviz.core.problem import Problem

SAMPLES = 33
DOUBLE, SINGLE = 1e-14, 2.4e-7  # a few units in the last place, as a share of the value

_SIGNS = np.random.default_rng(0).choice([-1.0, 1.0], (4099, SAMPLES))
_SIGNS[:, 0] = 0


class Noise:
    """The same for every check, so that a log always gets the same verdict."""

    def __init__(self) -> None:
        self._signs = cycle(_SIGNS)

    def __call__(self, size: float) -> Floats:
        signs: Floats = next(self._signs)
        return size * signs


def radius(samples: Floats) -> float:
    return float(np.abs(samples - samples[0]).max())


class Gram:
    """K among the variables that a log uses, a row at a time."""

    def __init__(self, problem: Problem, used: Ints) -> None:
        self.problem, self.used = problem, used
        self.signs, self.targets = problem.signs[used], problem.targets[used]
        self._X = problem.X[problem.point_of[used]]
        self._points = problem.kernel.on(self._X)
        self.lengths = np.sqrt(np.abs(problem.kernel.diagonal(self._X)))
        self.output_size = float(np.ptp(problem.targets)) / 2 or 1.0  # 1 for labels of ±1
        self.row = lru_cache(maxsize=512)(self._row)
        self.condition = 1 + self._sensitivity()

    def _row(self, t: int) -> Floats:
        return kernel_sum(self._points, np.eye(1, len(self.used), t)[0], self._points)

    def _sensitivity(self) -> float:
        """How many times the kernel magnifies a rounding error in a point."""
        X, kernel, share = self._X[:8], self.problem.kernel, 1e-7
        moved = X * (1 + share * (-1) ** np.arange(len(X)))[:, None]
        K = kernel(X, X)
        size = np.abs(K).max()
        return float(np.abs(kernel(moved, moved) - K).max() / (share * size)) if size else 0.0
