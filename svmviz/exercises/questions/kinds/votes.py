"""Four classes at a new point: one-vs-one's machines, votes and winner, and one-vs-rest's."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

import msgspec
import numpy as np

from svmviz.core import voting
from svmviz.core.jit import Floats
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exactly import (
    dot,
    factor,
    numbers_in,
    products,
    require,
    shown,
    vector,
)
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question, Small
from svmviz.exercises.questions.slipping import has_distinct_slips, slips_of
from svmviz.explain.lines import Line, Sentence, Table, say
from svmviz.explain.numbers import significant

CLASSES = "ABCD"
PAIRS = [CLASSES[first] + CLASSES[second] for first, second in voting.pairs_of(len(CLASSES))]
F_NAMES, VOTE_NAMES = [f"f_{pair}" for pair in PAIRS], [f"n_{letter}" for letter in CLASSES]

Digit = Annotated[int, msgspec.Meta(ge=-9, le=9)]


class VotesGiven(Given, frozen=True):
    x: tuple[Digit, Digit]
    lines: Annotated[  # w₁, w₂ and b of each pair's machine
        tuple[tuple[Digit, Digit, Digit], ...], msgspec.Meta(min_length=6, max_length=6)
    ]
    rest_in_tenths: Annotated[  # f of each class's machine against the rest
        tuple[Small, ...], msgspec.Meta(min_length=4, max_length=4)
    ]
    k: Annotated[int, msgspec.Meta(ge=4, le=30)]  # classes, to count the machines for


def _row(values: Sequence[Fraction | int]) -> Floats:
    return np.array([values], float)


def _highest(scores: Sequence[Fraction | int]) -> str:
    return CLASSES[int(_row(scores).argmax())]


class Votes(Question[VotesGiven]):
    kind, given_type = "votes", VotesGiven

    def __init__(self, given: VotesGiven) -> None:
        super().__init__(given)
        self.f = [dot(w, given.x) + b for *w, b in given.lines]
        require(all(self.f) and all(any(w) for *w, _ in given.lines))
        require(not voting.is_tied(voting.votes(_row(self.f), len(CLASSES))).any())
        require(not voting.is_tied(_row(given.rest_in_tenths)).any())

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> VotesGiven:
        x1, x2 = dice.shuffled((-3, -2, -1, 1, 2, 3, 4))[:2]
        lines = list[tuple[int, int, int]]()
        while len(lines) < len(PAIRS):
            w1, w2, b = dice.pick(range(-3, 4)), dice.pick(range(-3, 4)), dice.pick(range(-6, 7))
            f, swapped = w1 * x1 + w2 * x2 + b, w1 * x2 + w2 * x1 + b
            if 0 < abs(f) <= 9 and len({f, f - b, swapped}) == 3:
                lines.append((w1, w2, b))
        # The largest in size is negative, as is usual, and so is not the winner.
        rest = dice.shuffled(each for each in range(-25, 13) if each)[: len(CLASSES)]
        given = VotesGiven((x1, x2), tuple(lines), tuple(rest), dice.pick(range(5, 17)))
        require(-min(rest) > max(rest) and has_distinct_slips(cls(given)))
        return given

    @property
    def _rest(self) -> str:
        values = [significant(tenths / 10) for tenths in self.given.rest_in_tenths]
        return f"({', '.join(values)})"

    @property
    def statement(self) -> Sequence[Line]:
        headings = [say(f"question.votes.column.{name}") for name in ("machine", "w", "b")]
        machines = zip(PAIRS, self.given.lines, strict=True)
        return [
            say("question.votes.given"),
            Table(headings, [[pair, vector(w), shown(b)] for pair, (*w, b) in machines]),
            say("question.votes.asked.votes", x=vector(self.given.x)),
            say("question.votes.asked.rest", values=self._rest),
            say("question.votes.asked.machines", k=self.given.k),
        ]

    @property
    def blanks(self) -> Sequence[Blank]:
        options = tuple((each, say("question.votes.option", letter=each)) for each in CLASSES)
        return [
            *(Blank(name, say(f"question.votes.label.{name}")) for name in F_NAMES + VOTE_NAMES),
            Blank("winner", say("question.votes.label.winner"), "choice", options),
            Blank("rest", say("question.votes.label.rest"), "choice", options),
            Blank("machines", say("question.votes.label.machines")),
        ]

    def right(self, name: str, earlier: Answers) -> Answer:
        match name.split("_"):
            case ["f", pair]:
                return self.f[PAIRS.index(pair)]
            case ["n", letter]:
                counts = voting.votes(_row(numbers_in(earlier, *F_NAMES)), len(CLASSES))
                return Fraction(int(counts[0, CLASSES.index(letter)]))
            case ["winner"]:
                return _highest(numbers_in(earlier, *VOTE_NAMES))
            case ["rest"]:
                return _highest(self.given.rest_in_tenths)
        return Fraction(len(voting.pairs_of(self.given.k)))

    def slips(self, name: str, earlier: Answers) -> Answers:
        slips: dict[str, Answer]
        match name.split("_"):
            case ["f", pair]:
                (*w, b), x = self.given.lines[PAIRS.index(pair)], self.given.x
                slips = {"no_bias": dot(w, x), "swapped": dot(w, x[::-1]) + b}
            case ["n", _]:
                turned = {each: -numbers_in(earlier, each)[0] for each in F_NAMES}
                slips = {"reversed": self.right(name, turned)}
            case ["winner"]:
                f = dict(zip(PAIRS, numbers_in(earlier, *F_NAMES), strict=True))
                surest = max(PAIRS, key=lambda pair: abs(f[pair]))
                slips = {"surest": surest[f[surest] <= 0]}
            case ["rest"]:
                slips = {"size": _highest([abs(each) for each in self.given.rest_in_tenths])}
            case _:
                k = Fraction(self.given.k)
                slips = {"both_ways": k * (k - 1), "one_each": k, "with_itself": k * (k + 1) / 2}
        return slips_of(self.kind, self.right(name, earlier), **slips)

    def hint(self, name: str) -> Sentence:
        return say(f"question.votes.hint.{name.partition('_')[0]}")

    def working(self, name: str) -> Sequence[Line]:
        key, answer = f"question.votes.working.{name.partition('_')[0]}", self.key[name]
        voted = {pair: pair[f < 0] for pair, f in zip(PAIRS, self.f, strict=True)}
        match name.split("_"):
            case ["f", pair]:
                (*w, b), f = self.given.lines[PAIRS.index(pair)], self.f[PAIRS.index(pair)]
                terms = f"{products(w, self.given.x)} + {factor(b)}"
                return [say(key, pair=pair, terms=terms, f=shown(f), letter=voted[pair])]
            case ["n", letter]:
                won = ", ".join(pair for pair in PAIRS if voted[pair] == letter)
                return [say(key if won else f"{key}_none", letter=letter, pairs=won, n=answer)]
            case ["machines"]:
                return [say(key, k=self.given.k, others=self.given.k - 1, count=answer)]
            case ["rest"]:
                return [say(key, f=significant(max(self.given.rest_in_tenths) / 10), letter=answer)]
        return [say(key, letter=answer)]


QUESTION = Votes
