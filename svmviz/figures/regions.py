"""The plane of several classes: the region of each, and those where the votes are tied."""

from collections.abc import Container
from functools import cache

import numpy as np
import plotly.graph_objects as go

from svmviz.core import voting
from svmviz.core.ensemble import Ensemble, EnsembleMoment
from svmviz.core.jit import Flags, Floats
from svmviz.figures import plane
from svmviz.figures.class_shapes import SHAPES
from svmviz.figures.contours import ABOVE_ZERO, Grid
from svmviz.figures.polylines import joined
from svmviz.figures.region_names import LETTERS, roomiest
from svmviz.figures.theme import Theme, Traces, area, line, markers, path, texts, translucent
from svmviz.figures.view import View
from svmviz.model.scene import letter
from svmviz.model.settings import MOST_CLASSES

CLASSES = {f"class_{label}": label for label in range(1, MOST_CLASSES + 1)}
FEWEST_CELLS = 120  # even straight lines need them, for the corners where they meet
TINT = 0.17


def shapes(theme: Theme) -> dict[str, str]:
    return {name: SHAPES[label].name for name, label in CLASSES.items()}


def figure(theme: Theme, language: str) -> go.Figure:
    hatching = {"shape": "x", "size": 7, "solidity": 0.25, "fgcolor": theme.ink, "fgopacity": 0.6}
    traces = [
        *(area(f"region_{name}", translucent(getattr(theme, name), TINT)) for name in CLASSES),
        area("region_tied", translucent(theme.muted, 0.25)).update(fillpattern=hatching),
        line("machines", translucent(theme.muted, 0.7), 1, "4px,4px"),
        line("boundary", theme.ink, 2.5),
        *(plane.region_name(theme, name, 28) for name in CLASSES),
        markers("free", theme.ink, 20, "circle-open"),
        *plane.class_markers(theme, shapes(theme)),
    ]
    return plane.with_labels(theme, traces)


@cache
def _vote_regions(k: int) -> Flags:
    """For each pattern of the machines' signs: which class wins, and lastly if it is by a tie."""
    machines = len(voting.pairs_of(k))
    is_positive = np.arange(2**machines)[:, None] >> np.arange(machines) & 1
    votes = voting.votes(is_positive.astype(float), k)
    wins = votes.argmax(axis=1) == np.arange(k)[:, None]
    return np.vstack([wins, voting.is_tied(votes)])


def _vote_depths(f: Floats, k: int) -> Floats:
    """For each of those regions, a function that is positive just in it and 0 on its edge.

    A vote jumps, and its own contour would follow the grid's cells. So the size is the least |f|
    of the machines whose change of sign would change the answer.
    """
    bits = 1 << np.arange(f.shape[1])
    by_machine = np.ascontiguousarray(f.T)
    sizes = np.abs(by_machine) / np.maximum(by_machine.std(axis=1, keepdims=True), 1e-300)
    patterns = sum(bit * (own > 0) for bit, own in zip(bits, by_machine, strict=True))
    known, regions = np.flatnonzero(np.bincount(patterns)), _vote_regions(k)
    depths = np.ones((len(regions), len(f)))
    for depth, region in zip(depths, regions, strict=True):
        is_in = region.take(patterns)
        for bit, size in zip(bits, sizes, strict=True):
            if (region[known ^ bit] != region[known]).any():
                np.minimum(depth, size, out=depth, where=region.take(patterns ^ bit) != is_in)
    return np.where(regions.take(patterns, axis=1), depths, -depths)


def _leads(f: Floats) -> Floats:
    """For each class, how far its f is above all the others'."""
    return np.array([own - np.delete(f.T, n, axis=0).max(axis=0) for n, own in enumerate(f.T)])


def _has_regions(moment: EnsembleMoment) -> bool:
    return bool(moment.probe_f.any()) and not any(each.is_degenerate for each in moment.moments)


class RegionsDrawing:
    def __init__(
        self, ensemble: Ensemble, view: View, layers: Container[str], most_cells: int
    ) -> None:
        kernel = ensemble.runs[0].problem.kernel
        self._grid = Grid(kernel, view, most_cells, FEWEST_CELLS)
        self._ensemble, self._view, self._layers = ensemble, view, layers
        self.probes = self._grid.mesh

    def model(self, moment: EnsembleMoment) -> Traces:
        X, decimals = self._ensemble.X, self._view.decimals
        found = self._shapes(moment.probe_f) if _has_regions(moment) else {}
        traces = {f"plane.{name}": path(rows, decimals) for name, rows in found.items()}
        if "rings" in self._layers:
            size = {"marker": {"size": 1.8 * plane.point_size(len(X))}}
            traces["plane.free"] = path(X[moment.machines_supported > 0], decimals) | size
        return traces

    def _shapes(self, f: Floats) -> dict[str, Floats]:
        ensemble, names = self._ensemble, [f"class_{label}" for label in self._ensemble.classes]
        depths = _vote_depths(f, len(names)) if ensemble.takes_a_vote else _leads(f)
        region = {"region": ABOVE_ZERO} if "regions" in self._layers else {}
        traced = [self._grid.shapes(depth, {"edge": 0, **region}) for depth in depths]
        shapes = {"boundary": joined([each["edge"] for each in traced[: len(names) - 1]])}
        if region:
            for name, each in zip([*names, "tied"], traced, strict=False):
                shapes[f"region_{name}"] = each["region"]
        if "band" in self._layers:
            shapes["machines"] = joined([self._grid.level(each, 0) for each in f.T])
        return shapes

    def names(self, moment: EnsembleMoment, language: str) -> Traces:
        if "regions" not in self._layers or not _has_regions(moment):
            return {}
        ensemble, view = self._ensemble, self._view
        f = np.column_stack([each.f_at(LETTERS.spots(view)) for each in moment.moments])
        zones = np.where(ensemble.is_tied(f), 0, ensemble.winners(f))
        points = ensemble.X[plane.sampled(len(ensemble.X))]
        spots = roomiest(LETTERS, view, zones, zones, points)
        return {
            f"plane.name_class_{label}": texts((*spots[label], letter(label), "middle center"))
            for label in ensemble.classes
            if label in spots
        }
