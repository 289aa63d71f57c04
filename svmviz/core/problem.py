"""The dual problem that SMO solves.

    maximise  W(α) = Σ αₜsₜτₜ − ½ ΣΣ αₜαᵤsₜsᵤKₜᵤ   subject to  0 ≤ αₜ ≤ C,  Σ αₜsₜ = 0

Each variable has a sign s and a target τ, and its error is Eₜ = f(xₜ) − τₜ.
In classification both are the label: s = τ = y. Regression has two variables for each point.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.core.jit import Floats, Ints
from svmviz.core.kernel_rows import Sites, kernel_diagonal, kernel_sum
from svmviz.core.kernels import Kernel, Linear


@dataclass(frozen=True, eq=False)
class Problem:
    X: Floats  # one row for each point
    y: Floats  # the label, or the value, of each point
    signs: Floats  # these two are for each variable
    targets: Floats
    kernel: Kernel
    C: float

    @cached_property
    def point_of(self) -> Ints:
        """For each variable, the point that it belongs to."""
        return np.arange(len(self.signs)) % len(self.X)

    def coefficients(self, alpha: Floats) -> Floats:
        """Each point's weight in f: αy in classification, and α − α* in regression."""
        return np.asarray((alpha * self.signs).reshape(-1, len(self.X)).sum(axis=0))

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
        return kernel_diagonal(self.sites)[self.point_of]

    def sites_at(self, Z: Floats) -> Sites:
        return self.kernel.sites(Z - self.centre)

    def row(self, point: int) -> Floats:
        """K between this point and every point."""
        return kernel_sum(self.sites, np.eye(1, len(self.X), point)[0], self.sites)

    def f_minus_b(self, alpha: Floats, sites: Sites) -> Floats:
        """Σ αₜsₜK(xₜ, z) at each of the sites."""
        return kernel_sum(self.sites, self.coefficients(alpha), sites)

    def beta(self, alpha: Floats) -> Floats:
        """For each variable, the bias that would put f exactly on its target: βₜ = b − Eₜ."""
        return self.targets - self.f_minus_b(alpha, self.sites)[self.point_of]

    def linear_part(self, alpha: Floats) -> float:
        """W's first sum, Σ αₜsₜτₜ. In classification it is Σ αₜ."""
        return float((alpha * self.signs) @ self.targets)

    def norm_squared(self, alpha: Floats, beta: Floats) -> float:
        """‖w‖² = ΣΣ αₜαᵤsₜsᵤKₜᵤ, whose inner sum is τₜ − βₜ."""
        total = float((alpha * self.signs) @ (self.targets - beta))
        return max(total, 0.0) if self.kernel.is_psd else total  # only rounding makes it negative

    def dual(self, alpha: Floats, beta: Floats) -> float:
        return self.linear_part(alpha) - self.norm_squared(alpha, beta) / 2

    def primal(self, alpha: Floats, beta: Floats, b: float, tol: float = 0) -> float:
        """P = ½‖w‖² + C Σ ξₜ, which is never below W."""
        half_norm = self.norm_squared(alpha, beta) / 2
        shortfall = self.signs * (beta - b)  # in classification, 1 − y·f
        if math.isinf(self.C):
            return self._primal_without_slack(half_norm, alpha, shortfall, tol)
        return half_norm + self.C * float(np.maximum(shortfall, 0).sum())

    def _primal_without_slack(
        self, half_norm: float, alpha: Floats, shortfall: Floats, tol: float
    ) -> float:
        """Scale (w, b) until the closest point is at 1."""
        rho = 1 - float(shortfall.max())
        return half_norm / (rho * rho) if rho > 0 else math.inf

    def w(self, alpha: Floats) -> Floats:
        """w = Σ αₜsₜxₜ, which is the weight vector if the kernel is linear."""
        return self.coefficients(alpha) @ (self.X - self.centre)

    def feature_width(self) -> float:
        """The data's width in feature space: from the first point's farthest, to its farthest."""
        farthest, n = 0, len(self.X)
        for _ in range(2):
            squared_distance = self.diagonal[farthest] + self.diagonal[:n] - 2 * self.row(farthest)
            farthest = int(squared_distance.argmax())
        return math.sqrt(max(squared_distance[farthest], 0))


@dataclass(frozen=True, eq=False)
class Regression(Problem):
    epsilon: float

    def _primal_without_slack(
        self, half_norm: float, alpha: Floats, shortfall: Floats, tol: float
    ) -> float:
        """No scaling brings a point into the tube. Within tol, α is the price of its slack."""
        if shortfall.max() > tol:
            return math.inf
        return half_norm + float(alpha @ np.maximum(shortfall, 0))


def classification(X: Floats, y: Floats, kernel: Kernel, C: float) -> Problem:
    return Problem(X, y, signs=y, targets=y, kernel=kernel, C=C)


def regression(X: Floats, y: Floats, kernel: Kernel, C: float, epsilon: float) -> Regression:
    """α₁…αₘ pull f up towards y − ε, and α₁*…αₘ* pull it down towards y + ε."""
    signs = np.repeat([1.0, -1.0], len(y))
    targets = np.concatenate([y - epsilon, y + epsilon])
    return Regression(X, y, signs, targets, kernel, C, epsilon)
