"""From a plot: the hard margin's support vectors, w, b and width."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from svmviz.exercises.questions.answers import as_shown
from svmviz.exercises.questions.diagram import Diagram
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.drawing import plot
from svmviz.exercises.questions.exactly import (
    Point,
    Vector,
    best_line,
    dot,
    factor,
    functional_margin,
    points_table,
    products,
    scene_of,
    shown,
    vector,
)
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question
from svmviz.exercises.questions.separable import (
    HardMargin,
    SeparablePoints,
    draw_points,
    support_in,
    w_in,
)
from svmviz.exercises.questions.telling_slips import named, with_distinct_slips
from svmviz.explain.lines import Line, Sentence, say
from svmviz.model.scene import Scene


class LineGiven(Given, frozen=True):
    points: SeparablePoints


def _root(square: Fraction) -> Fraction | float:
    whole = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return whole if whole**2 == square else math.sqrt(square)


class LineQuestion(Question[LineGiven]):
    kind, given_type = "line", LineGiven

    def __init__(self, given: LineGiven) -> None:
        super().__init__(given)
        self._margin = HardMargin.of(given.points)

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> LineGiven:
        count, support_count = dice.pick((6, 7)), dice.pick((2, 3))
        return with_distinct_slips(cls, lambda: LineGiven(draw_points(dice, count, support_count)))

    @property
    def statement(self) -> Sequence[Line]:
        points = points_table(self.given.points)
        return [say("question.line.setting"), points, say("question.line.task")]

    def diagrams(self, with_answer: bool) -> Sequence[Diagram]:
        return [self._margin.diagram if with_answer else plot(self.given.points)]

    @property
    def blanks(self) -> Sequence[Blank]:
        return [
            Blank(name, say(f"question.line.label.{name}"), "points" if k == 0 else "number")
            for k, name in enumerate(("support", "w1", "w2", "b", "width"))
        ]

    def _classes(self, earlier: Answers) -> tuple[list[Point], list[Point]]:
        """The points that were named as support vectors: those of +1, and those of −1."""
        chosen = [self.given.points[t - 1] for t in support_in(earlier, self.given.points)]
        plus, minus = ([point for point in chosen if point[2] == y] for y in (1, -1))
        if not (plus and minus):
            raise ValueError("a margin needs both classes")
        return plus, minus

    def _edge_values(self, earlier: Answers) -> tuple[Fraction, Fraction]:
        """w·x on the edge of class +1, and on that of class −1."""
        w, (plus, minus) = w_in(earlier), self._classes(earlier)
        return min(dot(w, x[:2]) for x in plus), max(dot(w, x[:2]) for x in minus)

    def right(self, name: str, earlier: Answers) -> Answer:
        match name:
            case "support":
                return self._margin.support
            case "w1" | "w2":
                plus, minus = self._classes(earlier)
                return best_line(plus + minus)[0][name == "w2"]
            case "b":
                return -sum(self._edge_values(earlier), Fraction(0)) / 2
        return 2 / _root(dot(w_in(earlier), w_in(earlier)))

    def slips(self, name: str, earlier: Answers) -> Answers:
        right = self.right(name, earlier)
        slips: dict[str, Answer]
        match name:
            case "support":
                slips = {"closest_pair": self._closest_pair()}
            case "w1" | "w2":
                plus, minus = self._classes(earlier)
                w, k = best_line(plus + minus)[0], name == "w2"
                slips = {"w_sign": -w[k], "w_half": w[k] / 2}
                if len(plus + minus) == 2:
                    slips["w_unscaled"] = Fraction(plus[0][k] - minus[0][k])
            case "b":
                high, low = self._edge_values(earlier)
                slips = {"b_sign": (high + low) / 2, "b_edge_plus": -high, "b_edge_minus": -low}
            case _:
                square = dot(w_in(earlier), w_in(earlier))
                slips = {"width_half": 1 / _root(square), "width_squared": 2 / square}
        return named(self.kind, right, slips)

    def _closest_pair(self) -> frozenset[int]:
        points = dict(enumerate(self.given.points, 1))
        pairs = [(t, u) for t, u in product(points, points) if points[t][2] > points[u][2]]
        return frozenset(min(pairs, key=lambda pair: math.dist(*(points[t][:2] for t in pair))))

    def hint(self, name: str) -> Sentence:
        return say(f"question.line.hint.{name.rstrip('12')}")

    def working(self, name: str) -> Sequence[Line]:
        points, w, b, _, support = self._margin
        plus, minus = self._classes(self.key)
        match name:
            case "support":
                lone, facing = sorted((plus, minus), key=len)
                t, *others = (points.index(point) + 1 for point in lone + facing)
                key = "two" if len(support) == 2 else "three"
                values = dict(zip("uv", others, strict=False))
                return [say(f"question.line.working.{key}", t=t, **values)]
            case "w1":
                normal, step = self._normal(), [plus[0][k] - minus[0][k] for k in (0, 1)]
                ends = {"plus": vector(plus[0][:2]), "minus": vector(minus[0][:2])}
                sums = {"products": products(normal, step), "total": shown(dot(normal, step))}
                k = shown(2 / dot(normal, step))
                return [
                    say("question.line.working.normal", normal=vector(normal), **ends),
                    say("question.line.working.w", **sums, k=k, w=vector(w)),
                ]
            case "b":
                high, low = self._edge_values(self.key)
                margins = [shown(functional_margin(point, w, b)) for point in points]
                return [
                    say("question.line.working.b", high=shown(high), low=factor(low), b=shown(b)),
                    say("question.line.working.check", margins=", ".join(margins)),
                ]
            case "width":
                square, width = dot(w, w), self.key[name]
                sign = "=" if isinstance(width, Fraction) else "≈"
                result = {"sign": sign, "width": as_shown(width)}
                return [say("question.line.working.width", square=shown(square), **result)]
        return []

    def _normal(self) -> Vector:
        """The shortest vector of whole numbers that points as w does."""
        w1, w2 = self._margin.w
        whole = w1.numerator * w2.denominator, w2.numerator * w1.denominator
        return [each // math.gcd(*whole) for each in whole]

    @property
    def scene(self) -> Scene:
        return scene_of(self.given.points)


QUESTION = LineQuestion
