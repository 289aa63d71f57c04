"""Min max against max min, on the problem: minimise cost(w) subject to w ≥ 1."""

import math

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from svmviz.core.jit import Floats
from svmviz.course import drawing, model_figures
from svmviz.course.board import Board
from svmviz.course.controls import Handle
from svmviz.course.lagrangian import height_maps

# The handle keeps to these. For each such α the best w (0, 2 or α itself) is among them too,
# so a search of the grid is exact.
WS, ALPHAS = np.arange(-10, 51) / 20, np.arange(0, 51) / 20
HEIGHTS = [-0.8, 3.2]  # shared by the two small charts, so that their levels can be compared
SCRIPT_L = "\N{SCRIPT CAPITAL L}"


def cost(w: ArrayLike, hump: bool) -> Floats:
    w = np.asarray(w, dtype=np.float64)
    return np.asarray(w**2 / 2 + hump * np.maximum(w * (2 - w), 0))


def lagrangian_on_grid(hump: bool) -> Floats:
    """The Lagrangian, with a row for each α and a column for each w."""
    return cost(WS, hump) - np.outer(ALPHAS, WS - 1)


def primal_and_dual(hump: bool) -> tuple[Floats, Floats]:
    """P at each w, and W at each α."""
    return np.where(WS >= 1, cost(WS, hump), math.inf), lagrangian_on_grid(hump).min(axis=1)


def saddle(board: Board) -> None:
    theme, hump, solid = board.theme, board.toggle("hump"), board.toggle("solid")
    heights, (P, W) = lagrangian_on_grid(hump), primal_and_dual(hump)
    if board.button("to_saddle"):
        board.set("place", np.array([WS[P.argmin()], ALPHAS[W.argmax()]]))
    place = board.place("place", [1.8, 0.4])
    column, row = int(np.abs(WS - place[0]).argmin()), int(np.abs(ALPHAS - place[1]).argmin())
    w, alpha, value = float(WS[column]), float(ALPHAS[row]), float(heights[row, column])

    titles = "<i>w</i>", "<i>α</i>"
    if solid:
        figure = height_maps.surface(
            theme, (WS, ALPHAS), heights, (*titles, SCRIPT_L), (w, alpha, value), eye_x=-0.7
        )
        board.figure(figure, board.say("caption.saddle_solid"))
    else:
        cross = [np.array([[WS[0], alpha], [WS[-1], alpha]]), np.array([[w, 0], [w, ALPHAS[-1]]])]
        figure = height_maps.contour_map(  # every other sample looks the same, and draws sooner
            theme, (WS[::2], ALPHAS[::2]), heights[::2, ::2], titles, (-0.5, 3, 0.25),
            drawing.curve([[1, 0], [1, ALPHAS[-1]]], theme.ink, 1.5, "dash"),
            drawing.segments(cross, theme.i, 1.5),
        )  # fmt: skip
        handle = Handle("place", [w, alpha], "", "i", follows_clicks=True)
        board.figure(figure, board.say("caption.saddle"), [handle])
    levels = float(W.max()), float(P.min())
    board.figure(_side(board, WS, P, column, levels, titles[0]), board.say("caption.tiny_primal"))
    board.figure(_side(board, ALPHAS, W, row, levels, titles[1]), board.say("caption.tiny_dual"))
    board.readout(
        board.say("place", w=w, alpha=alpha, dual=W[row], value=value, primal=P[column]),
        board.say("orders", max_min=levels[0], min_max=levels[1]),
    )

    board.identity("lagrangian.tiny", value, cost(w, hump), alpha * (w - 1))
    highest = heights[:, column].max() if w >= 1 else math.inf
    board.identity("lagrangian.tiny_primal", value, highest, P[column])
    lowest = min(cost(best, hump) - alpha * (best - 1) for best in (0, 2, alpha))
    board.identity("lagrangian.tiny_dual", value, W[row], lowest)
    board.identity("lagrangian.sandwich", W[row], value, P[column])
    board.identity("lagrangian.weak", *levels)
    board.condition("lagrangian.strong", *levels)
    humped_P, humped_W = primal_and_dual(hump=True)
    board.condition("lagrangian.hump", humped_W.max(), humped_P.min())


def _side(
    board: Board, x: Floats, values: Floats, at: int, levels: tuple[float, float], title: str
) -> go.Figure:
    """P or W, with max min and min max as dotted levels. ∞ is drawn along the top."""
    theme, finite = board.theme, np.isfinite(values)
    shown = np.column_stack([x, np.where(finite, values, HEIGHTS[1] - 0.25)])
    rules = [np.array([[x[0], level], [x[-1], level]]) for level in levels]
    traces = [
        drawing.segments(rules, theme.muted, 1.5, "dot"),
        drawing.curve(shown[finite], theme.ink, 2.5),
    ]
    if not finite.all():
        traces.append(drawing.curve(shown[~finite], theme.alert, 2.5, "dash"))
        traces.append(drawing.note(theme, shown[15], "∞", theme.alert, "bottom center"))
    traces.append(drawing.dots(shown[at], theme.i, 12))
    ranges = {"xaxis": {"range": [x[0], x[-1]]}, "yaxis": {"range": HEIGHTS}}
    return model_figures.with_margin(drawing.chart(theme, traces, title, "", **ranges), l=30)
