"""How far rounding may have put the KKT gap out. A gap that was closed by luck proves nothing."""

import math

import numpy as np

from svmviz.core.jit import LAST_BIT, ROUNDING, Floats, Pausable
from svmviz.core.kernel_rows import KernelPoints, add_kernel_sum, kernel_diagonal
from svmviz.core.optimality import is_ceiling, is_floor
from svmviz.core.problem import Problem


def gap_is_surely_within(
    limit: float, problem: Problem, alpha: Floats, beta: Floats
) -> Pausable[bool]:
    """Whether the KKT gap is within `limit` even if rounding has flattered every β."""
    coefficients = problem.coefficients(alpha)
    points, weights = _without_signs(problem.points), np.abs(coefficients)
    # The roundings that a term goes through: in x·z, which the power d multiplies, and in the sum.
    roundings = points.factors["degree"].sum() * (math.sqrt(len(points.coordinates)) + 2)
    roundings += math.sqrt(np.count_nonzero(weights))
    drift = _drift(problem, coefficients)

    def is_within(term_sizes: Floats) -> bool:
        error = (LAST_BIT * roundings * term_sizes + drift)[problem.point_of]
        error += 2 * LAST_BIT * np.abs(problem.targets)
        highest_floor = (beta + error)[is_floor(problem.signs, alpha, problem.bounds)].max()
        lowest_ceiling = (beta - error)[is_ceiling(problem.signs, alpha, problem.bounds)].min()
        return bool(highest_floor - lowest_ceiling <= limit)

    # |K(x, z)| ≤ ‖φ(x)‖‖φ(z)‖ nearly always settles it, and needs no row of K.
    lengths = np.sqrt(kernel_diagonal(points))
    if problem.kernel.is_psd and is_within(lengths * (weights @ lengths)):
        return True
    term_sizes = np.zeros(len(weights))
    yield from add_kernel_sum(points, weights, points, term_sizes)
    return is_within(term_sizes)


def _drift(problem: Problem, coefficients: Floats) -> Floats:
    """What each β owes to Σαs not being exactly 0, when x is measured from the true origin.

    Steps with a huge α leave such a remainder in the small ones. The last few bits of an
    ordinary α are another matter: no float64 could do better, and the model does not use them.
    """
    if not problem.centre.any():
        return np.zeros(len(coefficients))
    remainder = abs(math.fsum(coefficients[coefficients != 0]))
    offsets = problem.X - problem.X[np.abs(coefficients).argmax()]
    is_ordinary = remainder * (offsets * offsets).max() <= ROUNDING * np.ptp(problem.targets)
    return np.asarray(np.abs(offsets @ problem.centre) * (0 if is_ordinary else remainder))


def _without_signs(points: KernelPoints) -> KernelPoints:
    """With these, no term of the kernel cancels another, so its value bounds their sizes."""
    factors = points.factors.copy()
    factors["coef0"] = np.abs(factors["coef0"])
    return points._replace(
        coordinates=np.abs(points.coordinates), factors=factors, g=np.abs(points.g)
    )
