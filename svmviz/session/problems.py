"""The problem on a lesson's Check: which one is on show, and what each edit does to the attempt.

It imports the bank, so whatever the Lab starts with imports it only on demand.
"""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache

from svmviz.errors import InputError
from svmviz.exercises.questions.bank import (
    KINDS,
    AnyQuestion,
    code_of,
    drawn,
    from_code,
    kind_named,
)
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.marks import BlankMark, marked
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import short
from svmviz.player.protocol import AnotherProblem, CheckAnswers
from svmviz.session import pages
from svmviz.session.examples import FROM_PROBLEM
from svmviz.session.state import Attempt, Session

HINT, WORKING, SOLUTION = 1, 2, 3  # the stages of help
FIRST_SEED = "first"

problem_of = lru_cache(maxsize=256)(from_code)


def kinds_of(lesson: str) -> list[str]:
    return [kind for kind, checked_in in KINDS.items() if checked_in == lesson]


def topics_of(kind: str) -> list[str]:
    """A topic is a kind with one of its cases, as in "step no_room", or a kind that has none."""
    return [f"{kind} {case}" for case in kind_named(kind).cases] or [kind]


def _drawn(topic: str, seed: str) -> str:
    kind, _, case = topic.partition(" ")
    return code_of(drawn(kind, seed, case or None))


@cache
def _first(lesson: str) -> Attempt:
    """The same for everyone, so that the site's build can render it."""
    first, *others = (topic for kind in kinds_of(lesson) for topic in topics_of(kind))
    return Attempt(_drawn(first, FIRST_SEED), to_come=tuple(others))


def attempt_of(session: Session) -> Attempt:
    return session.attempts.get(session.page) or _first(session.page)


def marks_of(attempt: Attempt) -> list[BlankMark]:
    return marked(problem_of(attempt.code), attempt.answers)


def first_not_right(marks: list[BlankMark]) -> BlankMark | None:
    return next((mark for mark in marks if mark.verdict != "right"), None)


def _with(session: Session, lesson: str, attempt: Attempt) -> Session:
    return replace(session, attempts={**session.attempts, lesson: attempt})


def problem_in(lesson: str, code: str) -> AnyQuestion:
    question = problem_of(code)
    if KINDS[question.kind] != lesson:
        raise InputError("question.damaged")
    return question


def opened(session: Session, code: str) -> Session:
    """From a link. Work on that same problem is kept."""
    problem_in(session.page, code)
    attempt = attempt_of(session)
    if attempt.code != code:
        attempt = Attempt(code, attempt.choice, attempt.to_come)
    return _with(session, session.page, attempt)


def in_the_lab(session: Session, code: str) -> Session:
    """The Lab shows the answers, so it counts as help."""
    question = problem_of(code)
    if question.scene is None:
        raise InputError("question.damaged")
    lesson = KINDS[question.kind]
    if (attempt := attempt_of(replace(session, page=lesson))).code == code:
        session = _with(session, lesson, replace(attempt, was_helped=True))
    return session.borrowing(SavedScene(question.scene), FROM_PROBLEM + lesson)


def after(session: Session, edit: CheckAnswers | AnotherProblem) -> Session:
    """An edit that was meant for a problem which has since gone does nothing."""
    if not pages.is_at_check(session) or (attempt := attempt_of(session)).code != edit.code:
        return session
    if isinstance(edit, AnotherProblem):
        return _with(session, session.page, _another(attempt, session.page, edit.choice))
    return _with(session, session.page, _checked(attempt, edit.answers, edit.help))


def _checked(attempt: Attempt, answers: Mapping[str, str], asked: int) -> Attempt:
    names = (blank.name for blank in problem_of(attempt.code).blanks)
    attempt = replace(attempt, answers={name: answers.get(name, "") for name in names})
    mark = first_not_right(marks_of(attempt))
    if mark is None or attempt.help == SOLUTION:
        return attempt
    # Help is for one blank, and starts from the hint again at the next.
    had = attempt.help if mark.blank.name == attempt.stuck_at else 0
    stage = max(had, min(asked, had + 1))
    was_helped = attempt.was_helped or stage > 0
    return replace(attempt, stuck_at=mark.blank.name, help=stage, was_helped=was_helped)


def _another(attempt: Attempt, lesson: str, choice: str) -> Attempt:
    """Each topic comes once in a round, in an order that does not tell which case is next."""
    topics = [
        topic
        for kind in kinds_of(lesson)
        for topic in topics_of(kind)
        if choice in ("", kind, topic)
    ]
    if not topics:
        raise InputError("bad_message", reason=short(choice))
    left = attempt.to_come if choice == attempt.choice else ()
    topic, *to_come = Dice().shuffled(left or topics)
    while (code := _drawn(topic, secrets.token_hex(8))) == attempt.code:
        pass
    return Attempt(code, choice, tuple(to_come))
