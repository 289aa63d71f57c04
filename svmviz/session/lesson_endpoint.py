"""A lesson's endpoint: it plays the open part on the points and controls of the session."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from svmviz.course.board import AskedStep
from svmviz.course.contents import START, lesson
from svmviz.course.course_map import doors_and_map
from svmviz.course.page_data import page_data, unsuitable_notice
from svmviz.course.search import results_html
from svmviz.exercises.questions.bank import KINDS
from svmviz.explain.explainer import Explainer
from svmviz.explain.lines import say
from svmviz.explain.step import PHASES
from svmviz.model.solve_job import SolveJob
from svmviz.player.assets import lesson_assets
from svmviz.player.markup import Markup
from svmviz.player.protocol import Edit, Json, Place, Redo, Request, Undo
from svmviz.player.static_data import ShownPoints, with_points
from svmviz.session import pages, plane, problems
from svmviz.session.endpoint import Endpoint, unless_held
from svmviz.session.modes import progress
from svmviz.session.playing import asked_step, empty_board, look_of
from svmviz.session.problem_html import ProblemHtml
from svmviz.session.state import Attempt, Session
from svmviz.session.visit import Visit


class LessonEndpoint(Endpoint):
    def __init__(self, theme: str = "light") -> None:
        super().__init__()
        self.theme = theme  # Python draws a lesson's figures
        self._shown: tuple[Session | None, str, bool] = None, "", False
        self._count = 0
        self._data: Json = {}
        self._templates: dict[str, str] = {}

    def apply(self, visit: Visit, edit: Edit) -> None:
        # Beside a problem the points are out of sight, so a stray Ctrl+Z must not change them.
        if not (isinstance(edit, Undo | Redo) and self._attempt(visit.session)):
            super().apply(visit, edit)

    def _attempt(self, session: Session) -> Attempt | None:
        """A lecture's stop that names no problem has the part's figure beside its quiz."""
        has_problem = self.keeps_session or session.page in session.attempts
        return problems.attempt_of(session) if has_problem and pages.is_at_check(session) else None

    def answer(self, visit: Visit, request: Request, markup: Markup) -> dict[str, Any]:
        self.theme = request.theme or self.theme
        question = pages.question_of(visit.session)
        job = visit.runs.solved(visit.session.workspace.on_show) if question else None
        is_busy = job is not None and not job.is_done
        last_session, *last = self._shown
        if visit.presses or last_session is not visit.session or last != [self.theme, is_busy]:
            fresh = Markup(visit.session.language)
            self._data, self._templates = self._played(visit, job, is_busy, fresh), fresh.templates
            self._shown, self._count = (visit.session, self.theme, is_busy), self._count + 1

        session, rev = visit.session, f"{visit.name} {self._count}"
        answer: dict[str, Any] = {
            "rev": rev,
            "assets": unless_held(lesson_assets, look_of(session), request),
            "busy": markup(progress(job)) if job and is_busy else None,
            "found": results_html(visit.searched, session.language),
        }
        if request.rev != rev:
            answer["static_data"] = self._data
            markup.templates |= self._templates
        return answer

    def _played(self, visit: Visit, job: SolveJob | None, is_busy: bool, markup: Markup) -> Json:
        session = visit.session
        state, part = pages.lesson_state(session), pages.open_part(session)
        history, values = plane.shown_history(session), dict(state.values)
        asked, attempt = asked_step(session, job), self._attempt(session)
        presses: list[str | None] = [*visit.presses] or [None]
        for pressed in presses:  # each press is played, so none is lost
            board = empty_board(session, self.theme, values, pressed, asked)
            trouble = None if is_busy or attempt else part.play(board)
        visit.presses = []
        if values != state.values:  # a button has moved a control
            visit.session = pages.with_lesson_state(session, replace(state, values=values))

        notice = unsuitable_notice(trouble, part, bool(history.past)) if trouble else None
        data: Json = page_data(lesson(session.page), part, board, markup) | {
            "theme": self.theme,
            "status": "solving" if is_busy else "unsuitable" if trouble else "ready",
            "offers": _offers(session, trouble is None and not asked),
            "asked": _card(session, job, asked, markup) if job and asked else None,
        }
        if attempt:
            problem = ProblemHtml(attempt, session.page, session.language).described()
            data |= {"problem": problem, "plane": None, "offers": []}
        if session.page == START:
            data["prose"] += doors_and_map(session.language, tuple(KINDS.items()))
        shown = ShownPoints.of(history.present.scene, session.language)
        return with_points(data, look_of(session), shown, board.view, notice, markup)


def _card(session: Session, job: SolveJob, asked: AskedStep, markup: Markup) -> Json:
    """The Lab's own working for the step, and the way back to it."""
    assert session.question
    place: Place = session.question.place
    where = {
        name: value for name in ("step", "phase") if (value := getattr(place, name)) is not None
    }
    if not 0 < asked.number <= len(asked.run.steps):
        end = "result" if asked.number else "start"
        heading, working, back = say(f"course.asked.{end}"), [], say("course.asked.back")
    else:
        step = Explainer(asked.run, job.scene.in_fractions).step(asked.number)
        phase = PHASES.index(place.phase) if place.phase else len(PHASES)
        heading, working = step.heading(), step.explanations()[phase].working
        back = say("course.asked.back_to_step", number=f"{asked.number:,}")
    return {
        "heading": markup(heading),
        "working": [markup(line) for line in working],
        "back": markup(back),
        "address": f"./?{urlencode(where)}",
    }


def _offers(session: Session, shows_own_note: bool) -> list[str]:
    """The notes on whose points these are, each with a button that swaps them."""
    part, task = pages.open_part(session), pages.task_of_part(session)
    is_sample = plane.shown_history(session).present.is_sample
    is_changed = shows_own_note and part.uses_points and not is_sample
    if not part.is_shared:
        return ["changed_example"] if is_changed else []
    is_lent = session.is_borrowing(task) and not session.own[task].present.is_sample
    return [name for name, applies in {"lent": is_lent, "own": is_changed}.items() if applies]
