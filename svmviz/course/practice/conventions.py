"""The same model in the names of the libraries, and the same step in the signs of other books."""

from typing import NamedTuple

import numpy as np

from svmviz.core.jit import Floats, Ints
from svmviz.core.pair_update import gain_in_W
from svmviz.core.record import Step
from svmviz.core.run import Run
from svmviz.course import drawing
from svmviz.course.board import Board, Unsuitable
from svmviz.course.controls import Handle
from svmviz.explain.lines import Source, Table
from svmviz.explain.numbers import signed, significant

GAMMA = 0.5
MOST_ROWS, MOST_STEPS = 8, 20


class Exported(NamedTuple):
    """A model under scikit-learn's names, less their trailing underscores."""

    support: Ints
    dual_coef: Floats
    intercept: float

    @property
    def rho(self) -> float:
        """LIBSVM's, if its first label is +1."""
        return -self.intercept


def exported(run: Run) -> Exported:
    y = run.problem.signs
    support = run.support[np.argsort(y[run.support], kind="stable")]
    return Exported(support, (run.alpha * y)[support], run.b)


def scikit_learn_code(kernel: str, C: float) -> str:
    gamma = f", gamma={GAMMA}" if kernel == "rbf" else ""
    return f'from sklearn.svm import SVC\nmodel = SVC(kernel="{kernel}", C={C:g}{gamma}).fit(X, y)'


def libraries(board: Board) -> None:
    X, y, view = board.X, board.y, board.view
    kernel, C = board.choice("kernel", ["linear", "rbf"]), board.slider("C", 0.1, 100, 1, log=True)
    run = board.solve(kernel=kernel, C=C, gamma=GAMMA)
    model = exported(run)
    x = board.place_in_view("x", [view.x - 0.6 * view.half_width, view.y + 0.5 * view.half_height])
    f = run.decision_function([x]).item()

    board.plane(
        run=run, hide=("slack",), numbers=len(y) <= 20, handles=[Handle("x", x, "x", "j")],
        caption=board.say("caption.libraries"),
    )  # fmt: skip
    board.readout(board.say("exported", b=model.intercept, rho=model.rho, f=f))

    board.insert("code", Source(scikit_learn_code(kernel, C)))
    rows = [
        [str(t + 1), signed(y[t]), significant(run.alpha[t]), str(t), significant(coefficient)]
        for t, coefficient in zip(model.support[:MOST_ROWS], model.dual_coef, strict=False)
    ]
    names = ("point", "y", "alpha", "index", "dual_coef")
    table, count = Table([board.say(f"heading.{name}") for name in names], rows), len(model.support)
    more = [board.say("first_rows", shown=MOST_ROWS, count=count)] if count > MOST_ROWS else []
    board.insert("table", table, *more)
    row = int(np.argmin(run.alpha[model.support] == C))  # a free one's α is less of a coincidence
    t = int(model.support[row])
    board.words(point=t + 1)
    board.identity("practice.dual_coef", model.dual_coef[row], run.alpha[t], y[t])
    board.identity("practice.recover", run.alpha[t], abs(model.dual_coef[row]))
    total = model.dual_coef @ run.problem.kernel(x, X[model.support])[0]
    board.identity("practice.decision", f, total, model.intercept)
    board.identity("practice.rho", f, total, model.rho)
    if run.w is None:
        board.insert("weights", board.say("no_weights"))
    else:
        board.insert("weights", board.say("weights", w1=run.w[0], w2=run.w[1]))


def signs(board: Board) -> None:
    X, y, theme = board.X, board.y, board.theme
    book = board.choice("book", ["platt", "cs229", "li_hang"])
    run = board.solve(must_finish=False, tol=1e-3, max_steps=MOST_STEPS)
    if not run.steps:
        raise Unsuitable("unsolved")
    k = round(board.slider("step", 1, len(run.steps), min(2, len(run.steps)), step=1))
    step, problem = run.steps[k - 1], run.problem
    if not step.eta > 0:
        raise Unsuitable("practice_no_peak")
    i, j, alpha, before = step.i, step.j, run.alpha_at(k), run.alpha_at(k - 1)
    b_before, W_before = run.b_at(k - 1), run.steps[k - 2].dual if k > 1 else 0.0
    (K_ii, K_ij), (_, K_jj) = problem.kernel(X[[i, j]], X[[i, j]])
    w, slope, their_eta = problem.w(alpha), y[j] * (step.E_i - step.E_j), 2 * K_ij - K_ii - K_jj

    traces = [drawing.dots(X[[t]], c, 28, "circle-open") for t, c in ((i, theme.i), (j, theme.j))]
    if book == "platt" and w.any():
        traces.append(drawing.curve(drawing.level_line(w, -step.b, 0, board.view), theme.alert, 3))
    board.plane(
        *traces, run=run, step=k, hide=("slack", "free", "bound"), numbers=len(y) <= 20,
        caption=board.say("caption.signs", step=k, i=i + 1, j=j + 1),
    )  # fmt: skip
    _draw_parabola(board, book, step, slope, W_before)
    peak = W_before + gain_in_W(slope, step.eta, slope / step.eta)
    ours, theirs = {
        "platt": (step.b, -step.b),
        "cs229": (step.eta, their_eta),
        "li_hang": (peak, -peak),
    }[book]
    board.readout(board.say(book, ours=float(ours), theirs=float(theirs)))

    f_i = problem.f_minus_b(alpha)[i] + run.steps.records["b"][k - 1]
    board.identity("practice.platt", f_i, w @ X[i], -step.b)
    change = y * (alpha - before)
    board.identity(
        "practice.platt_update", -step.b_i, -b_before, step.E_i, change[i] * K_ii, change[j] * K_ij
    )
    board.identity("practice.cs229_eta", their_eta, 2 * K_ij, K_ii, K_jj, -step.eta)
    if their_eta < 0:  # far from the origin, rounding can swallow it
        board.identity(
            "practice.cs229_update", step.alpha_j_unclipped, step.alpha_j_old, slope / their_eta
        )
    board.identity("practice.minimise", w @ w / 2, alpha.sum(), -step.dual)
    mixed = W_before + gain_in_W(slope, step.eta, slope / -step.eta)
    board.condition("practice.mixed", mixed, W_before)


def _draw_parabola(board: Board, book: str, step: Step, slope: float, W_before: float) -> None:
    theme, move = board.theme, slope / step.eta

    def at(shares: Floats | float, sign: int = 1) -> Floats:
        """Points of the curve, after these shares of the move to the peak."""
        deltas = np.atleast_1d(shares) * move
        heights = [W_before + gain_in_W(slope, step.eta, delta) for delta in deltas]
        return np.column_stack([step.alpha_j_old + deltas, sign * np.array(heights)])

    along = np.linspace(-1.2 if book == "cs229" else -0.4, 2.4, 40)
    traces = [
        drawing.curve(at(along), theme.ink, name="<i>W</i>"),
        drawing.dots(at(0.0), theme.ink),
        drawing.arrow(at(0.0)[0], at(1.0)[0], theme.j),
    ]
    if book == "cs229":
        traces.append(drawing.arrow(at(0.0)[0], at(-1.0)[0], theme.alert))
        traces[2].update(name=board.text("right_move"), showlegend=True)
        traces[3].update(name=board.text("wrong_move"), showlegend=True)
    elif book == "li_hang":
        traces.append(drawing.curve(at(along, -1), theme.muted, 2, "dash", "−<i>W</i>"))
        traces.append(drawing.arrow(at(0.0, -1)[0], at(1.0, -1)[0], theme.j))
    figure = drawing.chart(theme, traces, "<i>α<sub>j</sub></i>", "")
    board.figure(figure, board.say("caption.parabola"), weight=0.75)
