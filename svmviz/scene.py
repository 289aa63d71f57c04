"""A scene is everything that decides a run. Widgets, files, presets and flags all make one."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmviz.core.jit import Floats
from svmviz.core.run import Run
from svmviz.core.solver import Solver
from svmviz.errors import InputError
from svmviz.settings import REGRESSION, Settings
from svmviz.solving import solve_points

MOST_POINTS = 20_000
FARTHEST = 1e15  # float64 has about 16 digits


class Points:
    """Labelled points of the plane: read-only rows of (x₁, x₂, ±1), or (x, y, 1) for regression."""

    def __init__(self, rows: ArrayLike = ()) -> None:
        self.rows: Floats = np.array(rows, dtype=np.float64).reshape(-1, 3)
        self.rows.flags.writeable = False
        if len(self) > MOST_POINTS:
            raise InputError("too_many_points", most=f"{MOST_POINTS:,}")
        if not (np.abs(self.X) <= FARTHEST).all():
            raise InputError("too_far", farthest=f"{FARTHEST:.0e}")
        if not (np.abs(self.y) == 1).all():
            raise InputError("sign")

    @property
    def X(self) -> Floats:
        return self.rows[:, :2]

    @property
    def y(self) -> Floats:
        return self.rows[:, 2]

    def __len__(self) -> int:
        return len(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and np.array_equal(self.rows, other.rows)

    def __hash__(self) -> int:
        return len(self)


def unlabelled(places: ArrayLike) -> Points:
    """A regression's points, from rows of (x, y)."""
    return Points(np.insert(np.array(places, dtype=np.float64).reshape(-1, 2), 2, 1, axis=1))


@dataclass(frozen=True)
class Scene:
    points: Points
    settings: Settings

    @cached_property
    def digest(self) -> str:
        """Equal for two scenes only if they give the same run."""
        content = self.points.rows.tobytes() + repr(self.settings).encode()
        return hashlib.sha256(content).hexdigest()[:16]

    @property
    def inputs(self) -> Floats:
        """What the kernel sees of each point."""
        return self.points.X[:, :1] if self.settings.task == REGRESSION else self.points.X

    def solve(self, watch: Callable[[Solver], None] = lambda solver: None) -> Run:
        y = self.points.X[:, 1] if self.settings.task == REGRESSION else self.points.y
        return solve_points(self.inputs, y, self.settings, watch=watch)
