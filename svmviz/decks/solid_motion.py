"""A figure in three dimensions that rises from its floor, and turns."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.jit import Floats
from svmviz.export.shots import OPENING_FRAMES
from svmviz.export.slides.deck import Figure
from svmviz.figures.theme import Trace, merged

RISE_PICTURES, TURN_PICTURES = 16, 40


def rising(figure: Figure) -> list[tuple[Figure, int]]:
    """From a height of 0. The separating plane comes only once the points are in their places."""
    data: list[Trace] = figure.plot["data"]
    sheet = next((n for n, trace in enumerate(data) if trace["type"] == "mesh3d"), len(data))

    def at(share: float) -> Figure:
        lowered = [trace | {"z": share * np.asarray(trace["z"])} for trace in data[:sheet]]
        return replace(figure, plot=figure.plot | {"data": lowered})

    return [(at(share), 2 if 0 < share < 1 else OPENING_FRAMES) for share in _eased(RISE_PICTURES)]


def turning(figure: Figure) -> list[tuple[Figure, int]]:
    """Half way round the upright axis, and back. So each picture, slow to draw, serves twice."""
    layout = figure.plot["layout"]
    camera = layout["scene"]["camera"]
    centre = complex(*(camera.get("center", {}).get(axis, 0) for axis in "xy"))
    arm = complex(camera["eye"]["x"], camera["eye"]["y"]) - centre

    def at(angle: float) -> Figure:
        eye = centre + arm * complex(math.cos(angle), math.sin(angle))
        turned = merged(layout, {"scene": {"camera": {"eye": {"x": eye.real, "y": eye.imag}}}})
        return replace(figure, plot=figure.plot | {"layout": turned})

    there = [(at(math.pi * share), 1) for share in _eased(TURN_PICTURES)[1:]]
    return [(figure, OPENING_FRAMES), *there, *there[::-1], (figure, OPENING_FRAMES)]


def _eased(count: int) -> Floats:
    """From 0 to 1, slowly at both ends."""
    return np.asarray((1 - np.cos(np.linspace(0, np.pi, count))) / 2)
