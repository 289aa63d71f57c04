"""The soft dual, its gap to the primal, and the three cases at the optimum."""

import math

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.core.replay import Moment, Replay
from svmviz.course import drawing
from svmviz.course.board import Board
from svmviz.course.controls import Handle
from svmviz.course.soft_margin.solution import (
    NEGLIGIBLE,
    TOL,
    SoftModel,
    chosen_C,
    is_numbered,
    optimum,
    ring,
)
from svmviz.figures.objective import ObjectiveDrawing
from svmviz.figures.theme import translucent
from svmviz.figures.timescale import TimeScale

SLACK_RANGE = (-2.0, 3.0)
MOST_SLIDER_STEPS = 200


def lagrangian_terms(best: SoftModel, xi: Floats, mu: Floats) -> Floats:
    """The four terms of the Lagrangian, before their signs."""
    w, alpha = best.w, best.alpha
    return np.array([w @ w / 2, best.C * xi.sum(), alpha @ (best.scores - 1 + xi), mu @ xi])


def lagrangian(best: SoftModel, xi: Floats, mu: Floats) -> float:
    return float(lagrangian_terms(best, xi, mu) @ [1, 1, -1, -1])


def collected_terms(best: SoftModel, xi: Floats, mu: Floats) -> Floats:
    """The five terms of the Lagrangian sorted by w, b and ξ, before their signs."""
    problem, w, alpha = best.moment.run.problem, best.w, best.alpha
    pulls = alpha * problem.signs
    slope = best.C - alpha - mu
    return np.array(
        [w @ w / 2, w @ (pulls @ problem.X), best.b * pulls.sum(), alpha.sum(), slope @ xi]
    )


def gap_terms(now: SoftModel) -> tuple[Floats, Floats]:
    """Each point's two products of a multiplier and its constraint. They add up to P − W."""
    return now.alpha * (now.scores - 1 + now.slack), now.mu * now.slack


def dual(board: Board) -> None:
    X, y, theme, best = board.X, board.y, board.theme, optimum(board, chosen_C(board))
    C, alpha, w, run = best.C, best.alpha, best.w, best.moment.run
    t = board.point("point", int((alpha * best.mu).argmax()))  # both multipliers show, if any do
    if board.button("level"):
        board.set("mu", None)
    mu, xi, is_t = best.mu, best.slack, np.arange(len(y)) == t
    mu[t] = board.slider("mu", 0.0, 2 * C, float(mu[t]))
    xi[t] = np.clip(board.place("xi", [1, 0])[0], *SLACK_RANGE)
    value, slope = lagrangian(best, xi, mu), float(C - alpha[t] - mu[t])

    board.plane(
        ring(board, X[t]), run=run, hide=("free", "bound"), numbers=is_numbered(board),
        caption=board.say("caption.dual", point=t + 1),
    )  # fmt: skip
    line = [[end, lagrangian(best, np.where(is_t, end, xi), mu)] for end in SLACK_RANGE]
    figure = drawing.chart(
        theme, [drawing.curve(line, theme.i, 3)], "<i>ξ<sub>t</sub></i>", "",
        xaxis={"range": SLACK_RANGE}, yaxis={"range": [run.dual - 3 * C, run.dual + 3 * C]},
    )  # fmt: skip
    handle = Handle("xi", [xi[t], value], "ξ", "i")
    board.figure(figure, board.say("caption.tilt"), [handle], weight=0.65)
    is_level = abs(slope) < 1e-7 * C
    board.readout(board.say("is_level" if is_level else "is_tilted", value=value, slope=slope))

    board.words(point=t + 1)
    collected, pulls = collected_terms(best, xi, mu), alpha * y
    board.identity(
        "soft_margin.lagrangian", collected @ [1, -1, -1, 1, 1], *lagrangian_terms(best, xi, mu)
    )
    board.identity("soft_margin.collected", value, *collected)
    # w is read off f as its rise along each axis, so that the tick compares two things.
    f = run.decision_function(X[0] + np.array([[0, 0], [1, 0], [0, 1]]))
    board.identity("lagrangian.w", f[1:] - f[0], pulls @ X)
    board.identity("lagrangian.balance", pulls.sum(), 0)
    board.condition("soft_margin.level", C, alpha[t], mu[t])
    lowest = lagrangian(best, xi, best.mu)
    board.identity("soft_margin.substituted", lowest, w @ w / 2, w @ w, alpha.sum())
    Z = X - run.problem.centre  # far from the origin the double sum would lose its digits
    board.identity("soft_margin.dual", run.dual, alpha.sum(), pulls @ (Z @ Z.T) @ pulls / 2, lowest)
    board.condition("soft_margin.box", 0, alpha[t], C - mu[t], C)
    board.identity("constraints", None, pulls.sum(), 0)


def gap(board: Board) -> None:
    is_hard = board.toggle("hard")
    C = math.inf if is_hard else chosen_C(board)
    run = board.solve(C=C, tol=TOL)
    steps, final = len(run.steps), board.final(run)
    stride = math.ceil(steps / MOST_SLIDER_STEPS)
    step = round(board.slider("step", 0, steps, min(2, steps), step=stride))
    moment = final if step == steps else Replay(run).at(step)

    caption = board.say("caption.gap", step=step)
    board.plane(
        run=run, step=None if step == steps else step, hide=("free", "bound"), caption=caption
    )
    board.figure(
        _objectives(board, moment, final, step), board.say("caption.objectives"), weight=0.8
    )
    P, W = moment.primal, moment.dual
    key = "bracket" if math.isfinite(P) else "no_bracket"
    board.readout(board.say(key, step=step, steps=steps, dual=W, primal=P))

    now = SoftModel(moment)
    norm, rho = float(now.w @ now.w), float(now.scores.min())
    board.identity("soft_margin.norm", norm, now.alpha @ now.scores)
    board.identity("soft_margin.meet", final.primal, final.dual)
    if not is_hard:
        board.identity("soft_margin.difference", P, W, norm, C * now.slack.sum(), now.alpha.sum())
        board.identity("soft_margin.gap", P - W, *(terms.sum() for terms in gap_terms(now)), 0)
    elif math.isfinite(P) and rho > NEGLIGIBLE:
        board.identity("soft_margin.hard_primal", P, norm / (2 * rho**2), W)


def _objectives(board: Board, now: Moment, final: Moment, step: int) -> go.Figure:
    """The Lab's own curves of P and W."""
    theme, scale = board.theme, TimeScale(len(now.run.steps))
    drawn = ObjectiveDrawing(now.run, scale, final)
    curves, layout, x = drawn.curves(), drawn.layout(), float(scale.position(step))
    traces = []
    for key, name, colour, value in (
        ("primal", "<i>P</i>", theme.alert, now.primal),
        ("dual", "<i>W</i>", theme.ink, now.dual),
    ):
        path = curves[f"objective.{key}"]
        traces.append(drawing.curve(np.column_stack([path["x"], path["y"]]), colour, name=name))
        traces[-1].update(mode="lines+markers", marker_size=4)  # P can be finite for a single step
        traces.append(drawing.dots([x, value if math.isfinite(value) else np.nan], colour))
    layout["xaxis"]["range"] = [-0.03, 1.03]
    return drawing.chart(theme, traces, board.text("step"), "", **layout)


def cases(board: Board) -> None:
    X, y, theme, best = board.X, board.y, board.theme, optimum(board, chosen_C(board))
    alpha, z, xi, w, b, moment = best.alpha, best.scores, best.slack, best.w, best.b, best.moment
    t = board.point("support", int(moment.free.argmax()), among=moment.run.support.tolist())
    guess = float(y[t] - w @ X[t])

    traces = [_highlight(board, X[t])]
    if best.has_line:
        traces.append(drawing.curve(drawing.level_line(w, guess, 0, board.view), theme.i, 4, "dot"))
    caption = board.say("caption.cases", point=t + 1)
    board.plane(*traces, run=moment.run, numbers=is_numbered(board), caption=caption)
    board.figure(_alpha_against_score(board, best, t), board.say("caption.staircase"), weight=0.65)
    members = {"zero": alpha == 0, "free": moment.free, "bound": moment.at_C}
    verdict = "bias_wrong" if xi[t] > NEGLIGIBLE else "bias_right"
    if not moment.free.any():
        verdict = "bias_range"
    board.readout(
        board.say("counts", **{name: int(flags.sum()) for name, flags in members.items()}),
        board.say(verdict, point=t + 1, guess=guess, b=b),
    )

    board.words(point=t + 1)
    board.identity(
        "soft_margin.products", alpha[t], z[t] - 1 + xi[t], 0, None, best.mu[t], xi[t], 0
    )
    for name, flags in members.items():
        if not flags.any():
            board.insert(name, board.say("no_case"))
            continue
        u = t if flags[t] else int(flags.argmax())
        board.insert(name, board.say("case", count=int(flags.sum()), point=u + 1))
        premise = {"zero": [alpha[u], 0], "free": [alpha[u]], "bound": [alpha[u], best.C]}[name]
        board.identity(f"soft_margin.case_{name}", *premise, None, z[u], 1)
    if moment.free.any():
        u = t if moment.free[t] else int(moment.free.argmax())
        board.identity("soft_margin.bias", b, y[u], w @ X[u])
        board.insert("bias", board.say("from_free", point=u + 1))
    else:
        board.insert("bias", board.say("none_free"))
    board.identity("soft_margin.wrong_bias", guess, b, y[t] * xi[t])


def _highlight(board: Board, at: Floats) -> go.Scatter:
    """Marks the chosen point where a ring would mean a free support vector."""
    return drawing.dots([at], translucent(board.theme.i, 0.3), 36)


def _alpha_against_score(board: Board, best: SoftModel, t: int) -> go.Figure:
    theme, C, z = board.theme, best.C, best.scores
    left, right = min(-1.0, float(z.min())) - 0.3, max(3.0, float(z.max())) + 0.3
    marks = np.column_stack([z, best.alpha])
    traces = [
        drawing.curve(np.array([[left, C], [1, C], [1, 0], [right, 0]]), theme.muted),
        _highlight(board, marks[t]),
        *drawing.by_class(theme, marks, board.y, 11),
    ]
    return drawing.chart(
        theme, traces, "<i>y f</i>(<i>x</i>)", "<i>α</i>", xaxis={"range": [left, right]},
        yaxis={"range": [-0.2 * C, 1.2 * C], "tickvals": [0, C], "ticktext": ["0", "<i>C</i>"]},
    )  # fmt: skip
