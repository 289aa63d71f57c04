"""Gives the pictures of a sweep the same axes, so that what moves is the data."""

import re
from dataclasses import replace

import numpy as np

from svmviz.core.jit import Floats
from svmviz.export.slides.deck import Figure
from svmviz.figures.theme import Layout, merged
from svmviz.player.protocol import Json

ROOM = 0.15  # of the range, at an end that moves. It must be more than Plotly would leave there
MOST_SHRINKING = 25  # Beyond this, a picture would be a speck on axes that hold all the others


def on_steady_axes(figures: list[Figure]) -> list[Figure]:
    plots = [figure.plot for figure in figures]
    names = {name for name in plots[0]["layout"] if re.fullmatch(r"[xy]axis\d*", name)}
    shared = names.intersection(*(plot["layout"] for plot in plots))
    steady = {name: _steady(name, plots) for name in sorted(shared)}
    return [
        replace(figure, plot=figure.plot | {"layout": merged(figure.plot["layout"], steady)})
        for figure in figures
    ]


def _steady(name: str, plots: list[Json]) -> Layout:
    axes = [plot["layout"][name] for plot in plots]
    if all("range" in axis for axis in axes):
        ends = _around([np.asarray(axis["range"], float) for axis in axes])
        is_reversed = axes[0]["range"][0] > axes[0]["range"][1]
        return {"range": ends[::-1] if is_reversed else ends} if ends else {}
    # Plotly works the range out, and is told to take in every picture.
    is_log = axes[0].get("type") == "log"
    values = [_values(name, plot) for plot in plots]
    values = [np.log10(each[each > 0]) for each in values] if is_log else values
    if not (ends := _around(values)):
        return {}
    room = ROOM * (ends[1] - ends[0])
    moving = [
        end + beyond
        for end, beyond in zip(ends, (-room, room), strict=True)
        if not all(end in each for each in values) and end != 0
    ]
    return {"autorangeoptions": {"include": [10**end for end in moving] if is_log else moving}}


def _values(name: str, plot: Json) -> Floats:
    """The numbers that are drawn against this axis. Categories are not numbers."""
    letter, own = name[0], name.replace("axis", "")
    columns = [
        np.asarray(trace.get(letter, ()))
        for trace in plot["data"]
        if trace.get(f"{letter}axis", letter) == own
    ]
    values = np.concatenate([[], *(each for each in columns if each.dtype.kind in "fi")])
    return np.asarray(values[np.isfinite(values)])


def _around(values: list[Floats]) -> list[float]:
    """The lowest and the highest of all, or neither if a usual picture would be lost in them."""
    if not (values := [each for each in values if len(each)]):
        return []
    low, high = min(each.min() for each in values), max(each.max() for each in values)
    narrow = np.quantile([np.ptp(each) for each in values], 0.25)
    return [float(low), float(high)] if high - low <= MOST_SHRINKING * narrow else []
