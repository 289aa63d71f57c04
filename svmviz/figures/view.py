"""The part of the plane that is shown."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from svmviz.core.jit import Floats

ROOM = 1.5  # the view is this much larger than the points: a quarter on each side
WIDEST, TALLEST = 2.0, 1.4  # how far a screen may stretch the view, as a ratio of its sides


@dataclass(frozen=True)
class View:
    """A rectangle that must be in sight. The player widens it to the shape of its screen."""

    x: float = 0.0  # the centre
    y: float = 0.0
    half_width: float = 3.0
    half_height: float = 3.0

    @staticmethod
    def around(X: Floats) -> View:
        if not len(X):
            return View()
        low, high = X.min(axis=0), X.max(axis=0)
        centre, half = (low + high) / 2, ROOM * (high - low) / 2
        smallest = max(1e-11 * float(np.abs(centre).max()), 1e-100)  # what float64 can resolve
        if half.max() == 0:
            half += View.half_width
        return View(*centre.tolist(), *np.maximum(half, smallest).tolist())

    def including(self, X: Floats) -> View:
        """Grown about its centre, so the picture does not move for a point that was in sight."""
        reach = np.abs(X - [self.x, self.y]).max(axis=0, initial=0)
        half = np.maximum([self.half_width, self.half_height], reach)
        return View(self.x, self.y, *half.tolist())

    def scaled(self, factor: float) -> View:
        return View(self.x, self.y, self.half_width * factor, self.half_height * factor)

    @property
    def cover(self) -> View:
        """All that any screen can show of this view."""
        half_width = max(self.half_width, WIDEST * self.half_height)
        half_height = max(self.half_height, TALLEST * self.half_width)
        return View(self.x, self.y, half_width, half_height)

    @property
    def size(self) -> float:
        return 2 * max(self.half_width, self.half_height)

    @property
    def decimals(self) -> int:
        """Enough to place a line well within a pixel."""
        return math.ceil(-math.log10(self.size / 4000))
