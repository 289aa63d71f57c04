"""The controls and handles of a lesson, as the page is told of them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmviz.explain.lines import Sentence
from svmviz.explain.numbers import significant

DECADE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


class Handle(NamedTuple):
    """Something to drag, or to move with the arrow keys. Its spoken name is `handle.<name>`."""

    name: str
    at: ArrayLike  # in the axes' units; on a log axis, the power of ten
    label: str = ""  # a letter or two, written on it
    colour: str = "ink"  # a field of Theme
    follows_clicks: bool = False  # whether a click anywhere on its figure brings it there


@dataclass(frozen=True)
class LessonControl:
    kind: str
    name: str
    label: Sentence
    value: object = None
    details: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def slider(
        name: str, label: Sentence, low: float, high: float, value: float,
        step: float | None, log: bool,
    ) -> LessonControl:  # fmt: skip
        """The page gets the list of stops, so it needs no notion of a scale."""
        if log:
            powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            stops = [float(f"{digit}e{power}") for power in powers for digit in DECADE]
        else:
            step = step or _round_step((high - low or 1) / 100)
            counts = np.arange(math.ceil(low / step), math.floor(high / step) + 1)
            stops = [float(f"{count * step:.12g}") for count in counts]
        stops = sorted({low, high, value, *(stop for stop in stops if low < stop < high)})
        details = {"stops": stops, "texts": [significant(stop) for stop in stops]}
        return LessonControl("slider", name, label, value, details)


def _round_step(about: float) -> float:
    power = 10.0 ** math.floor(math.log10(about))
    return max(digit for digit in (1, 2, 5) if digit * power <= about * 1.001) * power
