"""Steps of SMO in fractions from any feasible α, which the Lab's working can then explain."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from svmviz.core.exact import ExactState, ExactStep
from svmviz.core.kernels import Precomputed
from svmviz.core.loop import Ending
from svmviz.core.problem import classification
from svmviz.core.record import RECORD, Step, Steps
from svmviz.core.run import Run
from svmviz.exercises.questions.exactly import require
from svmviz.explain.step import WorkedStep

Rows = Sequence[Sequence[int]]


def at_zero(signs: Sequence[int], rows: Rows, C: Fraction, is_kernel: bool = False) -> ExactState:
    """`rows` are points, for the linear kernel, or else the kernel's own values."""
    K = rows if is_kernel else np.inner(rows, rows).tolist()
    count = len(signs)
    return ExactState(rows, signs, signs, K, [C] * count, (Fraction(0),) * count, Fraction(0))


def steps_from(state: ExactState, pairs: Rows) -> list[ExactStep]:
    steps = []
    for i, j in pairs:
        require(i != j and min(i, j) >= 0 and max(i, j) < len(state.signs))
        steps.append(state.step(i, j))
        state = steps[-1].after
    return steps


def worked_steps(steps: Sequence[ExactStep]) -> list[WorkedStep]:
    """The records are filled from the fractions, since the solver cannot start from a given b."""
    records = np.zeros(len(steps), RECORD)
    for record, step in zip(records, steps, strict=True):
        values = {**step._asdict(), **step.update._asdict()}
        values |= {
            "alpha_i_old": step.before.alpha[step.i],
            "alpha_j_old": step.before.alpha[step.j],
        }
        for name in values.keys() & Step._fields:
            record[name] = float(values[name])
    state = steps[-1].after
    K, y, alpha = (np.array(each, float) for each in (state.K, state.signs, state.alpha))
    problem = classification(Precomputed.points(K), y, Precomputed(), float(state.bounds[0]))
    beta = np.array([state.beta(t) for t in range(len(y))], float)
    run = Run(
        problem, "given", 0.0, Steps(records, problem), Ending.PAUSED, len(steps), alpha, beta,
        np.array([float(state.b)]), math.nan, problem.dual(alpha, beta), problem.gap(alpha, beta),
    )  # fmt: skip
    return [WorkedStep(run, number, step) for number, step in enumerate(steps, 1)]
