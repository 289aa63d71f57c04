"""Going from page to page, and whose points each page shows."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.course.contents import NAMES, lesson
from svmviz.course.lesson import Part
from svmviz.figures.view import View, aspect_for
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import Scene
from svmviz.session.history import History
from svmviz.session.state import LAB, LessonState, Question, Session, untouched
from svmviz.session.workspace import Workspace

COURSE = (*NAMES, "notation")
PRACTICE = ("gallery", "race", "homework", "mistake")
PAGES = (LAB, "guide", *COURSE, *PRACTICE)


def at_page(session: Session, page: str, part: str | None = None) -> Session:
    if page in PRACTICE and session.borrowed and session.workspace.is_sample:
        session = session.with_own_scene()
    if (question := session.question) and question.lesson != page:
        # The controls were about that step, and would mean nothing on the lesson's own example.
        lessons = {
            **session.lessons,
            question.lesson: replace(session.lessons[question.lesson], values={}),
        }
        session = replace(session, question=None, lessons=lessons)
    session = replace(session, page=page)
    return at_part(session, part) if is_lesson(session) else session


def asking_why(session: Session, page: str) -> Session:
    """About the Lab's place. The lesson's controls start afresh, so that they open on that step."""
    question = Question(page, session.workspace.scene.digest, session.history().place)
    session = replace(session, page=page, question=question)
    return with_lesson_state(session, replace(lesson_state(session), values={}))


def question_of(session: Session) -> Question | None:
    """It lasts until the visitor edits the points."""
    question = session.question
    return question if question and question.digest == session.workspace.scene.digest else None


# A lesson's page


def is_lesson(session: Session) -> bool:
    return session.page in NAMES


def lesson_state(session: Session) -> LessonState:
    return session.lessons.get(session.page) or LessonState(lesson(session.page).parts[0].name)


def with_lesson_state(session: Session, state: LessonState) -> Session:
    return replace(session, lessons={**session.lessons, session.page: state})


def open_part(session: Session) -> Part:
    parts, name = lesson(session.page).parts, lesson_state(session).part
    return next((part for part in parts if part.name == name), parts[0])


def at_part(session: Session, name: str | None) -> Session:
    """It stays at the open part if the lesson has none of that name."""
    state = lesson_state(session)
    if name != state.part and any(part.name == name for part in lesson(session.page).parts):
        # Each part's text describes its own opening settings. Only handles, such as those
        # of the learner's line, stay where they were put.
        handles = {key: value for key, value in state.values.items() if isinstance(value, list)}
        state = replace(state, part=str(name), values=handles)
    # Its plane has another shape than the last one, so a point in a corner might be cut off.
    return with_lesson_state(session, replace(state, view=None))


def sample_of(session: Session) -> SavedScene:
    """The points that fit the open part."""
    model = untouched(lesson(session.page).task).present.scene.settings
    return SavedScene(Scene(open_part(session).points, model))


# The points on the page's plane


def shown_history(session: Session, task: str | None = None) -> History:
    if not is_lesson(session):
        return session.history(task)
    part, task = open_part(session), lesson(session.page).task
    if not part.is_shared:
        edited = lesson_state(session).examples.get(part.name)
        return edited or History(Workspace.of(sample_of(session), is_sample=True))
    history = session.history(task)
    if history.present.is_sample and not (question_of(session) and session.task == task):
        # A sample is nobody's work, so each part shows the one that makes its point best.
        return history.amended(replace(history.present.with_points(part.points), is_sample=True))
    return history


def shown_view(session: Session) -> View:
    workspace = shown_history(session).present
    if not is_lesson(session):
        return workspace.view
    # Lessons take the points as they stand, even where the Lab standardises them.
    X, view = workspace.scene.points.X, lesson_state(session).view
    return view.including(X) if view else View.around(X, aspect_for(workspace.task))


def with_view(session: Session, view: View | None) -> Session:
    """None fits it to the points. A lesson has a view of its own, and leaves the Lab's alone."""
    if is_lesson(session):
        return with_lesson_state(session, replace(lesson_state(session), view=view))
    workspace = session.workspace
    fitted = View.around(workspace.scene.points.X, workspace.view.aspect)
    return session.changed(replace(workspace, view=view or fitted), continues=True)


def edited(session: Session, task: str | None, change: Callable[[History], History]) -> Session:
    """With the points on the page's plane changed."""
    before = shown_history(session, task)
    history = change(before)
    if history == before:
        return session
    if not is_lesson(session):
        return session.with_history(history)
    # The plane stays still under an edit, unless undo has brought back other points altogether.
    is_nearby = abs(len(history.present.scene.points) - len(before.present.scene.points)) <= 1
    is_still = is_nearby or not len(history.present.scene.points)
    state = replace(lesson_state(session), view=shown_view(session) if is_still else None)
    if open_part(session).is_shared:
        return with_lesson_state(session.with_history(history), state)
    return with_lesson_state(
        session, replace(state, examples={**state.examples, state.part: history})
    )


def with_sample(session: Session) -> Session:
    """The open part's own points again. The visitor's stay underneath."""
    state = replace(lesson_state(session), view=None)
    if open_part(session).is_shared:
        return with_lesson_state(session.borrowing(sample_of(session)), state)
    fresh = shown_history(session).then(Workspace.of(sample_of(session), is_sample=True))
    return with_lesson_state(
        session, replace(state, examples={**state.examples, state.part: fresh})
    )
