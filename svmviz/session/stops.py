"""From what is on show to a lecture's stop, and back."""

from dataclasses import replace

from svmviz.figures.view import View, aspect_for
from svmviz.io.lecture import Camera, LabStop, LessonStop, Stop
from svmviz.io.scene_file import SavedScene
from svmviz.player.protocol import OnShow, Place
from svmviz.session import pages, plane
from svmviz.session.history import History
from svmviz.session.state import Attempt, LessonState, Session
from svmviz.session.workspace import Workspace

PROBLEM = "problem"  # among a stop's values, the code of the one that its Check shows


def _saved_at(session: Session, place: Place) -> SavedScene:
    return replace(session.history().saved, step=place.step, phase=place.phase)


def lab_stop(session: Session, place: Place, on_show: OnShow) -> LabStop:
    return LabStop(
        saved=_saved_at(session, place),
        showing=on_show.showing,
        shows_working=on_show.shows_working,
        enlarged=on_show.enlarged,
        is_log_scale=on_show.is_log_scale,
    )


def lesson_stop(session: Session, on_show: OnShow) -> LessonStop:
    state, shown = pages.lesson_state(session), plane.shown_history(session).present
    question, view = pages.question_of(session), state.view
    is_own = pages.open_part(session).uses_points and not shown.is_sample
    problem = {}
    if pages.is_at_check(session):
        from svmviz.session import problems  # the Lab starts without the bank

        problem[PROBLEM] = problems.attempt_of(session).code
    return LessonStop(
        lesson=session.page,
        part=state.part,
        line=on_show.line,
        showing=on_show.showing,
        values={**state.values, **problem},
        points=SavedScene(shown.scene) if is_own else None,
        window=view.window if view else None,
        asked=_saved_at(session, question.place) if question else None,
        cameras={figure: Camera(*vectors) for figure, vectors in on_show.cameras},
    )


def session_at(stop: Stop, language: str) -> Session:
    """A session that has nothing else in it."""
    session = Session(language=language)
    if isinstance(stop, LabStop):
        return _with_scene(session, stop.saved)
    session = pages.at_page(session, stop.lesson, stop.part)
    if PROBLEM in stop.values:
        session = replace(session, attempts={stop.lesson: Attempt(str(stop.values[PROBLEM]))})
    examples = {}
    if stop.points and pages.open_part(session).is_shared:
        session = _with_scene(session, stop.points)
    elif stop.points:
        examples[stop.part] = History(Workspace.of(stop.points))
    if stop.asked:
        session = pages.asking_why(_with_scene(session, stop.asked), stop.lesson)
    view = stop.window and View(*stop.window, aspect_for(pages.task_of_part(session)))
    return pages.with_lesson_state(session, LessonState(stop.part, stop.values, view, examples))


def _with_scene(session: Session, saved: SavedScene) -> Session:
    place = Place(step=saved.step, phase=saved.phase)
    history = History(Workspace.of(saved), place=place, display=saved.display)
    return replace(session, own_task=saved.scene.settings.task).with_history(history)
