"""The line that the learner drags across the plane."""

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.run import Run
from svmviz.course import drawing
from svmviz.course.board import Board
from svmviz.course.controls import Handle


class LearnerLine:
    """The learner's line, through the handles p and q. It starts a little off the best one."""

    def __init__(self, board: Board, best: Run, snap: bool = False) -> None:
        view, w = board.view, best.problem.w(best.alpha)
        middle = drawing.level_line(w, best.b, 0, view).mean(axis=0)
        reach = 0.6 * min(view.half_width, view.half_height)

        def ends(turn: float) -> Floats:
            angle = np.arctan2(w[0], -w[1]) + turn
            return np.asarray(middle + np.outer([-reach, reach], [np.cos(angle), np.sin(angle)]))

        if snap:
            board.set("p", ends(0)[0])
            board.set("q", ends(0)[1])
        p, q = ends(0.35)
        self.p, self.q = board.place_in_view("p", p), board.place_in_view("q", q)
        if np.array_equal(self.p, self.q):  # one place makes no line
            self.p, self.q = p, q
        normal = np.array([self.q[1] - self.p[1], self.p[0] - self.q[0]])
        # Of the two ways to face, take the one towards class +1.
        facing = board.X[board.y > 0].mean(axis=0) - board.X[board.y < 0].mean(axis=0)
        self.w: Floats = normal if normal @ facing >= 0 else -normal
        self.b, self.norm = float(-self.w @ self.p), float(np.linalg.norm(self.w))
        self.scores: Floats = board.y * (board.X @ self.w + self.b)
        self.closest = int(self.scores.argmin())
        self.handles = [Handle("p", self.p, "p", "i"), Handle("q", self.q, "q", "i")]

    def trace(self, board: Board) -> go.Scatter:
        return drawing.curve(drawing.level_line(self.w, self.b, 0, board.view), board.theme.i, 3)
