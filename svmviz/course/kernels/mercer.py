"""The four usual kernels, and how to tell a true kernel from a formula that is not one."""

import math
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.kernels import Kernel
from svmviz.course import drawing
from svmviz.course.board import Board
from svmviz.course.controls import Handle
from svmviz.course.kernels import charts, common, features
from svmviz.course.sides import ABSOLUTE_SLACK
from svmviz.explain.lines import Sentence
from svmviz.figures.contours import Grid
from svmviz.figures.view import View
from svmviz.model.settings import Settings

VIEW = View(0, 0, 3, 3)
# The picture opens on the first line's kernel, with the numbers that break the sigmoid.
FOUR_OPENING, X_OPENING, Z_OPENING = Settings("linear", gamma=1.0, coef0=0.0), (1, 0), (2, 0)
GRAM_OPENING = Settings("rbf", gamma=0.5, coef0=1.0)


def eta(kernel: Kernel, x: Floats, Z: Floats) -> Floats:
    """K(x, x) + K(z, z) − 2K(x, z) for each row z."""
    found: Floats = kernel(x, x).item() + kernel.diagonal(Z) - 2 * kernel(x, Z)[0]
    return found


def _impossible(board: Board, kernel: Kernel, x: Floats) -> list[go.Scatter]:
    """The outline of the places z that have η < 0, with a label inside it."""
    grid, inner = Grid(kernel, VIEW), charts.mesh(VIEW.scaled(0.8), 25).reshape(-1, 2)
    curves = grid.level(eta(kernel, x, grid.mesh.points), -ABSOLUTE_SLACK)
    traces = [drawing.curve(curves, board.theme.ink, 2, "6px,4px")] if len(curves) else []
    if (etas := eta(kernel, x, inner)).min() < -ABSOLUTE_SLACK:
        at = inner[etas.argmin()]
        traces.append(drawing.note(board.theme, at, "<i>η</i> < 0", board.theme.ink, "top center"))
    return traces


def four(board: Board) -> None:
    theme = board.theme
    if board.button("counterexample"):
        board.set("kernel", "sigmoid")
        for name in ("gamma", "r", "x", "z"):
            board.set(name, None)
    chosen = common.kernel_choices(board, FOUR_OPENING, all_sliders=True)
    board.controls.append(board.controls.pop(0))  # the button is read first, and shown last
    kernel, gamma, r = chosen.build_kernel(), chosen.gamma, chosen.coef0
    x, z = board.place("x", X_OPENING), board.place("z", Z_OPENING)
    distance = eta(kernel, x, z[None]).item()

    places = charts.mesh(VIEW.scaled(1.4), 71)
    traces = [charts.shading(theme, places, kernel(x, places.reshape(-1, 2)))]
    outline = [] if kernel.is_psd else _impossible(board, kernel, x)
    handles = [Handle("x", x, "x", "i"), Handle("z", z, "z", "j")]
    shown = board.text(f"option.{chosen.kernel}")
    caption = board.say("caption.four_outlined" if outline else "caption.four", kernel=shown)
    board.figure(charts.plane_chart(theme, traces + outline, VIEW), caption, handles)

    dot = float(x @ z)
    for name, equation, by_hand in (
        ("linear", "kernel_linear", dot),
        ("poly", "kernel_polynomial", (gamma * dot + r) ** chosen.degree),
        ("rbf", "kernel_rbf", math.exp(-gamma * math.dist(x, z) ** 2)),
        ("sigmoid", "kernel_sigmoid", math.tanh(gamma * dot + r)),
    ):
        board.identity(equation, replace(chosen, kernel=name).build_kernel()(x, z).item(), by_hand)
    K = kernel([x, z], [x, z])
    board.identity("kernels.distance", distance, K[0, 0], K[1, 1], 2 * K[0, 1])
    S = replace(chosen, kernel="sigmoid").build_kernel()([x, z], [x, z])  # whichever is drawn
    own_eta = S[0, 0] + S[1, 1] - 2 * S[0, 1]
    board.condition("kernels.never_negative", S[0, 0], S[1, 1], 2 * S[0, 1], own_eta, 0)
    is_distance = distance >= -ABSOLUTE_SLACK
    board.readout(
        board.say("distance" if is_distance else "no_distance", value=K[0, 1], eta=distance)
    )


def show_spectrum(board: Board, kernel: Kernel, values: Floats, caption: Sentence) -> None:
    # What is too slight to earn a cross in the text must not turn red in the chart.
    values = np.where(values < -ABSOLUTE_SLACK, values, np.maximum(values, 0))
    board.figure(charts.eigenvalues(board.theme, values), caption)
    if count := int((values < 0).sum()):
        board.readout(board.say("not_psd", count=count, smallest=values[-1]))
    else:
        board.readout(board.say("psd" if kernel.is_psd else "psd_here"))


def gram(board: Board) -> None:
    X, c, theme = board.X, board.y, board.theme
    kernel = common.kernel_choices(board, GRAM_OPENING, all_sliders=False).build_kernel()
    common.require_modest_coordinates(board)
    K = kernel(X, X)
    values, vectors = features.spectrum(K)

    common.trained_plane(board, kernel, numbers=len(X) <= 20)
    board.figure(charts.matrix(theme, K), board.say("caption.gram"), weight=1.05)
    show_spectrum(board, kernel, values, board.say("caption.eigenvalues"))

    # Features can be had from the eigenvalues that are positive, and only from those.
    phi = vectors * np.sqrt(np.maximum(values, 0))
    board.identity("kernels.symmetric", K[0, 1], K[1, 0])
    board.condition("kernels.psd", c @ K @ c, 0)
    if values[-1] >= 0:
        multiplied_out = c @ (phi @ phi.T) @ c
        board.identity("kernels.squared_length", multiplied_out, np.sum((c @ phi) ** 2), 0)
    first = vectors[:, 0] * (np.sign(vectors[0, 0]) or 1)  # or its sign would flicker in a drag
    board.identity("kernels.eigenvector", K[0] @ first, values[0] * first[0])
    board.identity("kernels.spectral", K[0, 1], values @ (vectors[0] * vectors[1]))
    board.identity("kernels.spectrum", c @ K @ c, values @ (c @ vectors) ** 2)
    board.condition("kernels.smallest", values[-1], 0)
    board.condition("kernels.mercer", K[0, 1], phi[0] @ phi[1])
