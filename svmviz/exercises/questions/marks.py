"""Marks the answers to one question, with credit for what follows from an earlier slip."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from svmviz.exercises.questions.answers import Written, read_answer
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.question import Answer, Answers, Blank
from svmviz.exercises.typed import is_too_rough

Verdict = Literal["right", "follows", "wrong", "coarse", "blank", "unreadable"]
FILLER_SHARE = 0.8
_NOTHING_FOLLOWS = ArithmeticError, LookupError, ValueError


class BlankMark(NamedTuple):
    blank: Blank
    verdict: Verdict
    slips: tuple[str, ...] = ()  # that give this very answer, the likeliest first

    @property
    def has_credit(self) -> bool:
        return self.verdict in ("right", "follows")


def marked(question: AnyQuestion, responses: Mapping[str, str]) -> list[BlankMark]:
    """`responses` are by the blank's name."""
    words = {blank.name: responses.get(blank.name, "").strip() for blank in question.blanks}
    read = {blank.name: read_answer(blank, words[blank.name]) for blank in question.blanks}
    is_filler = _is_filler([each.value for each in read.values() if each and each.number])
    marks: list[BlankMark] = []
    theirs: dict[str, Answer] = {}  # as written
    exact: dict[str, Answer] = {}  # the same, but for their rounding
    for blank in question.blanks:
        name, answer, true = blank.name, read[blank.name], question.key[blank.name]
        worlds = [] if is_filler else [exact, theirs]
        if answer is None:
            marks.append(BlankMark(blank, "unreadable" if words[name] else "blank"))
            # They may have worked it out, from their own values, and not written it down.
            theirs[name] = exact[name] = [*_following(question, name, worlds), true][0]
            continue
        following = [true, *_following(question, name, worlds)]
        meant = next((value for value in following if answer.is_(value)), None)
        if meant is None:
            marks.append(_fault(question, blank, answer, [*worlds, question.key]))
        else:
            is_true = answer.is_(true) or all(exact[each] == question.key[each] for each in exact)
            marks.append(BlankMark(blank, "right" if is_true else "follows"))
            meant = true if is_true else meant
        theirs[name], exact[name] = answer.value, answer.value if meant is None else meant
    return marks


def _is_filler(numbers: list[Answer]) -> bool:
    """One number in nearly every blank is no working, though much follows from a row of zeros."""
    return len(numbers) > 2 and max(map(numbers.count, numbers)) > FILLER_SHARE * len(numbers)


def _following(question: AnyQuestion, name: str, worlds: list[dict[str, Answer]]) -> list[Answer]:
    found = []
    for earlier in worlds:
        with suppress(*_NOTHING_FOLLOWS):
            found.append(question.right(name, earlier))
    return found


def _fault(
    question: AnyQuestion, blank: Blank, answer: Written, worlds: list[Answers]
) -> BlankMark:
    causes: list[str] = []
    for earlier in worlds:
        with suppress(*_NOTHING_FOLLOWS):
            slips = question.slips(blank.name, earlier)
            causes += [cause for cause, value in slips.items() if answer.is_(value)]
    true = question.key[blank.name]
    if not causes and answer.number and not isinstance(true, str | frozenset):
        return BlankMark(blank, "coarse" if is_too_rough(answer.number, float(true)) else "wrong")
    return BlankMark(blank, "wrong", tuple(dict.fromkeys(causes)))
