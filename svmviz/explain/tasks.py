"""What each task says in its own way, where a string of its own is not enough."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from svmviz.content import text
from svmviz.core.jit import Floats, Ints
from svmviz.core.kernels import Linear
from svmviz.core.problem import Problem, Regression
from svmviz.core.quality import area_under_roc, confusion, mistakes, recalls, rmse
from svmviz.core.replay import Moment
from svmviz.explain.flaws import Flaw, Remedies, common_flaw, pulls_cancel
from svmviz.explain.lines import Line, Quantities, Sentence, Table, say
from svmviz.explain.numbers import place_for, rounded_up, signed, significant
from svmviz.explain.polynomials import Terms, written_out
from svmviz.model.scene import Names
from svmviz.model.settings import CLASSIFICATION, REGRESSION
from svmviz.model.tasks import task_of

RARE = 1 / 3  # a class with a smaller share of the points
SLIGHT = 0.05  # of y's range

CourseLine = tuple[str, str, str]  # a part, a line of it, and its lesson


class Wording(ABC):
    """Of one problem."""

    shape: str  # what its model is called
    states_width: bool  # whether 2/‖w‖ is a distance that can be seen on the plane
    dual_line: CourseLine  # where the course derives its dual
    step_lines: tuple[CourseLine, ...]  # and a step's errors, its peak and its bias
    choice_line: CourseLine | None = None  # None: the line of the run's own pair rule
    final_b_line: CourseLine
    error_ticks: str  # the format of an axis of errors, as Plotly takes it

    @abstractmethod
    def __init__(self, problem: Problem) -> None: ...

    @abstractmethod
    def output(self, y: float, as_measurement: Callable[[float], str]) -> str:
        """A point's y, in a table."""

    @abstractmethod
    def equation(self, f: Terms, is_one_feature: bool) -> str | None:
        """Of the model, if it has one."""

    @abstractmethod
    def put_operands(self, quantities: Quantities, place: int, pair: Ints) -> None:
        """Those that only its own form of a step's formulas has. `pair` is the two points."""

    @abstractmethod
    def no_margin_limit(self, widest: float) -> float:
        """The limit that its notice states, given that no margin is wider than this."""

    @abstractmethod
    def training_error(self, final: Moment) -> Sentence: ...

    def by_class(self, moment: Moment) -> list[Sentence]:
        """Where the one figure would hide how a class fares."""
        return []

    @staticmethod
    @abstractmethod
    def error(value: float) -> str:
        """As the task measures it."""

    @abstractmethod
    def points_that_fit(self, moment: Moment) -> int: ...

    @abstractmethod
    def prediction(self, f: float, shown: str, names: Names, language: str) -> Sentence:
        """What follows from this f, which is `shown` so."""

    @abstractmethod
    def held_out_report(self, y: Floats, f: Floats) -> list[Line]:
        """What there is to say of held-out points, besides their error."""

    @abstractmethod
    def flaw(self, final: Moment, curved: Remedies) -> Flaw | None:
        """Why a solved model is of no use, if it is not."""


class BoundaryWording(Wording):
    shape, states_width = "boundary", True
    dual_line = "alone", "problem", "smo"
    step_lines = (
        ("two_variables", "errors", "smo"),
        ("two_variables", "peak", "smo"),
        ("bias", "cases", "smo"),
    )
    final_b_line = "stopping", "final_b", "smo"
    error_ticks = ".0%"

    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def output(self, y: float, as_measurement: Callable[[float], str]) -> str:
        return signed(y)

    def equation(self, f: Terms, is_one_feature: bool) -> str | None:
        if not any(f):  # f is constant, and there is no boundary
            return None
        # Any multiple of f = 0 is the same boundary, so take the smallest in whole numbers.
        whole = Fraction(
            math.lcm(*(c.denominator for c in f.values())),
            math.gcd(*(c.numerator for c in f.values())),
        )
        return f"{written_out({term: whole * c for term, c in f.items()}, is_one_feature)} = 0"

    def put_operands(self, quantities: Quantities, place: int, pair: Ints) -> None:
        """Its targets are its signs, which every step has."""

    def no_margin_limit(self, widest: float) -> float:
        return widest

    def training_error(self, final: Moment) -> Sentence:
        wrong, m = mistakes(self._problem.y, final.f), len(final.f)
        share = significant(100 * wrong / m, 3)
        return say("closing.error", wrong=f"{wrong:,}", count=f"{m:,}", share=share)

    def by_class(self, moment: Moment) -> list[Sentence]:
        y = self._problem.y
        if self._problem.has_one_bound and RARE <= np.mean(y > 0) <= 1 - RARE:
            return []
        positive, negative = map(self.error, recalls(y, moment.f).tolist())
        return [say("weighted.recall", positive=positive, negative=negative)]

    @staticmethod
    def error(value: float) -> str:
        return f"{significant(100 * value, 3)}%"

    def points_that_fit(self, moment: Moment) -> int:
        return len(moment.f) - mistakes(self._problem.y, moment.f)

    def prediction(self, f: float, shown: str, names: Names, language: str) -> Sentence:
        case, name = ("positive", names.positive) if f > 0 else ("negative", names.negative)
        called = text("predict.name", language, name=name) if names.has_classes and name else ""
        return say(f"predict.{case if f else 'zero'}", f=shown, name=called)

    def held_out_report(self, y: Floats, f: Floats) -> list[Line]:
        headings = [
            say(f"evaluate.column.{name}") for name in ("true", "positive", "negative", "recall")
        ]
        rows = [
            [
                signed(label),
                *(f"{n:,}" for n in row),
                self.error(row[own] / sum(row)) if sum(row) else "—",
            ]
            for own, (label, row) in enumerate(zip((1, -1), confusion(y, f).tolist(), strict=True))
        ]
        if np.ptp(y) == 0:
            return [Table(headings, rows), say("evaluate.no_roc")]
        area = significant(area_under_roc(y, f), 3)
        return [Table(headings, rows), say("evaluate.auc", area=area)]

    def flaw(self, final: Moment, curved: Remedies) -> Flaw | None:
        return common_flaw(final, curved) or self._one_sided(final, curved)

    def _one_sided(self, final: Moment, curved: Remedies) -> Flaw | None:
        f = final.f
        if not (f.min() > 0 or f.max() < 0):
            return None
        is_level = f.max() - f.min() < 10 * final.run.tol
        if isinstance(self._problem.kernel, Linear) and is_level and pulls_cancel(final):
            return say("notice.nearly_flat"), curved
        return say("notice.one_sided"), ("larger_C", *curved)


class CurveWording(Wording):
    shape, states_width = "curve", False
    dual_line = "dual", "dual", "regression"
    # The SMO lesson's parts with points draw two classes.
    step_lines = tuple(("same_smo", line, "regression") for line in ("errors", "update", "update"))
    choice_line = "same_smo", "variables", "regression"
    final_b_line = "inside", "bias", "regression"
    error_ticks = ""

    def __init__(self, problem: Regression) -> None:
        self._problem = problem

    def output(self, y: float, as_measurement: Callable[[float], str]) -> str:
        return as_measurement(y)

    def equation(self, f: Terms, is_one_feature: bool) -> str:
        return f"f(x) = {written_out(f, is_one_feature)}"

    def put_operands(self, quantities: Quantities, place: int, pair: Ints) -> None:
        (value_i, value_j), epsilon = self._problem.y[pair], self._problem.epsilon
        quantities.put(place, value_i=value_i, value_j=value_j)
        quantities.put(min(place, place_for(epsilon, 3)), epsilon=epsilon)

    def no_margin_limit(self, widest: float) -> float:
        """On ‖w‖, from below."""
        return -rounded_up(-2 / widest, 2)

    def training_error(self, final: Moment) -> Sentence:
        sizes = {"rmse": rmse(self._problem.y, final.f), "deviation": float(self._problem.y.std())}
        return say("closing.rmse", **{name: significant(size, 3) for name, size in sizes.items()})

    @staticmethod
    def error(value: float) -> str:
        return significant(value, 3)

    def points_that_fit(self, moment: Moment) -> int:
        return int(np.count_nonzero(moment.shortfalls.reshape(2, -1).max(axis=0) <= moment.run.tol))

    def prediction(self, f: float, shown: str, names: Names, language: str) -> Sentence:
        return say("predict.value", f=shown)

    def held_out_report(self, y: Floats, f: Floats) -> list[Line]:
        return [say("evaluate.level_line", deviation=significant(float(y.std()), 3))]

    def flaw(self, final: Moment, curved: Remedies) -> Flaw | None:
        if not len(final.run.steps):
            return self._nothing_to_fit()
        return common_flaw(final, curved) or self._barely_fitted(final, curved)

    def _nothing_to_fit(self) -> Flaw:
        """α = 0 was optimal from the start."""
        y, height = self._problem.y, 2 * self._problem.epsilon
        spread = float(np.ptp(y))
        if spread == 0:
            return say("notice.one_value" if len(y) == 1 else "notice.constant"), ()
        sizes = {"spread": significant(spread), "height": significant(height)}
        if spread <= height:
            return say("notice.wide_tube", **sizes), ("narrower_tube",)
        return say("notice.within_tolerance", **sizes), ("finer_tolerance",)

    def _barely_fitted(self, final: Moment, curved: Remedies) -> Flaw | None:
        y, f, tol = self._problem.y, final.f, final.run.tol
        spread = float(np.ptp(y))
        if tol > SLIGHT * spread:
            sizes = {"spread": significant(spread), "tol": significant(tol)}
            return say("notice.coarse_tolerance", **sizes), ("finer_tolerance",)
        if np.ptp(f) < SLIGHT * spread and f.std() < SLIGHT * np.median(np.abs(y - f)):
            sizes = {"spread": significant(spread), "rise": significant(float(np.ptp(f)), 2)}
            return say("notice.nearly_level", **sizes), ("larger_C", *curved)
        return None


WORDINGS: dict[str, type[Wording]] = {
    CLASSIFICATION: BoundaryWording,
    REGRESSION: CurveWording,
}


def wording_of(problem: Problem) -> Wording:
    return WORDINGS[task_of(problem).name](problem)
