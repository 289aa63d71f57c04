"""The Lagrangian, the dual, its kernel form, and which points it keeps."""

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.replay import Replay
from svmviz.course import drawing
from svmviz.course.board import Board
from svmviz.course.regression.fit import (
    Fit,
    across,
    curved,
    ringed,
    straight,
    tube_width,
    usual_gamma,
)
from svmviz.model.scene import Points


def lagrangian_terms(fit: Fit, r: Floats, xi: Floats) -> tuple[float, float, float, float]:
    """P, and the three sums that the Lagrangian takes from it, with μ = C − α."""
    mu, mu_star = fit.C - fit.alpha, fit.C - fit.alpha_star
    return (
        fit.half_norm + fit.C * float((xi + fit.xi_star).sum()),
        float(fit.alpha @ (fit.epsilon + xi - r)),
        float(fit.alpha_star @ (fit.epsilon + fit.xi_star + r)),
        float(mu @ xi + mu_star @ fit.xi_star),
    )


def lagrangian(fit: Fit, r: Floats, xi: Floats) -> float:
    primal, *sums = lagrangian_terms(fit, r, xi)
    return primal - sum(sums)


def dual(board: Board) -> None:
    run = straight(board, tube_width(board)).run
    steps = len(run.steps)
    k = int(board.slider("step", 0, steps, min(2, steps), 1)) if steps else 0
    fit = Fit(Replay(run).at(k))
    t = int(fit.alpha.argmax())
    board.plane(run=run, step=k, caption=board.say("caption.dual", step=k, steps=f"{steps:,}"))
    board.words(point=t + 1)
    board.readout(board.say("bracket", dual=fit.moment.dual, primal=fit.moment.primal))

    here = lagrangian(fit, fit.r, fit.xi)
    board.identity("regression.lagrangian", fit.moment.dual, *lagrangian_terms(fit, fit.r, fit.xi))
    slope = float(run.problem.w(fit.moment.alpha)[0])
    board.identity("regression.by_w", slope, fit.net @ fit.x)
    # The Lagrangian is linear in b and in each ξ, so a change of 1 gives its slope exactly.
    board.identity("regression.by_b", lagrangian(fit, fit.r - 1, fit.xi) - here, -fit.net.sum(), 0)
    more = lagrangian(fit, fit.r, fit.xi + np.eye(1, len(fit.x), t)[0]) - here
    board.identity("regression.by_xi", more, fit.C, fit.alpha[t], fit.C - fit.alpha[t], 0)
    cost = fit.epsilon * (fit.alpha + fit.alpha_star).sum()
    board.identity("svr.dual", fit.moment.dual, fit.y @ fit.net, cost, fit.half_norm)
    for key in ("svr.constraints", "svr.constraints_hard"):
        board.identity(key, None, fit.net.sum(), 0)


def kernel_form(board: Board) -> None:
    epsilon, usual, theme = tube_width(board), usual_gamma(board), board.theme
    gamma = board.slider("gamma", usual / 10, usual * 10, usual, log=True)
    run = board.solve(kernel="rbf", gamma=gamma, epsilon=epsilon)
    fit, x = Fit(board.final(run)), across(board)
    t = board.point("point", int(np.abs(fit.net).argmax()))
    board.plane(ringed(board, t), run=run)

    bumps = fit.net[:, None] * run.problem.kernel(run.problem.X, x[:, None])
    traces = [
        drawing.segments([np.column_stack([x, bump]) for bump in bumps[sign * fit.net > 0]], colour)
        for sign, colour in ((1, theme.positive), (-1, theme.negative))
    ]
    traces.append(drawing.curve(np.column_stack([x, bumps[t]]), theme.i, 3.5))
    chart = drawing.chart(theme, traces, "<i>x</i>", "", xaxis={"range": [x[0], x[-1]]})
    board.figure(chart, board.say("caption.bumps"))
    board.words(point=t + 1)
    board.readout(board.say("kept", support=len(run.support), m=len(fit.x)))
    f = run.decision_function(fit.x[[t]])[0]
    board.identity("svr.decision", f, fit.net @ fit.K[t], run.b)
    board.identity(
        "regression.norm", run.problem.norm_squared(run.alpha, run.beta), 2 * fit.half_norm
    )


def inside(board: Board) -> None:
    fit = curved(board, tube_width(board, lowest_stop=1))
    run, m = fit.run, len(fit.x)
    t = board.point("point", int(np.abs(fit.r).argmin()))
    traces = [ringed(board, t)]
    # With no support vector, any one point has the same dual, 0.
    kept = Points(board.points.rows[run.support if len(run.support) else [0]])
    refit = curved(board, fit.epsilon, kept)
    if board.toggle("refit") and len(run.support):
        x = across(board)
        curve = np.column_stack([x, refit.run.decision_function(x)])
        traces.append(drawing.curve(curve, board.theme.j, 7, "dot"))
    board.plane(*traces, run=run, numbers=m <= 20)
    board.readout(board.say("kept", support=len(run.support), m=m))

    room, room_star = fit.epsilon + fit.xi - fit.r, fit.epsilon + fit.xi_star + fit.r
    board.identity("regression.slackness", fit.alpha[t], room[t], 0)
    board.identity("regression.slackness_star", fit.alpha_star[t], room_star[t], 0)
    board.identity("regression.at_C", fit.C - fit.alpha[t], fit.xi[t], 0)
    board.identity("regression.not_both", fit.alpha[t], fit.alpha_star[t], 0)
    board.identity("regression.dropped", run.dual, refit.run.dual)
    free = np.flatnonzero(fit.moment.free_points)
    if not len(free):
        board.insert("free", board.say("none_free"))
        return
    u = int(t if t in free else free[0])
    board.insert("free", board.say("from_free", point=u + 1))
    edge = np.sign(fit.net[u]) * fit.epsilon
    board.identity("regression.bias", run.b, fit.y[u], edge, fit.net @ fit.K[u])
