"""What a run came to, and what to try if that is not a plain optimum."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.content import counted
from svmviz.core.kernels import RBF, Linear
from svmviz.core.loop import Ending
from svmviz.core.optimality import margin_bound
from svmviz.core.problem import Regression
from svmviz.core.quality import has_memorised, mistakes, rmse
from svmviz.core.replay import Moment
from svmviz.core.run import Run
from svmviz.errors import InputError
from svmviz.explain.lines import Sentence, say
from svmviz.explain.notation import Notation, notation_of
from svmviz.explain.numbers import objective, rounded_up, significant
from svmviz.model.scene import Scene

SLIGHT = 0.05  # of y's range
_ABOUT_UNITS = {"smaller_C", "larger_C", "smaller_gamma", "narrower_tube", "finer_tolerance"}


class Notice(NamedTuple):
    sentence: Sentence
    remedies: tuple[str, ...] = ()  # each is offered as a button


def status_line(final: Moment, language: str) -> Sentence:
    run = final.run
    return say(
        "status.paused" if run.ending == Ending.PAUSED else f"status.{run.status}",
        notation_of(run.problem),
        support=counted("support", len(run.support), language),
        steps=counted("steps", len(run.steps), language),
        dual=objective(run.dual),
    )


def closing_heading(run: Run, language: str) -> Sentence:
    if run.ending == Ending.PAUSED:
        return say("heading.paused", steps=counted("steps", len(run.steps), language))
    key = "closing" if run.status in ("optimal", "stationary") else "unsolved"
    return say(f"heading.{key}", steps=counted("steps", len(run.steps), language))


def notice_for(final: Moment, scene: Scene | None = None) -> Notice | None:
    """Where the scene's settings do not suit its units, mending that is the first remedy."""
    notice = _notice_for(final)
    if notice and scene and set(notice.remedies) & _ABOUT_UNITS and scene.could_suit_better:
        return notice._replace(remedies=("suit_the_data", *notice.remedies))
    return notice


def _notice_for(final: Moment) -> Notice | None:
    run, problem, notation = final.run, final.run.problem, notation_of(final.run.problem)
    gap = {"gap": significant(run.gap, 3), "tol": significant(run.tol)}
    curved = () if isinstance(problem.kernel, RBF) else ("use_rbf",)
    smaller_C = ("soft_margin",) if math.isinf(problem.C) else ("smaller_C",)
    default_rule = () if run.rule == "second-order" else ("default_rule",)

    if run.status == "no-margin" and not problem.kernel.is_psd:
        return Notice(say("notice.unbounded", notation), ("soft_margin", "use_rbf"))
    if run.ending == Ending.UNBOUNDED:
        return Notice(say("notice.same_point", notation), ("soft_margin",))
    if run.ending == Ending.HULLS_MEET:
        widest = rounded_up(margin_bound(problem.linear_part(run.alpha), run.dual), 2)
        if widest == 0:
            return Notice(say("notice.hulls_touch", notation), ("soft_margin", *curved))
        limit = (
            -rounded_up(-2 / widest, 2) if notation.is_regression else widest
        )  # on ‖w‖, from below
        return Notice(
            say("notice.no_margin", notation, limit=significant(limit)), ("soft_margin", *curved)
        )
    if run.ending == Ending.OUT_OF_STEPS:
        sentence = say("notice.step_limit", notation, steps=f"{len(run.steps):,}", **gap)
        return Notice(sentence, (*smaller_C, *default_rule))
    if run.ending == Ending.PAUSED:
        return Notice(say("notice.paused", **gap))
    if run.ending == Ending.RULE_GAVE_UP:
        return Notice(say("notice.gave_up", **gap), default_rule)
    if run.ending == Ending.TOO_SMALL_TO_MOVE:
        return Notice(say("notice.rounding", tol=gap["tol"]), (*curved, *smaller_C))
    if isinstance(problem, Regression) and not len(run.steps):
        return _nothing_to_fit(problem)
    flaw = _flaw(final, curved)
    if run.status == "stationary" and not flaw:
        return Notice(say("notice.not_psd"), ("use_rbf",))
    return flaw


def _flaw(final: Moment, curved: tuple[str, ...]) -> Notice | None:
    """A run can be solved and its model still be of no use."""
    run, problem, f = final.run, final.run.problem, final.f
    notation = notation_of(problem)
    if final.is_flat and _pulls_cancel(final):
        return Notice(say("notice.flat", notation), curved)
    if final.is_flat:
        return Notice(say("notice.too_weak"), ("larger_C",))
    if has_memorised(final):
        remedy = "smaller_gamma" if isinstance(problem.kernel, RBF) else "use_rbf"
        return Notice(say("notice.memorised", notation), (remedy,))
    if isinstance(problem, Regression):
        spread = float(np.ptp(problem.y))
        if run.tol > SLIGHT * spread:
            sizes = {"spread": significant(spread), "tol": significant(run.tol)}
            return Notice(say("notice.coarse_tolerance", **sizes), ("finer_tolerance",))
        if np.ptp(f) < SLIGHT * spread and f.std() < SLIGHT * np.median(np.abs(problem.y - f)):
            sizes = {"spread": significant(spread), "rise": significant(float(np.ptp(f)), 2)}
            return Notice(say("notice.nearly_level", **sizes), ("larger_C", *curved))
    elif f.min() > 0 or f.max() < 0:
        if (
            isinstance(problem.kernel, Linear)
            and f.max() - f.min() < 10 * run.tol
            and _pulls_cancel(final)
        ):
            return Notice(say("notice.nearly_flat"), curved)
        return Notice(say("notice.one_sided"), ("larger_C", *curved))
    return None


def _pulls_cancel(final: Moment) -> bool:
    """Otherwise f is constant because C, for these units, lets no point pull hard enough."""
    problem = final.run.problem
    strongest = float(np.abs(final.coefficients).max()) * problem.feature_width() ** 2
    return strongest == 0 or strongest > 100 * float(np.ptp(final.f))


def training_error(final: Moment) -> Sentence:
    problem = final.run.problem
    if isinstance(problem, Regression):
        sizes = {"rmse": rmse(final), "deviation": float(problem.y.std())}
        return say("closing.rmse", **{name: significant(size, 3) for name, size in sizes.items()})
    wrong, m = mistakes(final), len(final.f)
    share = significant(100 * wrong / m, 3)
    return say("closing.error", wrong=f"{wrong:,}", count=f"{m:,}", share=share)


def _nothing_to_fit(problem: Regression) -> Notice:
    """α = 0 was optimal from the start."""
    spread = float(np.ptp(problem.y))
    if spread == 0:
        return Notice(say("notice.one_value" if len(problem.y) == 1 else "notice.constant"))
    sizes = {"spread": significant(spread), "height": significant(2 * problem.epsilon)}
    if spread <= 2 * problem.epsilon:
        return Notice(say("notice.wide_tube", **sizes), ("narrower_tube",))
    return Notice(say("notice.within_tolerance", **sizes), ("finer_tolerance",))


def notice_of(error: InputError, notation: Notation) -> Notice:
    """For a scene that has no run."""
    match error.key:
        case "error.no_points":
            return Notice(say("notice.no_points", notation), ("example",))
        case "error.one_class":
            return Notice(say("notice.one_class"), ("other_class",))
    return Notice(Sentence(error.key, error.values()), ("use_rbf",))
