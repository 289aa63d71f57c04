"""Kernels from kernels."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.kernels import RBF, Bell, Exponential, Linear, Polynomial, Scaled, UnitLength
from svmviz.course import drawing
from svmviz.course.board import Board
from svmviz.course.kernels import charts, common, features
from svmviz.course.kernels.mercer import show_spectrum
from svmviz.figures.view import View
from svmviz.model.blueprint import WAYS, Basic, Blueprint

PARTS = ("linear", "poly", "rbf", "exp")  # the true kernels


def _blueprint(board: Board, way: str) -> Blueprint:
    """One γ serves all, which leaves room for the pictures. The Lab has one for each."""
    first, second = board.choice("first", PARTS), board.choice("second", PARTS[:3], "rbf")
    gamma = board.slider("shared_gamma", 0.05, 1.5, 0.5, log=True)
    weight = board.slider("weight", 0.05, 0.95, 0.1, step=0.05)
    kernels: list[Basic] = [Linear(), Polynomial(gamma, 1, 2), RBF(gamma), Exponential(gamma)]
    named = dict(zip(PARTS, kernels, strict=True))
    return Blueprint(way, named[first], named[second], weight, 1 - weight, gamma)


def building(board: Board) -> None:
    X, theme, way = board.X, board.theme, board.choice("way", WAYS)
    t, u = common.two_points(board)
    blueprint = _blueprint(board, way)
    common.require_modest_coordinates(board)
    kernel, x = blueprint.build(), X[t]
    values = features.spectrum(kernel(X, X)).values

    common.trained_plane(board, kernel, *common.rings(board, t, u))
    around = View(0, 0, *[1.3 * float(np.abs(X).max()) or 1.0] * 2)
    places = charts.mesh(around, 41)
    traces = [
        charts.shading(theme, places, kernel(x, places.reshape(-1, 2))),
        drawing.dots(x, theme.ink, 10, "circle-open"),
    ]
    board.figure(charts.plane_chart(theme, traces, around), board.say("caption.built"), weight=1.05)
    if isinstance(kernel, Scaled) and isinstance(blueprint.first, Exponential):  # by either g
        board.readout(board.say("is_rbf"))
    show_spectrum(board, kernel, values, board.say("caption.built_eigenvalues"))
    _identities(board, blueprint, t, u)


def _identities(board: Board, blueprint: Blueprint, t: int, u: int) -> None:
    """Every line has its values, whichever way is drawn."""
    pair, first, gamma = board.X[[t, u]], blueprint.first, blueprint.gamma
    x, z = pair
    built = {way: replace(blueprint, way=way).build() for way in WAYS}
    K1, K2, own = first(x, z).item(), blueprint.second(x, z).item(), first(x, x).item()
    board.identity("kernels.sum", built["sum"](x, z).item(), blueprint.a1 * K1, blueprint.a2 * K2)
    board.identity("kernels.product", built["product"](x, z).item(), K1, K2)

    way = "bell" if blueprint.way == "bell" else "unit"
    g = Bell(gamma)(pair) if way == "bell" else UnitLength(first)(pair)
    board.words(which_g=board.text(f"option.{way}"))
    board.identity("kernels.scaled", built[way](x, z).item(), g[0], K1, g[1])
    ratio = own / math.sqrt(own) ** 2 if own > 0 else None
    board.condition("kernels.unit", built["unit"](x, x).item(), ratio, 1)

    grown, (g_x, g_z) = Exponential(gamma)(x, z).item(), Bell(gamma)(pair)
    board.identity("kernels.series", grown, features.exponential_series(2 * gamma * float(x @ z)))
    board.identity("kernels.bell", g_x, grown, g_z, RBF(gamma)(x, z).item())
