"""Pictures of a three-dimensional feature space."""

from itertools import combinations, product
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.figures import theme as styles
from svmviz.figures.theme import Theme

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = [(p, q) for p, q in combinations(range(8), 2) if abs(_CORNERS[p] - _CORNERS[q]).sum() == 1]


def box_around(points: Floats) -> Floats:
    """The lowest corner and the highest."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = 0.08 * np.where(high > low, high - low, 1)
    return np.array([low - room, high + room])


def section(w: Floats, b: float, box: Floats) -> Floats:
    """The corners, in order, of the polygon in which w·p + b = 0 cuts the box, if it does."""
    corners = box[0] + _CORNERS * (box[1] - box[0])
    f = corners @ w + b
    cuts = [
        corners[p] + f[p] / (f[p] - f[q]) * (corners[q] - corners[p])
        for p, q in _EDGES
        if (f[p] > 0) != (f[q] > 0)
    ]
    if not cuts:
        return np.empty((0, 3))
    # Seen along the axis that the plane faces most, they go once round their centre.
    seen = np.delete(cuts - np.mean(cuts, axis=0), np.abs(w).argmax(), axis=1)
    return np.array(cuts)[np.argsort(np.arctan2(*seen.T))]


def line(points: Floats, colour: str, width: float) -> go.Scatter3d:
    x, y, z = points.round(4).T
    style = {"color": colour, "width": width}
    return go.Scatter3d(x=x, y=y, z=z, mode="lines", line=style, hoverinfo="skip")


def dots(points: Floats, colour: str, size: float, symbol: str) -> go.Scatter3d:
    x, y, z = points.T
    style = {"color": colour, "size": size, "symbol": symbol}
    return go.Scatter3d(x=x, y=y, z=z, mode="markers", marker=style, hoverinfo="skip")


def by_class(theme: Theme, points: Floats, y: Floats) -> list[go.Scatter3d]:
    """Plotly has no triangle in 3-D."""
    return [
        dots(points[y > 0], theme.positive, 5, "circle"),
        dots(points[y < 0], theme.negative, 4, "diamond"),
    ]


def plane(theme: Theme, w: Floats, b: float, box: Floats) -> list[Any]:
    corners = section(w, b, box)
    if not len(corners):
        return []
    (x, y, z), fan = corners.T, np.arange(1, len(corners) - 1)
    sheet = go.Mesh3d(
        x=x, y=y, z=z, i=0 * fan, j=fan, k=fan + 1, color=theme.muted, opacity=0.3,
        lighting={"ambient": 1, "diffuse": 0, "specular": 0}, hoverinfo="skip",
    )  # fmt: skip
    return [sheet, line(np.vstack([corners, corners[:1]]), theme.muted, 3)]


def figure(
    theme: Theme, traces: list[Any], box: Floats, titles: tuple[str, str, str],
    eye: tuple[float, float, float], shape: tuple[float, float, float],
) -> go.Figure:  # fmt: skip
    """Without perspective, a plane seen edge on is exactly a line. `shape` is the box's sides."""
    scene: dict[str, Any] = {
        f"{name}axis": {
            "title": {"text": title, "font": {"size": 15, "color": theme.ink}},
            "range": limits.tolist(),
            "gridcolor": theme.grid,
            "nticks": 5,
            "tickfont": {"size": 12},
            "showbackground": False,
            "showspikes": False,
            "zeroline": False,
        }
        for name, title, limits in zip("xyz", titles, box.T, strict=True)
    }
    scene |= {
        "camera": {
            "eye": dict(zip("xyz", eye, strict=True)),
            "projection": {"type": "orthographic"},
        },
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", shape, strict=True)),
        "dragmode": "turntable",
        "hovermode": False,
    }
    return styles.panel(theme, traces, (0, 0, 0, 0), scene=scene, uirevision="kept")
