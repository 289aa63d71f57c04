"""A model from the solver as a small plot shows it, and measures of how that plot looks."""

from functools import cached_property
from typing import cast

import contourpy
import numpy as np

from svmviz.core.jit import Floats
from svmviz.exercises.questions.diagram import Curve, Diagram, Dot
from svmviz.exercises.questions.exactly import require
from svmviz.figures.polylines import thinned
from svmviz.model.scene import Scene

REACH = 3  # of the window, from the origin
AXIS = np.arange(-12 * REACH, 12 * REACH + 1) / 12
SPECK = 2  # a shorter curve is hardly larger than a point's ring


class Fitted:
    """Raises Unfair unless the scene is solved within its own limit on steps."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.run = scene, scene.solve()
        require(self.run.is_solved)
        self.support = len(self.run.support)

    @cached_property
    def _contours(self) -> contourpy.ContourGenerator:
        places = np.stack(np.meshgrid(AXIS, AXIS), axis=-1)
        f = self.run.decision_function(places.reshape(-1, 2)).reshape(places.shape[:2])
        return contourpy.contour_generator(AXIS, AXIS, f, line_type="Separate")

    def curves(self, level: float) -> list[Floats]:
        """Where f has this value."""
        lines = cast(list[Floats], self._contours.lines(level))
        return [thinned(line, REACH / 600).clip(-REACH, REACH) for line in lines]

    @cached_property
    def pieces(self) -> list[Floats]:
        """Those of the boundary that catch the eye."""
        return [curve for curve in self.curves(0) if length(curve) > SPECK]

    @property
    def islands(self) -> int:
        return sum(bool((piece[0] == piece[-1]).all()) for piece in self.pieces)

    @property
    def bending(self) -> int:
        """The degrees that the boundary turns through, to the left and to the right alike."""
        steps = (np.diff(piece @ [1, 1j]) for piece in self.pieces)
        turns = (np.angle(step[1:] * step[:-1].conj(), deg=True) for step in steps)
        return round(sum(np.abs(turn).sum() for turn in turns))

    @property
    def width(self) -> float:
        """The margin's, with the linear kernel. It is 0 unless both edges are well in sight."""
        if any(sum(map(length, self.curves(level))) < REACH for level in (-1, 1)):
            return 0
        return 2 / float(np.hypot(*self.run.problem.w(self.run.alpha)))

    def diagram(self, title: str, has_edges: bool) -> Diagram:
        rows = zip(self.scene.points.rows.tolist(), self.run.alpha.tolist(), strict=True)
        dots = tuple(Dot((x1, x2), int(y), is_ringed=alpha > 0) for (x1, x2, y), alpha in rows)
        curves = tuple(
            Curve(tuple(map(tuple, curve.round(3).tolist())), "dashed" if level else "solid")
            for level in ((0, -1, 1) if has_edges else (0,))
            for curve in self.curves(level)
        )
        return Diagram((-REACH, REACH), (-REACH, REACH), dots, curves, title, has_grid=False)


def length(curve: Floats) -> float:
    return float(np.hypot(*np.diff(curve, axis=0).T).sum())
