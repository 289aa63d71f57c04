"""Two things that KKT does not say, each with its smallest counterexample."""

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.course import drawing, model_figures, samples
from svmviz.course.board import Board
from svmviz.course.hard_margin import dual, weighted_sum
from svmviz.course.kkt.solution import HardOptimum
from svmviz.explain.numbers import significant
from svmviz.figures.view import View
from svmviz.model.scene import Points

THREE = samples.two_classes(positive=[(1, 0), (1, 1)], negative=[(-1, 0)])
SQUARE = samples.two_classes(positive=[(1, 1), (1, -1)], negative=[(-1, 1), (-1, -1)])


def square_alpha(upper: float) -> Floats:
    """Every solution of the square's dual is one of these, with `upper` from 0 to ½."""
    return np.array([upper, 0.5 - upper, upper, 0.5 - upper])


def traps(board: Board) -> None:
    three, square = HardOptimum(board, THREE), HardOptimum(board, SQUARE)
    alpha = square_alpha(board.slider("share", 0.0, 0.5, 0.15, step=0.01))
    w, W, X = weighted_sum(SQUARE, alpha), dual(SQUARE, alpha), SQUARE.X

    upper = _plane_with_alphas(board, THREE, three.alpha, three.b, View(0, 0.5, 2.4, 1))
    board.figure(upper, board.say("caption.three"), weight=0.8)
    lower = _plane_with_alphas(board, SQUARE, alpha, square.b, View(0, 0, 2.4, 1.5))
    board.figure(lower, board.say("caption.square"), weight=1.5)
    board.readout(board.say("square", w1=w[0], w2=w[1], dual=W, count=(alpha > 0).sum()))

    board.condition("kkt.idle", three.g[1] + 1, 1, three.alpha[1], 0)
    board.identity("kkt.forced", three.w[1], three.alpha[1], 0)
    board.identity("kkt.square", square.w, alpha[0] * (X[0] - X[2]), alpha[1] * (X[1] - X[3]))
    board.identity("kkt.tie", W, square.cost)


def _plane_with_alphas(
    board: Board, points: Points, alpha: Floats, b: float, view: View
) -> go.Figure:
    """The line that these α give, with each one written beside its point."""
    theme = board.theme
    labels = [
        drawing.note(
            theme, x + np.array([0.2 * label, 0]),
            f"{model_figures.alpha_name(t + 1)} = {significant(alpha[t])}",
            theme.ink, "middle right" if label > 0 else "middle left",
        )
        for t, (x, label) in enumerate(zip(points.X, points.y, strict=True))
    ]  # fmt: skip
    rings = model_figures.rings(theme, points.X, alpha / 0.5)
    return model_figures.fixed_plane(
        theme, points, weighted_sum(points, alpha), b, view, rings, *labels
    )
