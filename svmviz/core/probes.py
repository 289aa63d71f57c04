"""Probes: places other than the training points where a model's f is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.kernel_rows import KernelPoints, basic_kernel, is_rbf, kernel_sum
from svmviz.core.problem import Problem

ROWS_AT_ONCE = 200  # of K along an axis, so that they stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Mesh:
    """Every (x, y), with x changing fastest."""

    x: Floats
    y: Floats

    def __len__(self) -> int:
        return len(self.x) * len(self.y)

    @cached_property
    def coordinates(self) -> tuple[Floats, ...]:
        """The x of each node, and the y, with a row for each y."""
        return tuple(np.meshgrid(self.x, self.y))

    @cached_property
    def points(self) -> Floats:
        return np.column_stack([each.ravel() for each in self.coordinates])


Probes = Floats | Mesh


def sum_at(problem: Problem, probes: Probes) -> Callable[[Floats], Floats]:
    """From each point's coefficient to f − b at the probes."""
    if isinstance(probes, Mesh) and is_rbf(problem.points):
        return partial(_rbf_sum, problem.points, mesh=probes)
    places = probes.points if isinstance(probes, Mesh) else probes
    return partial(kernel_sum, problem.points, B=problem.points_at(places))


def _rbf_sum(A: KernelPoints, coefficients: Floats, mesh: Mesh) -> Floats:
    """exp(−γ(Δx² + Δy²)) = exp(−γΔx²)·exp(−γΔy²), so K is needed only along the two axes."""
    rows, total = coefficients.nonzero()[0], np.zeros((len(mesh.y), len(mesh.x)))
    for start in range(0, len(rows), ROWS_AT_ONCE):
        batch = rows[start : start + ROWS_AT_ONCE, None]
        with np.errstate(all="ignore"):  # far from a point, Δx² may overflow, and K is 0
            across, up = (
                basic_kernel(A.factors[0], own[None, batch], axis[None])
                for own, axis in zip(A.coordinates, (mesh.x, mesh.y), strict=True)
            )
        # With @, a server's cores would spin in BLAS's threads, and a browser has no BLAS.
        total += np.einsum("ay,ax->yx", coefficients[batch] * up, across)
    return total.ravel()
