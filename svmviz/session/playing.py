"""Plays a lesson's open part on the points and controls of a session."""

from typing import Any

from svmviz.course.board import AskedStep, Board
from svmviz.figures.class_colours import swaps_colours
from svmviz.model.solve_job import SolveJob
from svmviz.player.look import Look
from svmviz.session import pages, plane
from svmviz.session.state import Session


def look_of(session: Session) -> Look:
    names = plane.shown_history(session).present.scene.names
    return Look(session.language, pages.task_of_part(session), swaps_colours(names))


def asked_step(session: Session, job: SolveJob | None) -> AskedStep | None:
    """`job` has solved the Lab's scene, if there was a "Why?"."""
    if not (session.question and job and job.run):
        return None
    step, result = session.question.place.step, len(job.run.steps) + 1
    is_on_board = plane.shown_history(session).present.scene == job.scene and not job.scene.scale
    return AskedStep(job.run, result if step is None else min(step, result), is_on_board)


def empty_board(
    session: Session, theme: str, values: dict[str, Any],
    pressed: str | None = None, asked: AskedStep | None = None,
) -> Board:  # fmt: skip
    """For the open part to fill. A button changes the `values` in place."""
    shown = plane.shown_history(session).present
    return Board(
        session.page, shown.task, shown.scene.points, plane.shown_view(session),
        look_of(session).theme(theme), session.language, values, pressed, asked,
    )  # fmt: skip
