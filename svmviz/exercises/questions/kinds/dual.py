"""The hard margin's dual for three points, by hand."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import cast

from svmviz.exercises.questions.diagram import Diagram
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.drawing import plot
from svmviz.exercises.questions.exactly import (
    Point,
    are_small,
    best_line,
    dot,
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
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question
from svmviz.exercises.questions.reduced_dual import ReducedDual
from svmviz.exercises.questions.separable import fit_a_plot
from svmviz.exercises.questions.telling_slips import named, with_distinct_slips
from svmviz.explain.lines import Line, Sentence, say
from svmviz.model.scene import Scene

PLACES = list(product(range(-2, 5), repeat=2))
LARGEST_DENOMINATOR = 18
PAIRS = {"K12": (0, 1), "K13": (0, 2), "K23": (1, 2)}
ALPHAS = ("alpha1", "alpha2", "alpha3")


class DualGiven(Given, frozen=True):
    points: tuple[Point, Point, Point]  # the third is alone in its class


def _alpha_in(answers: Answers) -> list[Fraction]:
    if not any(alpha := numbers_in(answers, *ALPHAS)):
        raise ValueError("α = 0 is where the working starts")
    return alpha


class DualQuestion(Question[DualGiven]):
    kind, given_type = "dual", DualGiven

    def __init__(self, given: DualGiven) -> None:
        super().__init__(given)
        first, second, third = given.points
        require(first[2] == second[2] != third[2] and fit_a_plot(given.points))
        self._dual = ReducedDual.of(self._gram({name: self.right(name, {}) for name in PAIRS}))
        require(self._dual.determinant > 0 and all(self._dual.peak))
        require(are_small([*self._dual.peak, *numbers_in(self.key, *ALPHAS)], LARGEST_DENOMINATOR))
        require(are_small(numbers_in(self.key, "w1", "w2"), LARGEST_DENOMINATOR))

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> DualGiven:
        y, has_a_zero = dice.pick((-1, 1)), dice.pick((False, True))

        def candidate() -> DualGiven:
            a, b, c = ((*dice.pick(PLACES), sign) for sign in (y, y, -y))
            given = DualGiven(cast(tuple[Point, Point, Point], (a, b, c)))
            dual = cls(given)._dual
            # Left to chance, a fifth would be neighbours on the grid, and have W = 2.
            require((min(dual.peak) < 0) == has_a_zero and sum(dual.best) < 2)
            return given

        return with_distinct_slips(cls, candidate)

    @property
    def statement(self) -> Sequence[Line]:
        squares = [shown(dot(point[:2], point[:2])) for point in self.given.points]
        table = points_table(self.given.points, (say("question.dual.squares"), squares))
        return [say("question.dual.setting"), table, say("question.dual.task")]

    def diagrams(self, with_answer: bool) -> Sequence[Diagram]:
        """A plot beforehand would show which α is 0."""
        if not with_answer:
            return ()
        support = [t for t, name in enumerate(ALPHAS, 1) if self.key[name]]
        return [plot(self.given.points, best_line(self.given.points), support)]

    @property
    def blanks(self) -> Sequence[Blank]:
        names = *PAIRS, *ALPHAS, "W", "w1", "w2"
        return [Blank(name, say(f"question.dual.label.{name}")) for name in names]

    def _gram(self, earlier: Answers) -> list[list[Fraction]]:
        K11, K22, K33 = (dot(point[:2], point[:2]) for point in self.given.points)
        K12, K13, K23 = numbers_in(earlier, *PAIRS)
        return [[K11, K12, K13], [K12, K22, K23], [K13, K23, K33]]

    def _sums(self, earlier: Answers) -> tuple[Fraction, Fraction]:
        """The single sum and the double sum of W."""
        alpha = _alpha_in(earlier)
        net = [each * point[2] for each, point in zip(alpha, self.given.points, strict=True)]
        return sum(alpha, Fraction(0)), dot(net, [dot(row, net) for row in self._gram(earlier)])

    def right(self, name: str, earlier: Answers) -> Answer:
        match name:
            case "alpha1" | "alpha2":
                return ReducedDual.of(self._gram(earlier)).best[name == "alpha2"]
            case "alpha3":
                first, second = numbers_in(earlier, "alpha1", "alpha2")
                if first + second <= 0:
                    raise ValueError("no positive α balances these")
                return first + second
            case "W":
                single, double = self._sums(earlier)
                return single - double / 2
            case "w1" | "w2":
                return weights(self.given.points, _alpha_in(earlier))[name == "w2"]
        return dot(*(self.given.points[t][:2] for t in PAIRS[name]))

    def slips(self, name: str, earlier: Answers) -> Answers:
        slips: dict[str, Answer] = {}
        match name:
            case "alpha1" | "alpha2":
                dual, k = ReducedDual.of(self._gram(earlier)), name == "alpha2"
                if dual.peak[k] < 0:
                    slips = {"negative": dual.peak[k]}
                elif dual.peak[not k] < 0:
                    slips = {"not_again": dual.peak[k]}
                else:
                    slips = {"two_points": dual.alone[k]}
                slips["no_half"] = dual.best[k] / 2
            case "alpha3":
                slips = {"balance_sign": -sum(numbers_in(earlier, "alpha1", "alpha2"), Fraction(0))}
            case "W":
                single, double = self._sums(earlier)
                slips = {
                    "minimised": double / 2 - single,
                    "dual_no_half": single - double,
                    "dual_plus": single + double / 2,
                }
            case "w1" | "w2":
                alpha, k = _alpha_in(earlier), name == "w2"
                slips = {
                    "w_no_labels": dot(alpha, [point[k] for point in self.given.points]),
                    "w_sign": -weights(self.given.points, alpha)[k],
                }
            case _:
                x, z = (self.given.points[t] for t in PAIRS[name])
                slips = {
                    "labels": x[2] * z[2] * dot(x[:2], z[:2]),
                    "minus_dropped": Fraction(abs(x[0] * z[0]) + abs(x[1] * z[1])),
                }
        return named(self.kind, self.right(name, earlier), slips)

    def hint(self, name: str) -> Sentence:
        return say(f"question.dual.hint.{name if name == 'alpha3' else name.rstrip('123')}")

    def working(self, name: str) -> Sequence[Line]:
        points, alpha = self.given.points, _alpha_in(self.key)
        values = {"answer": shown(*numbers_in(self.key, name))}
        match name:
            case "alpha1":
                return self._dual.working
            case "alpha2" | "w2":
                return []
            case "W":
                values |= zip(("single", "double"), map(shown, self._sums(self.key)), strict=True)
            case "w1":
                w = weights(points, alpha)
                values = {"terms": weights_written_out(points, alpha), "answer": vector(w)}
            case "K12" | "K13" | "K23":
                values["products"] = products(*(points[t][:2] for t in PAIRS[name]))
        return [say(f"question.dual.working.{name}", **values)]

    @property
    def scene(self) -> Scene:
        return scene_of(self.given.points)


QUESTION = DualQuestion
