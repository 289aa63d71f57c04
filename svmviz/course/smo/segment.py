"""The segment that a pair can move along: its ends, and what to do when W has no peak on it."""

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.pair_update import Move, PairUpdate, update_pair
from svmviz.course import drawing, samples
from svmviz.course.board import Board
from svmviz.course.controls import Handle
from svmviz.course.smo.derivation import dual_at
from svmviz.explain.lines import Quantities
from svmviz.explain.step import WorkedStep
from svmviz.figures.box import SQUARE
from svmviz.figures.theme import translucent

C = 1.0
Y_J = {"opposite": -1.0, "same": 1.0}  # with yᵢ = +1


def aimed_at(peak: float, alpha_i: float, alpha_j: float, y_j: float) -> PairUpdate:
    """The solver's update, given η = 1 and the errors that put the peak where the learner wants."""
    return update_pair(alpha_i, alpha_j, 1, y_j, y_j * (peak - alpha_j), 0, 1, 0, 0, 0, C, 1e-12)


def box(board: Board) -> None:
    theme, labels = board.theme, board.choice("labels", list(Y_J))
    peak = board.slider("unclipped", -0.3, 1.3, 0.1, step=0.01)
    old = np.clip(board.place("pair", [0.6, 0.3]), 0, C).round(2)
    alpha_j, alpha_i = old.tolist()
    steps = {case: aimed_at(peak, alpha_i, alpha_j, y_j) for case, y_j in Y_J.items()}
    step, sheets = steps[labels], {case: Quantities() for case in Y_J}
    for case, each in steps.items():
        sheets[case].put(
            -4, alpha_i=alpha_i, alpha_j=alpha_j, C=C, L=each.L, H=each.H, y_i=1, y_j=Y_J[case],
            alpha_j_unclipped=peak, alpha_j_new=each.alpha_j_new, alpha_i_new=each.alpha_i_new,
        )  # fmt: skip
        board.insert(case, sheets[case].work(f"L_{case}"), sheets[case].work(f"H_{case}"))
    board.insert("clip", sheets[labels].work("clip"))
    board.insert("follow", sheets[labels].work("follow"))
    # Where αᵢ reaches 0 or C, each inequality becomes an equality.
    board.identity(
        "smo.opposite", alpha_j - alpha_i, steps["opposite"].alpha_j_new, C + alpha_j - alpha_i
    )
    board.identity("smo.same", alpha_i + alpha_j - C, steps["same"].alpha_j_new, alpha_i + alpha_j)

    def along(case: str, *alpha_js: float) -> Floats:
        return np.array([[each, alpha_i + Y_J[case] * (alpha_j - each)] for each in alpha_js])

    other = next(case for case in Y_J if case != labels)
    square, ends = C * SQUARE, along(labels, step.L, step.H)
    traces = [
        drawing.region(square, theme.muted, 0.08),
        drawing.curve(square, theme.muted, 2),
        drawing.curve(along(labels, -1, 2), theme.muted, 1.5, "3px,4px"),
        drawing.segments(
            [np.array([end, [end[0], -0.1]]) for end in ends], theme.j, 1.5, "3px,4px"
        ),
        drawing.curve(ends, theme.j, 5, name=board.text(labels)),
        drawing.curve(
            along(other, steps[other].L, steps[other].H),
            translucent(theme.muted, 0.4),
            4,
            name=board.text(other),
        ),
        drawing.dots(
            along(labels, peak), theme.alert, 16, "diamond-open", board.common("plot.unclipped")
        ),
        drawing.dots(
            [step.alpha_j_new, step.alpha_i_new], theme.ink, 12, name=board.common("plot.new")
        ),
        drawing.note(theme, [step.L + 0.01, -0.1], "<i>L</i>", theme.j, "bottom left"),
        drawing.note(theme, [step.H - 0.01, -0.1], "<i>H</i>", theme.j, "bottom right"),
    ]
    axis = {
        "range": [-0.35, 1.35],
        "tickvals": [0, 0.5, 1],
        "ticktext": ["0", "0.5", "C = 1"],
        "showgrid": False,
    }
    figure = drawing.chart(
        theme, traces, "<i>α<sub>j</sub></i>", "<i>α<sub>i</sub></i>",
        xaxis=axis, yaxis=axis | {"scaleanchor": "x"},
    )  # fmt: skip
    board.figure(figure, board.say("caption.box"), handles=[Handle("pair", old)])

    if step.H - step.L < 1e-9:
        board.readout(board.say("stuck"))
    elif abs(step.alpha_j_new - peak) < 1e-9:
        board.readout(board.say("inside", new=float(step.alpha_j_new)))
    else:
        end = "L" if step.move == Move.CLIPPED_AT_L else "H"
        board.readout(board.say("clipped", end=end, new=float(step.alpha_j_new)))


def no_peak(board: Board) -> None:
    theme, kernel = board.theme, board.choice("kernel", ["linear", "sigmoid"])
    apart = board.slider("apart", 0, 3, 0.0, step=0.05)
    points = samples.two_classes([(1, 0)], [(1 + apart, 0)])
    run = board.solve(points, kernel=kernel, C=C)
    story = WorkedStep(run, 1)
    step = story.step

    alphas = np.linspace(step.L, step.H, 41)
    gains = np.array([dual_at(run.problem, np.array([each, each])) for each in alphas])
    traces = [
        drawing.curve(np.column_stack([alphas, gains]), theme.ink, 3),
        drawing.dots([0, 0], theme.ink, 13, "circle-open", board.common("plot.old")),
        drawing.dots([step.alpha_j_new, story.gain], theme.j, 13, name=board.common("plot.new")),
    ]
    ends = {"tickvals": [0, 0.5, 1], "ticktext": ["L = 0", "0.5", "H = 1"], "range": [-0.06, 1.08]}
    figure = drawing.chart(
        theme, traces, "<i>α<sub>j</sub></i>", "Δ<i>W</i>", xaxis=ends, yaxis={"range": [-0.4, 2.4]}
    )
    board.figure(figure, board.say("caption.ends"))
    shape = "hill" if step.eta > 0 else "line" if step.eta == 0 else "valley"
    board.readout(board.say(shape, eta=step.eta, new=step.alpha_j_new))

    board.identity("smo.distance", step.eta, apart**2 if kernel == "linear" else None)
    board.insert("eta", story.sheet.work("eta"))
    compare = board.condition if story.has_peak else board.identity
    compare("smo.ends", max(story.gain_at(step.L), story.gain_at(step.H)), gains[1:-1].max())
    twins = board.solve(samples.two_classes([(1, 0)], [(1, 0)]), C=C)
    board.condition("smo.skipped", dual_at(twins.problem, twins.alpha_at(0)), twins.dual)
