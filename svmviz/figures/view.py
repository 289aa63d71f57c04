"""The part of the plane that is shown."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core.jit import Floats
from svmviz.model.scene import Scale
from svmviz.model.tasks import task_named

ROOM = 1.5  # the view is this much larger than the points: a quarter on each side
WIDEST, TALLEST = 2.0, 1.4  # how far a screen may stretch the view, as a ratio of its sides


def aspect_for(task: str, scale: Scale | None = None) -> float | None:
    return task_named(task).aspect(scale.deviation if scale else (1.0, 1.0))


@dataclass(frozen=True)
class View:
    """A rectangle that must be in sight. The player widens it to the shape of its screen."""

    x: float = 0.0  # the centre
    y: float = 0.0
    half_width: float = 3.0
    half_height: float = 3.0
    aspect: float | None = 1.0  # how much of y is as long as 1 of x. None: each fills its axis

    @staticmethod
    def around(X: Floats, aspect: float | None = 1.0) -> View:
        if not len(X):
            return View(aspect=aspect)
        low, high = X.min(axis=0), X.max(axis=0)
        centre, half = (low + high) / 2, ROOM * (high - low) / 2
        if aspect is None:  # a curve needs room above and below, but little at its ends
            half = np.where(half > 0, half * [0.8, 1], View.half_width)
        elif half.max() == 0:
            half += View.half_width * np.array([1, aspect])
        far = np.abs(centre).max() if aspect == 1 else np.abs(centre)
        half = np.maximum(half, np.maximum(1e-11 * far, 1e-100))  # what float64 can resolve
        return View(float(centre[0]), float(centre[1]), float(half[0]), float(half[1]), aspect)

    def including(self, X: Floats) -> View:
        """Grown about its centre, so the picture does not move for a point that was in sight."""
        reach = np.abs(X - [self.x, self.y]).max(axis=0, initial=0)
        half = np.maximum([self.half_width, self.half_height], reach)
        return replace(self, half_width=float(half[0]), half_height=float(half[1]))

    def scaled(self, factor: float) -> View:
        return replace(
            self, half_width=self.half_width * factor, half_height=self.half_height * factor
        )

    def standardised(self, scale: Scale) -> View:
        """A regression's scale has no second feature, and leaves y as it is."""
        (x, y, *_), (across, up, *_) = (*scale.mean, 0), (*scale.deviation, 1)
        centre = (self.x - x) / across, (self.y - y) / up
        return View(*centre, self.half_width / across, self.half_height / up)

    @property
    def cover(self) -> View:
        """All that any screen can show of this view."""
        half_width = max(self.half_width, WIDEST * self.half_height)
        half_height = max(self.half_height, TALLEST * self.half_width)
        return View(self.x, self.y, half_width, half_height)

    @property
    def on_screen(self) -> Floats:
        """A length across and one up that look alike, each about half of the picture."""
        if not self.aspect:
            return np.array([self.half_width, self.half_height])
        across = max(self.half_width, self.half_height / self.aspect)
        return np.array([across, across * self.aspect])

    @property
    def window(self) -> tuple[float, float, float, float]:
        """As files hold it."""
        return self.x, self.y, self.half_width, self.half_height

    @property
    def size(self) -> float:
        return 2 * max(self.half_width, self.half_height)

    @property
    def decimals(self) -> int:
        """Enough to place a line well within a pixel."""
        return math.ceil(-math.log10(self.size / 4000))
