"""Small scenes in which SMO meets an edge case, each with the step at which it does."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from svmviz.core.jit import Flags, Records
from svmviz.core.pair_update import Move
from svmviz.explain.events import clipped
from svmviz.io.scene_file import Phase, SavedScene
from svmviz.model.presets import PRESETS
from svmviz.model.scene import Points, Scene
from svmviz.model.settings import Settings


class Case(NamedTuple):
    scene: Scene
    happens: Callable[[Records], Flags] | None = None  # None: it shows in the result
    phase: Phase | None = None
    steps: int = 1  # that it lasts for


def _scene(
    positive: list[tuple[float, float]], negative: list[tuple[float, float]], settings: Settings
) -> Scene:
    return Scene(Points([(*x, 1) for x in positive] + [(*x, -1) for x in negative]), settings)


def _going_round(records: Records) -> Flags:
    """The steps from which two pairs take turns at least five times each."""
    again = (records["i"][2:] == records["i"][:-2]) & (records["j"][2:] == records["j"][:-2])
    return np.asarray(np.convolve(again, np.ones(8), "valid") == 8)


CASES = {
    "clipped_at_L": Case(
        _scene([(0, 0), (2, 0)], [(1, 1), (3, 1), (3, 2)], Settings("linear")),
        lambda steps: clipped(steps) & (steps["move"] == Move.CLIPPED_AT_L) & (steps["L"] > 0),
        "clip",
    ),
    "clipped_at_H": Case(
        _scene([(1, 0), (2, 2)], [(1, 3), (3, 3)], Settings("linear")),
        lambda steps: clipped(steps) & (steps["move"] == Move.CLIPPED_AT_H) & (steps["H"] < 1),
        "clip",
    ),
    "eta_zero": Case(
        _scene([(1, 1), (3, 2)], [(1, 1), (-1, 0)], Settings("linear")),
        lambda steps: steps["eta"] == 0,
        "peak",
    ),
    "eta_negative": Case(
        _scene([(1, 0)], [(2, 0)], Settings("sigmoid")),
        lambda steps: steps["eta"] < 0,
        "peak",
    ),
    "none_free": Case(_scene([(1, 0), (2, 0)], [(0, 0)], Settings("linear", C=0.25))),
    "not_unique": Case(_scene([(1, 1), (1, -1)], [(-1, 1), (-1, -1)], Settings("linear"))),
    "no_margin": Case(Scene(PRESETS["overlapping"].points(), Settings("linear", C=math.inf))),
    "zigzag": Case(
        Scene(PRESETS["overlapping"].points(), Settings("linear", C=1000)),
        _going_round,
        steps=10,
    ),
    "too_early": Case(
        Scene(PRESETS["moons"].points(), Settings("rbf", gamma=0.5, C=5, tol=1.5)),
    ),
}


@cache
def case(name: str) -> SavedScene:
    scene, happens, phase, _ = CASES[name]
    step = happens and int(np.flatnonzero(happens(scene.solve().steps.records))[0]) + 1
    return SavedScene(scene, step or None, phase)
