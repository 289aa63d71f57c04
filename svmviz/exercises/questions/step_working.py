"""The worked solution of a step: the Lab's own, with the sums written out."""

from collections.abc import Sequence

from svmviz.core.exact import ExactState, ExactStep
from svmviz.exercises import hints
from svmviz.exercises.questions.exactly import (
    products,
    shown,
)
from svmviz.exercises.sheets import ASKED
from svmviz.explain.lines import Line, Sentence, say
from svmviz.explain.step import PHASES, WorkedStep


def of_quantity(quantity: str, step: ExactStep, worked_step: WorkedStep) -> list[Line]:
    if quantity == "alpha_j_new" and step.update.L == step.update.H:
        return [say("question.step.no_room", alpha=shown(step.after.alpha[step.j]))]
    lines = hints.working(quantity, worked_step)
    if quantity in ("E_i", "E_j"):
        return [*_sum(step, quantity[-1]), *lines]
    if quantity == "b_new":
        return [*lines, *worked_step.explanations()[PHASES.index("bias")].caption]
    return lines


def whole(step: ExactStep, worked_step: WorkedStep) -> list[Line]:
    lines = [*_sum(step, "i"), *_sum(step, "j")]
    _, errors, bounds, peak, clip, bias, _ = worked_step.explanations()
    has_room = step.update.L < step.update.H
    for phase in (errors, bounds, peak, clip, bias) if has_room else (errors, bounds):
        lines += [*phase.caption, *phase.working]
    if not has_room:  # the Lab's words would tell of a clip
        for quantity in ASKED[ASKED.index("eta") :]:
            lines += of_quantity(quantity, step, worked_step)
    return lines


def of_w(state: ExactState, axis: int) -> Sentence:
    terms = _terms(state, [x[axis] for x in state.X])
    return say(f"question.step.w_{axis + 1}", terms=terms, value=shown(state.w[axis]))


def _terms(state: ExactState, values: Sequence[int]) -> str:
    """Σ αy times these, written out for the support vectors."""
    support = [t for t, alpha in enumerate(state.alpha) if alpha]
    net = [state.alpha[t] * state.signs[t] for t in support]
    return products(net, [values[t] for t in support]) or "0"


def _sum(step: ExactStep, role: str) -> list[Line]:
    state, t = step.before, step.i if role == "i" else step.j
    value = shown(state.signs[t] - state.beta(t))
    return [say(f"question.step.sum_{role}", terms=_terms(state, state.K[t]), value=value)] * any(
        state.alpha
    )
