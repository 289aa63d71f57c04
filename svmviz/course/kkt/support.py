"""The support vectors are the whole model: the rest can go, and they give w and b."""

import numpy as np

from svmviz.course import drawing
from svmviz.course.board import Board
from svmviz.course.hard_margin import rooms, weighted_sum
from svmviz.course.kkt.solution import MOST_ROWS, HardOptimum, table, w_from_hulls
from svmviz.course.model_figures import highlight
from svmviz.figures import theme as styles
from svmviz.model.scene import Points


def delete(board: Board) -> None:
    points, y, theme, whole = board.points, board.y, board.theme, HardOptimum(board)
    kept = whole.alpha > 0 if board.toggle("others") else np.ones(len(y), dtype=bool)
    without_one = board.toggle("one")
    t = board.point("which", int(whole.support[0]), whole.support.tolist())
    is_last = without_one and (kept & (y == y[t])).sum() == 1
    if without_one and not is_last:
        kept[t] = False
    rest = HardOptimum(board, Points(points.rows[kept]))

    before = drawing.level_line(whole.w, whole.b, 0, board.view)
    board.plane(
        drawing.curve(before, styles.translucent(theme.j, 0.35), 11),
        drawing.dots(board.X[~kept], theme.alert, 20, "x-thin-open"),
        run=rest.run, caption=board.say("caption.delete"), numbers=len(y) <= 20,
    )  # fmt: skip
    board.readout(board.say("model", count=kept.sum(), w1=rest.w[0], w2=rest.w[1], b=rest.b))
    if is_last:
        board.readout(board.say("only_one", point=t + 1))
    elif not kept.all():
        is_same = np.allclose(rooms(points, rest.w, rest.b), whole.g, atol=1e-6)
        board.readout(board.say("unmoved" if is_same else "moved"))

    support = whole.support
    board.words(support=len(support), count=len(y))
    from_support = weighted_sum(Points(points.rows[support]), whole.alpha[support])
    board.identity("kkt.sparse", weighted_sum(points, whole.alpha), from_support)
    state = board.identity if kept[support].all() else board.condition
    state("kkt.same", rest.w, whole.w, rest.b, whole.b)
    board.identity("kkt.wider", rest.width, whole.width)


def recover(board: Board) -> None:
    points, X, y, theme, best = board.points, board.X, board.y, board.theme, HardOptimum(board)
    alpha, u = best.alpha, board.point("source", int(best.support[0]))
    sums = (alpha * y) @ (X @ X.T)  # Σₜ αₜyₜ xₜ·xᵤ for each u
    biases = y - sums

    line = drawing.level_line(best.w, biases[u], 0, board.view)
    board.plane(
        drawing.curve(line, styles.translucent(theme.i, 0.45), 9),
        highlight(theme, X[u]),
        run=best.run, caption=board.say("caption.recover", point=u + 1), numbers=len(y) <= 20,
    )  # fmt: skip
    outcome = "right_bias" if best.g[u] == 0 else "wrong_bias"
    board.readout(board.say(outcome, point=u + 1, value=biases[u], b=best.b))

    board.words(point=u + 1)
    board.identity("lagrangian.w", w_from_hulls(points), weighted_sum(points, alpha))
    board.identity("kkt.some", float(np.linalg.norm(best.w)), 0)
    board.identity("kkt.both", alpha[y > 0].sum(), alpha[y < 0].sum())
    state = board.identity if alpha[u] > 0 else board.condition
    state("kkt.on_edge", y[u] * (best.w @ X[u] + best.b), 1)
    state("kkt.bias", best.b, y[u], sums[u])
    board.identity("decision", best.run.decision_function(X[[u]])[0], sums[u], best.b)
    listed = best.support[:MOST_ROWS]
    board.insert("table", table(board, listed, "source", label=y, sum=sums, bias=biases))
