"""Problems in which a wrong answer tells which slip was made."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations

from svmviz.exercises.questions.question import Answer, Answers, G, Question, Unfair

NEAREST = 0.02  # closer numbers could be written alike, with two decimals


def named(kind: str, right: Answer, slips: Answers) -> Answers:
    """Under their keys, without any that happen to give the right answer."""
    return {f"{kind}.{name}": value for name, value in slips.items() if value != right}


def _are_alike(first: Answer, second: Answer) -> bool:
    if isinstance(first, str | frozenset) or isinstance(second, str | frozenset):
        return first == second
    return abs(float(first) - float(second)) < NEAREST


def with_distinct_slips(kind: type[Question[G]], candidate: Callable[[], G]) -> G:
    """The first fair candidate whose slips differ, within each blank.

    Constructors do not ask for this, so that a new slip cannot spoil a printed link.
    """
    while True:
        with suppress(Unfair):
            question = kind(candidate())
            key = question.key
            values = ([key[name], *question.slips(name, key).values()] for name in key)
            if not any(_are_alike(*pair) for each in values for pair in combinations(each, 2)):
                return question.given
