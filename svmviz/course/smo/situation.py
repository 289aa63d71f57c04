"""The moment of a run that the SMO lesson's parts start from."""

from dataclasses import replace
from typing import Any

import plotly.graph_objects as go

from svmviz.core.manual_pairs import ManualPairs
from svmviz.core.replay import Replay
from svmviz.core.run import Run
from svmviz.course import drawing, samples
from svmviz.course.board import Board
from svmviz.explain.step import WorkedStep
from svmviz.model.scene import Points
from svmviz.model.settings import Settings
from svmviz.model.solving import solve_points

MODEL = Settings("linear", C=1.0, max_steps=20_000)
# One more point makes the classes differ in size, so that α = 1 is no place to start.
POINTS = Points([*samples.OVERLAPPING.rows, (2, 2.6, 1)])
MOST_STEPS_SHOWN = 60
# On the lesson's own points, this step starts and ends with both multipliers free.
OPENING_STEPS = 5


def run_of(board: Board, **changes: Any) -> Run:
    """With the Lab's tolerance, so that it takes the steps that the Lab shows."""
    options: dict[str, Any] = {
        "C": MODEL.C,
        "tol": MODEL.tol,
        "max_steps": MODEL.max_steps,
    } | changes
    return board.solve(must_finish=False, **options)


def steps_done(board: Board, most: int) -> int:
    most = min(most, MOST_STEPS_SHOWN)
    return round(board.slider("steps", 0, most, min(OPENING_STEPS, most), step=1))


class Situation:
    """Some steps into a run, with a pair to move next: the rule's, or the learner's."""

    def __init__(self, board: Board, choose_pair: bool = False) -> None:
        run = run_of(board)
        self.done = steps_done(board, len(run.steps) - 1)
        i, j = run.steps[self.done][:2]
        if choose_pair:
            i = board.point("i", i)
            j = board.point("j", j, among=[t for t in range(len(board.y)) if t != i])
        # The solver itself takes the step, so that it is recorded like any other.
        pairs = [*(step[:2] for step in run.steps[: self.done]), (i, j)]
        settings = replace(MODEL, max_steps=len(pairs))
        self.run = solve_points(
            board.X.copy(), board.y.copy(), settings, ManualPairs.opening(pairs)
        )
        self.story = WorkedStep(self.run, len(pairs))
        self.before = Replay(self.run).at(self.done)
        self.i, self.j, self.step = i, j, self.story.step

    def show_plane(self, board: Board, weight: float = 1.0) -> None:
        marks = pair_marks(board, self.i, self.j)
        board.plane(*marks, run=self.run, step=self.done, hide=("slack",), weight=weight)


def pair_marks(board: Board, i: int, j: int) -> list[go.Scatter]:
    upper = i if board.X[i, 1] >= board.X[j, 1] else j
    marks = []
    for role, t, colour in (("i", i, board.theme.i), ("j", j, board.theme.j)):
        position = "top center" if t == upper else "bottom center"
        mark = drawing.note(
            board.theme, board.X[t], f"<b><i>{role}</i> = {t + 1}</b>", colour, position
        )
        mark.marker = {"symbol": "circle-open", "size": 34, "color": colour, "line": {"width": 3}}
        marks.append(mark)
    return marks
