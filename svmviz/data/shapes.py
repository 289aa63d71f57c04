"""Generated data sets. Each function gives the points of one class, before noise is added."""

from collections.abc import Callable

import numpy as np

from svmviz.core.jit import Floats

Shape = Callable[[int, int, np.random.Generator], Floats]  # (label, count, rng) → points


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _disc(count: int, rng: np.random.Generator) -> Floats:
    return _polar(np.sqrt(rng.random(count)), 2 * np.pi * rng.random(count))


def separable(label: int, count: int, rng: np.random.Generator) -> Floats:
    return label * np.array([1.2, 0.9]) + _disc(count, rng)


def overlapping(label: int, count: int, rng: np.random.Generator) -> Floats:
    return label * np.array([0.7, 0.5]) + 1.4 * _disc(count, rng)


def moons(label: int, count: int, rng: np.random.Generator) -> Floats:
    arc = _polar(1.5, np.linspace(0, np.pi, count))
    return label * (arc - np.array([0.75, 0.375]))


def circles(label: int, count: int, rng: np.random.Generator) -> Floats:
    return _polar(0.8 if label > 0 else 2.0, np.linspace(0, 2 * np.pi, count, endpoint=False))


def xor(label: int, count: int, rng: np.random.Generator) -> Floats:
    side = (-1.0) ** np.arange(count)
    return np.column_stack([side, label * side]) + 0.6 * _disc(count, rng)


def spirals(label: int, count: int, rng: np.random.Generator) -> Floats:
    along = np.sqrt(np.linspace(0.03, 1, count))  # the root spaces the points evenly on the arm
    return label * _polar(2.5 * along, 2.5 * np.pi * along)
