"""Marks one step that was worked by hand, and names the likely cause of its first wrong value."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from svmviz.core.jit import Floats
from svmviz.exercises.sheets import ASKED
from svmviz.exercises.slips import Values, right, slips
from svmviz.exercises.typed import CLOSE, Typed, is_rounding_of, is_too_rough, typed
from svmviz.explain.step import WorkedStep

MAY_BE_TINY = (
    "L",
    "H",
    "eta",
    "alpha_j_new",
    "alpha_i_new",
)  # so that 0.00 does not stand for them

Kind = Literal["right", "missing", "not_a_number", "coarse", "wrong"]


class Mark(NamedTuple):
    kind: Kind
    name: str | None = None  # of the first value that is not right
    causes: Sequence[str] = ()


class Carried(NamedTuple):
    """What a step starts from."""

    alpha: Floats
    b: float


def start_of(worked_step: WorkedStep) -> Carried:
    run, done = worked_step.run, worked_step.number - 1
    return Carried(run.alpha_at(done), run.b_at(done))


def values_of(worked_step: WorkedStep) -> dict[str, float]:
    """The solver's own."""
    targets = worked_step.run.problem.targets
    return worked_step.quantities.values | {
        "target_i": targets[worked_step.step.i],
        "target_j": targets[worked_step.step.j],
    }


def _stands_for(answer: Typed, value: float, name: str) -> bool:
    is_near = name not in MAY_BE_TINY or not abs(answer.value - value) > 0.2 * abs(value) + CLOSE
    return is_rounding_of(answer, value) and is_near


def _starts(worked_step: WorkedStep, own: Carried | None) -> Iterator[dict[str, float]]:
    """The step's inputs: exact, as the learner last wrote them, and rounded in the usual ways."""
    truth, true = values_of(worked_step), start_of(worked_step)
    yield truth
    problem, step = worked_step.run.problem, worked_step.step
    K = problem.kernel(problem.X[worked_step.points], problem.X)[:, problem.point_of]
    rounded = [Carried(true.alpha.round(d), round(true.b, d)) for d in (2, 3, 4)]
    kept = [each for each in rounded if np.allclose(each.alpha, true.alpha, rtol=0.2, atol=0)]
    for alpha, b in [own, *kept] if own else kept:
        sum_i, sum_j = K @ (alpha * problem.signs)
        state = {
            "alpha_i": alpha[step.i],
            "alpha_j": alpha[step.j],
            "sum_i": sum_i,
            "sum_j": sum_j,
            "b": b,
        }
        yield truth | state
    for d in (2, 3, 4):  # an RBF kernel's values are rounded too
        yield truth | {name: round(truth[name], d) for name in ("K_ii", "K_jj", "K_ij")}


def mark(worked_step: WorkedStep, answers: Mapping[str, str], own: Carried | None = None) -> Mark:
    """A value is right if it is the true one, or follows from the learner's own rounded ones."""
    starts = list(_starts(worked_step, own))
    exact, followed = [dict(start) for start in starts], [dict(start) for start in starts]
    for name in ASKED:
        if not answers.get(name, "").strip():
            return Mark("missing", name)
        if (answer := typed(answers[name])) is None:
            return Mark("not_a_number", name)
        for values in exact[1:]:
            values[name] = right(name, worked_step, values)
        possible = [values[name] for values in exact] + [
            right(name, worked_step, v) for v in followed
        ]
        if not any(_stands_for(answer, value, name) for value in possible):
            return _diagnosis(name, answer, worked_step, [exact[0], *followed])
        for values in followed:
            values[name] = answer.value
    return Mark("right")


def _diagnosis(name: str, answer: Typed, worked_step: WorkedStep, worlds: Sequence[Values]) -> Mark:
    def fits(value: float) -> bool:
        return _stands_for(answer, value, name)

    causes = [
        cause for v in worlds for cause, value in slips(name, worked_step, v).items() if fits(value)
    ]
    if not causes and is_too_rough(answer, worlds[0][name]):
        return Mark("coarse", name)
    return Mark("wrong", name, list(dict.fromkeys(causes)))


def carried_on(worked_step: WorkedStep, answers: Mapping[str, str], own: Carried | None) -> Carried:
    """What a learner whose answers were right takes into the next step."""
    alpha = (own or start_of(worked_step)).alpha.copy()
    found = {name: number.value for name, text in answers.items() if (number := typed(text))}
    alpha[[worked_step.step.i, worked_step.step.j]] = found["alpha_i_new"], found["alpha_j_new"]
    return Carried(alpha, found["b_new"])
