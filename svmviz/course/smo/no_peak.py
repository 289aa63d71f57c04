"""What to do when W has no peak along the pair's segment."""

import math

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.kernels import Linear
from svmviz.course import drawing, samples
from svmviz.course.asked_step import nearest_step
from svmviz.course.board import Board
from svmviz.course.smo.derivation import dual_at
from svmviz.course.smo.situation import step_note
from svmviz.explain.numbers import significant
from svmviz.explain.step import PHASES, WorkedStep
from svmviz.figures.box import axis_name

C = 1.0
SAMPLES = 41


def no_peak(board: Board) -> None:
    if board.asked and board.choice("source", ["asked", "example"]) == "asked":
        worked = WorkedStep(board.asked.run, nearest_step(board.asked))
        between = _show_asked(board, worked)
    else:
        worked, between = _show_example(board)
    step, problem = worked.step, worked.run.problem
    shape = "hill" if step.eta > 0 else "line" if step.eta == 0 else "valley"
    eta, new = step.eta, step.alpha_j_new
    if board.asked:  # the lessons write a tiny float as 0, and the Lab's can really be tiny
        board.readout(board.say(shape, eta=significant(eta), new=significant(new)))
    else:
        board.readout(board.say(shape, eta=eta, new=new))

    x_i, x_j = problem.X[worked.points]
    is_linear = isinstance(problem.kernel, Linear)
    board.identity("smo.distance", eta, np.sum((x_i - x_j) ** 2) if is_linear else None)
    compare = board.condition if worked.has_peak else board.identity
    compare("smo.ends", max(worked.gain_at(step.L), worked.gain_at(step.H)), between)
    twins = board.solve(samples.two_classes([(1, 0)], [(1, 0)]), C=C)
    board.condition("smo.skipped", dual_at(twins.problem, twins.alpha_at(0)), twins.dual)


def _show_example(board: Board) -> tuple[WorkedStep, float]:
    """Its step, and the highest ΔW between the ends."""
    kernel = board.choice("kernel", ["linear", "sigmoid"])
    apart = board.slider("apart", 0, 3, 0.0, step=0.05)
    run = board.solve(samples.two_classes([(1, 0)], [(1 + apart, 0)]), kernel=kernel, C=C)
    worked = WorkedStep(run, 1)
    alphas = np.linspace(worked.step.L, worked.step.H, SAMPLES)
    gains = np.array([dual_at(run.problem, np.array([each, each])) for each in alphas])
    ends = {"tickvals": [0, 0.5, 1], "ticktext": ["L = 0", "0.5", "H = 1"], "range": [-0.06, 1.08]}
    figure = _chart(board, worked, alphas, gains, xaxis=ends, yaxis={"range": [-0.4, 2.4]})
    board.figure(figure, board.say("caption.ends"))
    board.insert("pair", *board.run_note, board.say("two_points"))
    board.insert("eta", worked.quantities.work("eta"))
    return worked, float(gains[1:-1].max())


def _show_asked(board: Board, worked: WorkedStep) -> float:
    """Returns the highest ΔW between the ends."""
    step, problem = worked.step, worked.run.problem
    is_open = math.isinf(step.H)
    last = (2 * max(step.alpha_j_old, step.alpha_j_new) or 1.0) if is_open else step.H
    alphas = np.linspace(step.L, last, SAMPLES)
    if step.L < step.alpha_j_new < last:  # a narrow hill could fit between two samples
        alphas = np.sort([*alphas, step.alpha_j_new])
    # From the changes in the pair's two weights, which owes nothing to η.
    changes = np.outer(alphas - step.alpha_j_old, [-worked.y_j, worked.y_j])
    K = np.array([problem.row(point)[worked.points] for point in worked.points])
    gains = -changes @ [step.E_i, step.E_j] - ((changes @ K) * changes).sum(axis=1) / 2

    labels = [
        f"L = {worked.quantities['L']}",
        "→ H = ∞" if is_open else f"H = {worked.quantities['H']}",
    ]
    room = 0.12 * (last - step.L) or 1
    ends = {"tickvals": [step.L, last], "ticktext": labels, "range": [step.L - room, last + room]}
    board.figure(_chart(board, worked, alphas, gains, xaxis=ends), board.say("caption.ends"))
    board.insert("pair", *step_note(board, worked))
    board.insert("eta", *worked.explanations()[PHASES.index("peak")].working)
    return float(gains[1:-1].max())


def _chart(
    board: Board, worked: WorkedStep, alphas: Floats, gains: Floats, **axes: object
) -> go.Figure:
    theme, step = board.theme, worked.step
    traces = [
        drawing.curve(np.column_stack([alphas, gains]), theme.ink, 3),
        drawing.dots([step.alpha_j_old, 0], theme.ink, 13, "circle-open", board.common("plot.old")),
        drawing.dots([step.alpha_j_new, worked.gain], theme.j, 13, name=board.common("plot.new")),
    ]
    return drawing.chart(theme, traces, axis_name(worked, "j"), "Δ<i>W</i>", **axes)
