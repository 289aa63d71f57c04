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
            slips = _slips_giving(answer, question, name, [*worlds, question.key])
            is_coarse = not slips and _is_coarse(answer, true)
            marks.append(BlankMark(blank, "coarse" if is_coarse else "wrong", tuple(slips)))
            meant = next(iter(slips.values()), answer.value)
        else:
            is_true = answer.is_(true) or all(exact[each] == question.key[each] for each in exact)
            marks.append(BlankMark(blank, "right" if is_true else "follows"))
            meant = true if is_true else meant
        theirs[name], exact[name] = answer.value, meant
    return marks


def _is_filler(numbers: list[Answer]) -> bool:
    """One number in nearly every blank is no working, though much follows from a row of zeros."""
    return len(numbers) > 2 and max(map(numbers.count, numbers)) > FILLER_SHARE * len(numbers)


def _following(question: AnyQuestion, name: str, worlds: list[dict[str, Answer]]) -> list[Answer]:
    found = []
    for earlier in worlds:
        is_as_the_key = earlier.items() <= question.key.items()  # which spares most of the work
        with suppress(*_NOTHING_FOLLOWS):
            found.append(question.key[name] if is_as_the_key else question.right(name, earlier))
    return found


def _slips_giving(
    answer: Written, question: AnyQuestion, name: str, worlds: list[Answers]
) -> dict[str, Answer]:
    found: dict[str, Answer] = {}
    for earlier in worlds:
        with suppress(*_NOTHING_FOLLOWS):
            for cause, value in question.slips(name, earlier).items():
                if answer.is_(value):
                    found.setdefault(cause, value)
    return found


def _is_coarse(answer: Written, true: Answer) -> bool:
    if answer.number is None or isinstance(true, str | frozenset):
        return False
    return is_too_rough(answer.number, float(true))
