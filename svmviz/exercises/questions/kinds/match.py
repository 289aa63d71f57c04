"""Three plots of the same points, to be matched to values of C or of γ, or to kernels."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise, product
from typing import Annotated, Literal

import msgspec

from svmviz.exercises.questions.diagram import Diagram
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exactly import require
from svmviz.exercises.questions.fitted import Fitted
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question, Unfair
from svmviz.explain.lines import Line, Sentence, say
from svmviz.explain.numbers import significant
from svmviz.model.scene import Points, Scene
from svmviz.model.settings import Settings

COUNT, SMALLEST_CLASS = 20, 8
NEAREST, FARTHEST = 6, 26  # in tenths, so that no ring touches another or the frame
LETTERS = "XYZ"  # since A, B, C would have a plot called C
NAMES = "first", "second", "third"

# From the stiffest model to the most supple. Stored problems rely on these values.
_BASE = Settings(C=10, tol=1e-4, max_steps=1_000)
SETTINGS = {
    "C": [replace(_BASE, kernel="linear", C=C) for C in (0.03, 0.3, 30)],
    "gamma": [replace(_BASE, gamma=gamma) for gamma in (0.02, 0.5, 10)],
    "kernel": [
        replace(_BASE, kernel=kernel, C=3, gamma=1, degree=2, coef0=1)
        for kernel in ("linear", "poly", "rbf")
    ],
}

Case = Literal["C", "gamma", "kernel"]
Tenths = Annotated[int, msgspec.Meta(ge=-FARTHEST, le=FARTHEST)]
Places = Annotated[tuple[Tenths, ...], msgspec.Meta(min_length=2, max_length=2 * COUNT)]


class MatchGiven(Given, frozen=True):
    case: Case
    letters: Literal["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]  # the plot of each setting
    positive: Places  # x₁, x₂, x₁, x₂, …
    negative: Places


def _are_apart(first: Sequence[int], second: Sequence[int]) -> bool:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2 >= NEAREST**2


def _scattered(dice: Dice, case: str) -> list[tuple[int, int, int]]:
    """Two sides of a line for C. Otherwise of a curve, with one stray point."""
    across, up = dice.pick(
        each for each in product(range(-3, 4), repeat=2) if math.hypot(*each) >= 3
    )
    size, bend = math.sqrt(across**2 + up**2), dice.pick((-1, 1)) * dice.pick((25, 35, 50))
    sides = dict[tuple[int, int], float]()
    while len(sides) < COUNT:
        x1, x2 = (dice.pick(range(-FARTHEST, FARTHEST + 1)) for _ in range(2))
        side, along = (across * x1 + up * x2) / size, (across * x2 - up * x1) / size
        if case != "C":
            side += (along * along - 250) / bend
        if abs(side) > 2 and all(_are_apart((x1, x2), place) for place in sides):
            sides[x1, x2] = side
    # Deep in the other class and away from the frame, a stray can have an island of its own.
    stray = max(sides, key=lambda place: min(abs(sides[place]), *(32 - abs(x) for x in place)))
    if case != "C":
        sides[stray] *= -1
    return [(x1, x2, 1 if side > 0 else -1) for (x1, x2), side in sides.items()]


def _differ_plainly(case: Case, fits: Sequence[Fitted]) -> bool:
    """By what the solution tells the student to look at."""
    low, middle, high = fits
    if case == "C":
        return all(
            before.support >= after.support + 3 and before.width >= 1.6 * after.width > 0
            for before, after in pairwise(fits)
        )
    if case == "gamma":
        return (
            len(low.pieces) == 1
            and low.bending <= 90
            and middle.bending >= low.bending + 120
            and high.support >= max(middle.support + 5, COUNT - 1)
            and high.islands >= middle.islands + 2
        )
    # A conic is one loop or has none, so a loop beside another piece cannot be the polynomial's.
    return (
        len(low.pieces) == 1
        and middle.bending >= 75
        and len(middle.pieces) == 1
        and len(high.pieces) > 1
        and high.islands > 0
    )


@lru_cache(maxsize=1)  # a problem is made again as soon as it is drawn
def _fits(given: MatchGiven) -> list[Fitted]:
    require(len(given.positive) % 2 == 0 and len(given.positive + given.negative) == 2 * COUNT)
    rows = [
        (x1, x2, y)
        for y, places in ((1, given.positive), (-1, given.negative))
        for x1, x2 in zip(places[::2], places[1::2], strict=True)
    ]
    require(all(_are_apart(*pair) for pair in combinations(rows, 2)))
    points = Points([(x1 / 10, x2 / 10, y) for x1, x2, y in rows])
    fits = [Fitted(Scene(points, settings)) for settings in SETTINGS[given.case]]
    require(_differ_plainly(given.case, fits))
    return fits


class Match(Question[MatchGiven]):
    kind, given_type, cases = "match", MatchGiven, tuple(SETTINGS)

    def __init__(self, given: MatchGiven) -> None:
        super().__init__(given)
        self.fits = _fits(given)

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> MatchGiven:
        case, letters = case or dice.pick(cls.cases), "".join(dice.shuffled(LETTERS))
        while True:  # here, or else the case that is most often fair would crowd out the others
            points = _scattered(dice, case)
            positive, negative = (
                [x for *place, y in points if y == sign for x in place] for sign in (1, -1)
            )
            if min(len(positive), len(negative)) >= 2 * SMALLEST_CLASS:
                given = msgspec.convert((case, letters, positive, negative), MatchGiven)
                with suppress(Unfair):
                    return cls(given).given

    @property
    def statement(self) -> Sequence[Line]:
        case, every = self.given.case, SETTINGS[self.given.case]
        values = ", ".join(significant(each.C if case == "C" else each.gamma) for each in every)
        return [
            say(f"question.match.given.{case}", C=significant(every[0].C), values=values),
            say("question.match.asked"),
        ]

    def diagrams(self, with_answer: bool) -> Sequence[Diagram]:
        def title(letter: str, settings: Settings) -> str:
            kernel = {"linear": "x·z", "poly": "(x·z + 1)²", "rbf": "RBF"}[str(settings.kernel)]
            answers = {"C": f"C = {settings.C:g}", "gamma": f"γ = {settings.gamma:g}"}
            return f"{letter}: {answers.get(self.given.case, kernel)}" if with_answer else letter

        plots = dict(zip(self.given.letters, self.fits, strict=True))
        return [
            plots[letter].diagram(
                title(letter, plots[letter].scene.settings), self.given.case == "C"
            )
            for letter in LETTERS
        ]

    @property
    def blanks(self) -> Sequence[Blank]:
        options = tuple((each, say("question.match.option", letter=each)) for each in LETTERS)
        return [Blank(name, self._about_plot("label", name), "choice", options) for name in NAMES]

    def _about_plot(self, what: str, name: str, **values: object) -> Sentence:
        settings = SETTINGS[self.given.case][NAMES.index(name)]
        values |= {"C": significant(settings.C), "gamma": significant(settings.gamma)}
        return say(f"question.match.{what}.{self.given.case}.{name}", **values)

    def right(self, name: str, earlier: Answers) -> Answer:
        return self.given.letters[NAMES.index(name)]

    def slips(self, name: str, earlier: Answers) -> Answers:
        first, second = ("second", "third") if self.given.case == "kernel" else ("first", "third")
        other = {first: second, second: first}.get(name)
        return {f"match.{self.given.case}": self.right(other, earlier)} if other else {}

    def hint(self, name: str) -> Sentence:
        return say(f"question.match.hint.{self.given.case}")

    def working(self, name: str) -> Sequence[Line]:
        fit = self.fits[NAMES.index(name)]
        values = {"letter": self.key[name], "support": fit.support, "count": COUNT}
        return [self._about_plot("working", name, **values)]

    @property
    def scene(self) -> Scene:
        return self.fits[1].scene.with_settings(max_steps=Settings().max_steps)


QUESTION = Match
