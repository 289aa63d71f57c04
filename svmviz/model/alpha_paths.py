"""Each point's multiplier along a sweep, and where it joins or leaves the margin."""

from collections.abc import Sequence

import numpy as np

from svmviz.core.replay import result_of
from svmviz.model.variants import Variant


class AlphaPaths:
    """Each array has a row for each value of the sweep, and a column for each point.

    A point is on its margin where it is a free support vector. One that goes from α = 0 to α = C
    between two values has crossed the margin, and so has both joined and left it.
    """

    def __init__(self, variants: Sequence[Variant]) -> None:
        shape = len(variants), len(variants[0].scene.points)
        self.shares = np.full(shape, np.nan)  # of C, with the sign of the point's pull
        self.joins, self.leaves = np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool)
        solved = {n: each.run for n, each in enumerate(variants) if each.run and each.run.is_solved}
        self.has_bound = all(np.isfinite(run.problem.C) for run in solved.values())

        sides = {}  # 0 beyond its margin, ±1 on it and ±2 inside it
        for n, run in solved.items():
            final = result_of(run)
            top = run.problem.bounds[: shape[1]] if self.has_bound else run.alpha.max() or 1
            self.shares[n] = final.coefficients / top
            sides[n] = np.sign(final.coefficients) * (1 + final.bound_points)
            if n - 1 in sides:
                has_moved = sides[n] != sides[n - 1]
                self.joins[n] = has_moved & (np.abs(sides[n - 1]) != 1)
                self.leaves[n] = has_moved & (np.abs(sides[n]) != 1)
