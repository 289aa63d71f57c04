"""Going from page to page, and from part to part of a lesson."""

from dataclasses import replace

from svmviz.course.contents import CHECK, LESSON_PAGES, lesson
from svmviz.course.lesson import Part
from svmviz.session.state import LAB, LessonState, Session, Why

LECTURES = "lectures"
COURSE = (*LESSON_PAGES, "notation", LECTURES)
PRACTICE = ("gallery", "race", "homework", "mark", "mistake")
GUIDES = ("guide", "teach")
PAGES = (LAB, *GUIDES, *COURSE, *PRACTICE)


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
    question = Why(page, session.workspace.scene.digest, session.history().place)
    session = replace(session, page=page, question=question)
    return with_lesson_state(session, replace(lesson_state(session), values={}))


def question_of(session: Session) -> Why | None:
    """It lasts until the visitor edits the points."""
    question = session.question
    return question if question and question.digest == session.workspace.scene.digest else None


# A lesson's page


def is_lesson(session: Session) -> bool:
    return session.page in LESSON_PAGES


def lesson_state(session: Session) -> LessonState:
    return session.lessons.get(session.page) or LessonState(lesson(session.page).parts[0].name)


def is_at_check(session: Session) -> bool:
    return is_lesson(session) and lesson_state(session).part == CHECK


def with_lesson_state(session: Session, state: LessonState) -> Session:
    return replace(session, lessons={**session.lessons, session.page: state})


def open_part(session: Session) -> Part:
    parts, name = lesson(session.page).parts, lesson_state(session).part
    return next((part for part in parts if part.name == name), parts[0])


def task_of_part(session: Session) -> str:
    """Whose points the open part works on."""
    return open_part(session).task or lesson(session.page).task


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
