"""The dual problem that SMO solves.

    maximise  W(α) = Σ αₜsₜτₜ − ½ ΣΣ αₜαᵤsₜsᵤKₜᵤ   subject to  0 ≤ αₜ ≤ C,  Σ αₜsₜ = 0

Each variable has a sign s and a target τ, and its error is Eₜ = f(xₜ) − τₜ.
In classification both are the label: s = τ = y.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.kernel_rows import Sites, kernel_diagonal, kernel_sum
from svmviz.core.kernels import Kernel, Linear


@dataclass(frozen=True, eq=False)
class Problem:
    X: Floats  # one row for each variable
    signs: Floats
    targets: Floats
    kernel: Kernel
    C: float

    @cached_property
    def centre(self) -> Floats:
        """The point that the solver takes as its origin.

        Far from the origin, x·z is so large that rounding swallows η. Moving the origin
        changes only b for the linear kernel. It moves by a multiple of a power of two, so
        points near the origin stay put, and numbers that were exact stay exact.
        """
        if not isinstance(self.kernel, Linear):
            return np.zeros(self.X.shape[1])
        width = float(np.abs(self.X - self.X[0]).max())
        if width == 0:
            return np.array(self.X[0])
        unit = 16 * 2.0 ** math.frexp(width)[1]
        return np.array([x - math.remainder(x, unit) for x in self.X[0]])

    @cached_property
    def sites(self) -> Sites:
        return self.sites_at(self.X)

    @cached_property
    def diagonal(self) -> Floats:
        return kernel_diagonal(self.sites)

    def sites_at(self, Z: Floats) -> Sites:
        return self.kernel.sites(Z - self.centre)

    def f_minus_b(self, alpha: Floats, sites: Sites) -> Floats:
        """Σ αₜsₜK(xₜ, z) at each of the sites."""
        return kernel_sum(self.sites, alpha * self.signs, sites)

    def beta(self, alpha: Floats) -> Floats:
        """For each point, the bias that would put it exactly on its margin: βₜ = b − Eₜ."""
        return self.targets - self.f_minus_b(alpha, self.sites)

    def norm_squared(self, alpha: Floats, beta: Floats) -> float:
        """‖w‖² = ΣΣ αₜαᵤsₜsᵤKₜᵤ, whose inner sum is τₜ − βₜ."""
        return float((alpha * self.signs) @ (self.targets - beta))

    def dual(self, alpha: Floats, beta: Floats) -> float:
        return float((alpha * self.signs) @ self.targets) - self.norm_squared(alpha, beta) / 2

    def primal(self, alpha: Floats, beta: Floats, b: float) -> float:
        """P = ½‖w‖² + C Σ ξₜ, which is never below W."""
        half_norm = self.norm_squared(alpha, beta) / 2
        shortfall = self.signs * (beta - b)  # 1 − y·f
        if math.isfinite(self.C):
            return half_norm + self.C * float(np.maximum(shortfall, 0).sum())
        # A hard margin allows no slack, so scale (w, b) until the closest point is at 1.
        rho = 1 - float(shortfall.max())
        return half_norm / (rho * rho) if rho > 0 else math.inf

    def w(self, alpha: Floats) -> Floats:
        """w = Σ αₜsₜxₜ, which is the weight vector if the kernel is linear."""
        return (alpha * self.signs) @ (self.X - self.centre)

    def feature_width(self) -> float:
        """The data's width in feature space: from the first point's farthest, to its farthest."""
        farthest, n = 0, len(self.X)
        for _ in range(2):
            row = kernel_sum(self.sites, np.eye(1, n, farthest)[0], self.sites)
            squared_distance = self.diagonal[farthest] + self.diagonal - 2 * row
            farthest = int(squared_distance.argmax())
        return math.sqrt(max(squared_distance[farthest], 0))


def classification(X: Floats, y: Floats, kernel: Kernel, C: float) -> Problem:
    return Problem(X, signs=y, targets=y, kernel=kernel, C=C)
