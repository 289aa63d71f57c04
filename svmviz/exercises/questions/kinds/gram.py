"""A quadratic kernel on three points: its Gram matrix, its feature map, and a distance there."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Annotated

import msgspec

from svmviz.core.kernels import Polynomial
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
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question
from svmviz.exercises.questions.slipping import has_distinct_slips, slips_of
from svmviz.explain.lines import Line, Sentence, Table, say
from svmviz.explain.numbers import significant

LARGEST_ENTRY = 14**2
ENTRIES = {f"K_{t + 1}{u + 1}": (t, u) for t, u in combinations_with_replacement(range(3), 2)}

Coordinate = Annotated[int, msgspec.Meta(ge=-5, le=5)]
Place = tuple[Coordinate, Coordinate]


class GramGiven(Given, frozen=True):
    points: tuple[Place, Place, Place]
    r: Annotated[int, msgspec.Meta(ge=1, le=9)]  # K(x, z) = (x·z + r)²


class Gram(Question[GramGiven]):
    kind, given_type = "gram", GramGiven

    def __init__(self, given: GramGiven) -> None:
        super().__init__(given)
        self.points, self.r = given.points, Fraction(given.r)
        require(len(set(self.points)) == 3 and all(self.points[0]))
        matrix = Polynomial(coef0=given.r, degree=2)(self.points, self.points)
        require(matrix.max() <= LARGEST_ENTRY)
        self.K = [[Fraction(round(entry)) for entry in row] for row in matrix.tolist()]

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> GramGiven:
        places = list(product(range(-3, 4), range(-3, 4)))
        r = dice.pick(range(1, 6))
        while True:
            points = dice.pick(places), dice.pick(places), dice.pick(places)
            # A dot product of 0 or 1 is its own square, which would hide a slip.
            if all(dot(points[t], points[u]) not in (0, 1) for t, u in ENTRIES.values()):
                question = cls(GramGiven(points, r))
                require(numbers_in(question.key, "eta")[0] <= LARGEST_ENTRY)
                require(has_distinct_slips(question))
                return question.given

    @property
    def statement(self) -> Sequence[Line]:
        rows = [[str(t), vector(point)] for t, point in enumerate(self.points, 1)]
        return [
            say("question.gram.given", r=shown(self.r)),
            Table([say("closing.column.point"), say("closing.column.x")], rows),
            *(say(f"question.gram.asked.{part}") for part in ("matrix", "map", "distance")),
        ]

    @property
    def blanks(self) -> Sequence[Blank]:
        names = *ENTRIES, "c", "phi_3", "phi_4", "eta"
        return [Blank(name, say(f"question.gram.label.{name}")) for name in names]

    def right(self, name: str, earlier: Answers) -> Answer:
        x1, x2 = self.points[0]
        match name:
            case "c":
                return 2 * self.r
            case "phi_3":
                return _times_root(x1 * x2, Fraction(2))
            case "phi_4":
                return _times_root(x1, *numbers_in(earlier, "c"))
            case "eta":
                K_22, K_23, K_33 = numbers_in(earlier, "K_22", "K_23", "K_33")
                return K_22 + K_33 - 2 * K_23
        t, u = ENTRIES[name]
        return self.K[t][u]

    def slips(self, name: str, earlier: Answers) -> Answers:
        (x1, x2), second, third = self.points
        slips: dict[str, Answer]
        match name:
            case "c":
                slips = {"once": self.r, "squared_c": (2 * self.r) ** 2}
            case "phi_3":
                slips = {"no_root": Fraction(2 * x1 * x2), "no_factor": Fraction(x1 * x2)}
            case "phi_4":
                (c,) = numbers_in(earlier, "c")
                slips = {"no_root": c * x1, "no_factor": Fraction(x1)}
            case "eta":
                K_22, K_23, K_33 = numbers_in(earlier, "K_22", "K_23", "K_33")
                apart = [a - b for a, b in zip(second, third, strict=True)]
                slips = {
                    "no_two": K_22 + K_33 - K_23,
                    "added": K_22 + K_33 + 2 * K_23,
                    "in_the_plane": dot(apart, apart),
                }
            case _:
                inner = dot(*(self.points[t] for t in ENTRIES[name]))
                slips = {
                    "no_square": inner + self.r,
                    "no_constant": inner**2,
                    "constant_outside": inner**2 + self.r,
                }
        return slips_of(self.kind, self.right(name, earlier), **slips)

    def hint(self, name: str) -> Sentence:
        return say(f"question.gram.hint.{name.partition('_')[0]}")

    def working(self, name: str) -> Sequence[Line]:
        (x1, x2), (value,) = self.points[0], numbers_in(self.key, name)
        key = f"question.gram.working.{name}"
        match name:
            case "c":
                return [say(key, c=shown(value))]
            case "phi_3" | "phi_4":
                terms = f"{factor(x1)}·{factor(x2)}" if name == "phi_3" else factor(x1)
                sign = "≈" if isinstance(self.key[name], float) else "="
                return [say(key, terms=terms, sign=sign, value=significant(float(value)))]
            case "eta":
                K_22, K_23, K_33 = map(shown, numbers_in(self.key, "K_22", "K_23", "K_33"))
                return [say(key, terms=f"{K_22} + {K_33} − 2·{K_23}", value=shown(value))]
        t, u = ENTRIES[name]
        x, z = self.points[t], self.points[u]
        inside, base = f"{products(x, z)} + {shown(self.r)}", factor(dot(x, z) + self.r)
        terms = f"({inside})² = {base}²"
        return [say("question.gram.working.K", t=t + 1, u=u + 1, terms=terms, value=shown(value))]


def _times_root(times: int, square: Fraction) -> Answer:
    root = math.sqrt(square)
    return Fraction(times * root) if root.is_integer() else times * root


QUESTION = Gram
