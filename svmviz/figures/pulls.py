"""A wedge from each support vector to the probe, as wide as its term of f is large."""

import numpy as np

from svmviz.core.jit import Floats
from svmviz.figures.plane import CLASSES
from svmviz.figures.theme import Traces, path
from svmviz.figures.view import View

FEW, MOST_WEDGES = 20, 150  # more than a few are drawn thinner
WIDEST, THINNEST = 0.03, 0.003  # half a wedge's base, as a share of half the view


def pulls(places: Floats, terms: Floats, probe: tuple[float, float], view: View) -> Traces:
    """`places` and `terms` are those of the support vectors, largest term first."""
    places, terms = places[:MOST_WEDGES], terms[:MOST_WEDGES]
    if not terms.any():
        return {}
    unit = view.on_screen
    angle = np.arctan2(*((probe - places) / unit).T)
    shares = np.abs(terms / terms[0])
    half = np.maximum(WIDEST * shares, THINNEST)[:, None] * min(1, np.sqrt(FEW / len(terms)))
    side = unit * half * np.column_stack([np.cos(angle), -np.sin(angle)])
    tips, gaps = np.broadcast_to(probe, places.shape), np.full_like(places, np.nan)
    wedges = np.stack([places + side, tips, places - side, gaps], axis=1)
    return {
        f"plane.pull_{name}": path(wedges[(sign * terms > 0) & (shares > 1e-3)].reshape(-1, 2))
        for name, sign in CLASSES.items()
    }
