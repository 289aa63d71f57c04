"""A finished run: the model that it reached, and every step on the way."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.exact_optimum import ExactOptimum, exact_optimum
from svmviz.core.jit import Floats, Ints
from svmviz.core.kernels import Linear
from svmviz.core.loop import Ending
from svmviz.core.problem import Problem
from svmviz.core.record import Steps

_STATUS = {
    Ending.GAP_CLOSED: "optimal",
    Ending.OUT_OF_STEPS: "step-limit",
    Ending.RULE_GAVE_UP: "stopped",
    Ending.PAUSED: "stopped",
    Ending.TOO_SMALL_TO_MOVE: "stopped",
    Ending.HULLS_MEET: "no-margin",
    Ending.UNBOUNDED: "no-margin",
}


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    problem: Problem
    rule: str
    tol: float
    steps: Steps
    ending: Ending
    pairs_tried: int
    alpha: Floats
    beta: Floats  # this and centred_b are measured from the problem's centre
    centred_b: float
    dual: float
    gap: float  # the KKT gap, recomputed from the final α alone

    @property
    def status(self) -> str:
        # Without a PSD kernel W is not concave, and KKT does not prove a maximum.
        if self.ending == Ending.GAP_CLOSED and not self.problem.kernel.is_psd:
            return "stationary"
        return _STATUS[self.ending]

    @property
    def is_solved(self) -> bool:
        """Whether the KKT conditions hold."""
        return self.ending == Ending.GAP_CLOSED

    @property
    def b(self) -> float:
        return self.centred_b - float(self.problem.w(self.alpha) @ self.problem.centre)

    @property
    def w(self) -> Floats | None:
        """The weight vector, if the kernel is linear."""
        return self.problem.w(self.alpha) if isinstance(self.problem.kernel, Linear) else None

    @property
    def support(self) -> Ints:
        """The points that have a weight in f."""
        return np.flatnonzero(self.problem.coefficients(self.alpha))

    @property
    def nbytes(self) -> int:
        """The memory that the steps and the model hold. The row cache went with the solver."""
        return self.steps.nbytes + self.alpha.nbytes + self.beta.nbytes

    @cached_property
    def exact(self) -> ExactOptimum | None:
        """The optimum in fractions, wherever SMO stopped. Only for small, simple problems."""
        return exact_optimum(self.problem)

    def without_steps(self) -> "Run":
        """The result alone, which takes little memory."""
        return replace(self, steps=Steps(self.steps.records[:0].copy(), self.problem))

    def alpha_at(self, k: int) -> Floats:
        """α after k steps."""
        if not 0 <= k <= len(self.steps):
            raise ValueError(f"k must be from 0 to {len(self.steps)}, not {k}")
        alpha = np.array(self.problem.start, np.float64)
        self.steps.replay(alpha, 0, k)
        return alpha

    def b_at(self, k: int) -> float:
        """b after k steps. The final `b` is worked out afresh, and can differ from the last."""
        return self.steps[k - 1].b if k else 0.0

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x) for each row of X."""
        Z, features = np.asarray(X, dtype=np.float64), self.problem.X.shape[1]
        if Z.ndim == 1 and features == 1:
            Z = Z[:, None]
        if Z.ndim != 2 or Z.shape[1] != features or not np.isfinite(Z).all():
            raise ValueError(f"X must hold finite numbers in shape (n, {features}), not {Z.shape}")
        f = self.problem.f_minus_b(self.alpha, self.problem.points_at(Z))
        if not np.isfinite(f).all():
            raise ValueError("X has a point so far out that the kernel overflows there")
        return f + self.centred_b

    def __repr__(self) -> str:
        return (
            f"Run(status={self.status!r}, steps={len(self.steps)}, dual={self.dual:.7g}, "
            f"b={self.b:.7g}, support={len(self.support)})"
        )
