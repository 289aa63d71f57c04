"""The two ends of a run: the problem before the first step, and the model after the last."""

import math

import numpy as np

from svmviz.blueprint import Blueprint
from svmviz.content import equations
from svmviz.core.jit import Ints
from svmviz.core.optimality import bias_range
from svmviz.core.replay import Moment
from svmviz.core.run import Run
from svmviz.story.formula import term_name
from svmviz.story.lines import Equation, Line, Sentence, Sheet, Table, say
from svmviz.story.numbers import at_place, place_for, signed, significant
from svmviz.story.step import Telling

MOST_TERMS = 4  # a longer sum is given as its total
MOST_ROWS = 50
MOST_LABELS = 6


def opening(run: Run) -> Telling:
    hard = math.isinf(run.problem.C)
    working: list[Line] = [
        say("opening.goal"),
        Equation("dual"),
        say("opening.constraints"),
        Equation("constraints_hard" if hard else "constraints"),
        say("opening.model"),
        Equation("decision"),
    ]
    kernel = f"kernel_{type(run.problem.kernel).__name__.lower()}"
    if f"equation.{kernel}" in equations():
        working.append(Equation(kernel))
    elif built := Blueprint().matching(run.problem.kernel):
        working += [Equation(built.formula), *(Sentence(*entry) for entry in built.legend())]
    return Telling(working, [say("opening.caption")])


def labelled_points(final: Moment) -> Ints:
    """The points to number on the plane: all of a tiny scene, else those that b comes from."""
    m = len(final.alpha)
    chosen = np.arange(m) if m <= MOST_LABELS else np.flatnonzero(final.free)
    return chosen if len(chosen) <= 2 * MOST_LABELS else chosen[:0]


def _bias_place(final: Moment) -> int:
    """Four decimals, or more where f itself varies so little that b would round to nothing."""
    spread = float(np.ptp(final.errors + final.run.problem.targets))
    return -4 if final.is_flat else min(-4, place_for(spread, 3))


def closing(final: Moment, brief: bool) -> Telling:
    """How b, and w for the linear kernel, come from α. `brief` leaves the last word to a notice."""
    run = final.run
    working: list[Line] = _support_table(final)
    if run.status == "no-margin":  # there is no solution to recover
        return Telling(working, [say("closing.no_solution")])
    working += final_bias_lines(final)
    if run.w is None:
        working += [say("closing.no_w"), Equation("decision")]
    elif len(run.support):
        w = run.w.tolist()
        intro = say("closing.w_and_width" if _has_width(final, w) else "closing.w")
        working += [intro, *_weights(final, w)]
    caption = [] if brief else [say("closing.caption")]
    return Telling(working, caption)


def _user_beta(final: Moment) -> list[float]:
    betas: list[float] = (final.beta + (final.run.b - final.centred_b)).tolist()
    return betas


def _support_table(final: Moment) -> list[Line]:
    problem, beta, place = final.run.problem, _user_beta(final), _bias_place(final)
    listed = np.concatenate([np.flatnonzero(final.free), np.flatnonzero(final.at_C)])[:MOST_ROWS]
    if not len(listed):
        return []
    columns = ("point", "x", "y", "alpha", "beta")
    rows = [
        [
            str(t + 1),
            f"({', '.join(at_place(x, min(-2, place_for(x, 4))) for x in problem.X[t])})",
            signed(problem.signs[t]),
            f"{significant(problem.C)} = C"
            if final.at_C[t]
            else _free_alpha(final.alpha[t], problem.C),
            at_place(beta[t], place),
        ]
        for t in listed
    ]
    counts = {"free": final.free.sum(), "bound": final.at_C.sum()}
    some = len(listed) < len(final.run.support)
    kind = "some" if some else "hard" if math.isinf(problem.C) else "all"
    return [
        say(f"closing.support.{kind}", **counts),
        Table([say(f"closing.column.{name}") for name in columns], rows),
    ]


def _free_alpha(alpha: float, C: float) -> str:
    return at_place(alpha, min(place_for(alpha, 4), place_for(C - alpha, 1)))


def final_bias_lines(final: Moment) -> list[Line]:
    run, sheet, place = final.run, Sheet(), _bias_place(final)
    beta = np.array(_user_beta(final))
    free = beta[final.free]
    sheet.put(place, b=run.b, beta_free=free.sum(), n_free=len(free))
    if not len(free):
        floor, ceiling = bias_range(run.problem.signs, run.alpha, beta, run.problem.C)
        sheet.put(place, floor=floor, ceiling=ceiling)
        return [say("closing.b_middle"), sheet.work("final_b_middle")]
    if len(free) > MOST_TERMS:
        return [say("closing.b_mean"), sheet.work("final_b_summed")]
    sheet.put(place, **{term_name("beta", term): value for term, value in enumerate(free)})
    return [say("closing.b_mean"), sheet.work("final_b", len(free))]


def _has_width(final: Moment, w: list[float]) -> bool:
    return any(w) and not final.is_flat and final.run.status == "optimal"


def _weights(final: Moment, w: list[float]) -> list[Line]:
    problem, support, sheet = final.run.problem, final.run.support, Sheet()
    alpha, y, X = final.alpha[support], problem.signs[support], problem.X[support]
    norm = math.hypot(*w)
    # When w = 0, its size is that of the rounding in these terms, and says nothing.
    place = place_for(float(np.abs(alpha * X.T).max()) if final.is_flat else norm, 4)
    if len(w) != 2:  # the worked formulas are for the plane
        vector = say("closing.vector.w", w=f"({', '.join(at_place(part, place) for part in w)})")
        if not _has_width(final, w):
            return [vector]
        return [vector, say("closing.vector.width", width=significant(2 / norm))]
    sheet.put(place, w1=w[0], w2=w[1])

    if len(support) < MOST_TERMS:
        for term in range(len(support)):
            numbers = {"alpha": alpha[term], "y": y[term], "x1": X[term, 0], "x2": X[term, 1]}
            for name, value in numbers.items():
                sheet.put(place_for(value, 4), **{term_name(name, term): value})
        keys = ["w1", "w2"]
    else:
        for side, members in (("positive", y > 0), ("negative", y < 0)):
            pull = alpha[members] @ X[members]
            sheet.put(place, **{f"pull1_{side}": pull[0], f"pull2_{side}": pull[1]})
        keys = ["w1_summed", "w2_summed"]

    if _has_width(final, w):
        sheet.put(place_for(2 / norm, 4), width=2 / norm)
        keys.append("width")
    return sheet.work_through(keys, len(support) if keys[0] == "w1" else 0)
