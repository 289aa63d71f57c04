"""From the optimal α: the support vectors, w, b, and the class of a new point."""

from collections.abc import Sequence
from fractions import Fraction

from svmviz.exercises.questions.answers import as_shown
from svmviz.exercises.questions.diagram import Diagram, Dot
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.drawing import plot, window_around
from svmviz.exercises.questions.exactly import (
    Point,
    Rational,
    are_small,
    dot,
    factor,
    numbers_in,
    points_table,
    products,
    require,
    scene_of,
    shown,
    vector,
    weights,
    weights_written_out,
)
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question, Small
from svmviz.exercises.questions.separable import (
    HardMargin,
    SeparablePoints,
    draw_points,
    fit_a_plot,
    support_in,
    w_in,
)
from svmviz.exercises.questions.telling_slips import named, with_distinct_slips
from svmviz.explain.lines import Line, Sentence, say
from svmviz.explain.numbers import signed
from svmviz.model.scene import Scene

POINT_COUNT, LARGEST_DENOMINATOR = 5, 25


class PredictGiven(Given, frozen=True):
    points: SeparablePoints
    new: tuple[Small, Small]


class PredictQuestion(Question[PredictGiven]):
    kind, given_type = "predict", PredictGiven

    def __init__(self, given: PredictGiven) -> None:
        super().__init__(given)
        self._margin = HardMargin.of(given.points)
        require(fit_a_plot([given.new]) and given.new not in [x[:2] for x in given.points])
        f = dot(self._margin.w, given.new) + self._margin.b
        require(f and are_small([f]) and are_small(self._margin.alpha, LARGEST_DENOMINATOR))

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> PredictGiven:
        support_count = dice.pick((2, 3, 3))

        def candidate() -> PredictGiven:
            points = draw_points(dice, POINT_COUNT, support_count)
            across, up = (dice.pick(range(low + 1, high)) for low, high in window_around(points))
            return PredictGiven(points, (across, up))

        return with_distinct_slips(cls, candidate)

    @property
    def statement(self) -> Sequence[Line]:
        alpha = say("closing.column.alpha"), [shown(each) for each in self._margin.alpha]
        return [
            say("question.predict.setting"),
            points_table(self.given.points, alpha),
            say("question.predict.task", new=vector(self.given.new)),
        ]

    def diagrams(self, with_answer: bool) -> Sequence[Diagram]:
        """A plot beforehand would give the class away."""
        if not with_answer:
            return ()
        points, w, b, _, support = self._margin
        solved = plot(points, (w, b), support, window_around([*points, self.given.new]))
        new = Dot(self.given.new, 1 if self.key["class"] == "+1" else -1, "z")
        return [solved._replace(dots=(*solved.dots, new))]

    @property
    def blanks(self) -> Sequence[Blank]:
        def label(name: str) -> Sentence:
            return say(f"question.predict.label.{name}")

        return [
            Blank("support", label("support"), "points"),
            *(Blank(name, label(name)) for name in ("w1", "w2", "b", "f")),
            Blank(
                "class", label("class"), "choice", (("+1", label("plus")), ("-1", label("minus")))
            ),
        ]

    def _terms(self, earlier: Answers) -> tuple[list[Point], list[Rational]]:
        """The points that were named as support vectors, and their α."""
        chosen = [t - 1 for t in support_in(earlier, self.given.points)]
        return [self.given.points[t] for t in chosen], [self._margin.alpha[t] for t in chosen]

    def _on_an_edge(self, earlier: Answers) -> tuple[int, Fraction]:
        """The label of the first support vector, and its w·x."""
        first = self._terms(earlier)[0][0]
        return first[2], dot(w_in(earlier), first[:2])

    def right(self, name: str, earlier: Answers) -> Answer:
        match name:
            case "support":
                return self._margin.support
            case "w1" | "w2":
                points, alpha = self._terms(earlier)
                if not any(alpha):
                    raise ValueError("no point with α > 0 was named")
                return weights(points, alpha)[name == "w2"]
            case "b":
                y, product = self._on_an_edge(earlier)
                return y - product
            case "f":
                return dot(w_in(earlier), self.given.new) + numbers_in(earlier, "b")[0]
        (f,) = numbers_in(earlier, "f")
        if not f:
            raise ValueError("a point on the boundary has no class")
        return "+1" if f > 0 else "-1"

    def slips(self, name: str, earlier: Answers) -> Answers:
        slips: dict[str, Answer] = {}
        match name:
            case "support":
                every = frozenset(range(1, len(self.given.points) + 1))
                slips = {"zero_alpha": every - self._margin.support, "every_point": every}
            case "w1" | "w2":
                (points, alpha), k = self._terms(earlier), name == "w2"
                slips = {
                    "w_no_labels": dot(alpha, [point[k] for point in points]),
                    "w_no_alpha": weights(points, [1] * len(points))[k],
                }
            case "b":
                y, product = self._on_an_edge(earlier)
                slips = {"b_sign": product - y, "b_label": -y - product, "b_no_label": -product}
            case "f":
                product, (b,) = dot(w_in(earlier), self.given.new), numbers_in(earlier, "b")
                slips = {"f_no_b": product, "f_minus_b": product - b}
        return named(self.kind, self.right(name, earlier), slips)

    def hint(self, name: str) -> Sentence:
        return say(f"question.predict.hint.{name.rstrip('12')}")

    def working(self, name: str) -> Sequence[Line]:
        points, w, _, _, support = self._margin
        values: dict[str, object] = {"answer": as_shown(self.key[name])}
        match name:
            case "w1":
                values = {"terms": weights_written_out(*self._terms(self.key)), "answer": vector(w)}
            case "w2":
                return []
            case "b":
                first = points[min(support) - 1]
                values |= {
                    "t": min(support),
                    "y": signed(first[2]),
                    "products": products(w, first[:2]),
                }
            case "f":
                values |= {"products": products(w, self.given.new), "b": factor(self._margin.b)}
        return [say(f"question.predict.working.{name.rstrip('1')}", **values)]

    @property
    def scene(self) -> Scene:
        return scene_of(self.given.points)


QUESTION = PredictQuestion
