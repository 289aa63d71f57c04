"""Telling one slip from another, and a slip from a guess."""

from collections.abc import Sequence

from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.exactly import numbers_in
from svmviz.exercises.questions.question import Answer, Answers

MOST_UNEXPLAINED = 2
ROUNDING = 0.01


def slips_of(kind: str, right: Answer, **slips: Answer) -> Answers:
    """Under their keys, and without those that do no harm here."""
    return {f"{kind}.{name}": value for name, value in slips.items() if value != right}


def has_distinct_slips(question: AnyQuestion) -> bool:
    every = (question.slips(blank.name, question.key) for blank in question.blanks)
    return all(len(set(slips.values())) == len(slips) for slips in every)


def check_not_guessed(question: AnyQuestion, names: Sequence[str], earlier: Answers) -> None:
    """Raises ValueError if several of these numbers are neither right nor a usual slip.

    Otherwise any large number for each point would earn every blank that follows from it.
    """
    unexplained = 0
    for name, value in zip(names, numbers_in(earlier, *names), strict=True):
        known = {name: question.right(name, earlier), **question.slips(name, earlier)}
        unexplained += all(abs(value - each) > ROUNDING for each in numbers_in(known, *known))
    if unexplained > MOST_UNEXPLAINED:
        raise ValueError("these numbers were not worked out")
