"""What SVMs are good and bad at, with an experiment for each claim."""

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats
from svmviz.course import drawing, samples
from svmviz.course.board import Board
from svmviz.course.practice.conventions import exported
from svmviz.course.practice.held_out import NOISE, error, log_axis, per_cent
from svmviz.course.result_cache import cached
from svmviz.model.settings import Settings
from svmviz.model.solving import solve_points

DRAWS, HELD_OUT_SIZE = 5, 400  # training sets to average over, and held-out points
SIZES = [5, 10, 20, 40, 80, 160, 320]
FEW = 40
FEATURES = [2, 5, 10, 20, 50, 100, 200]
SIGNAL = 0.2  # each feature's mean is this far from 0, towards its class; its sd is 1
FLIPPED = 6
C_VALUES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
SHAPES, KERNELS = ["overlapping", "circles", "moons", "spirals"], ["linear", "poly", "rbf"]


def mean_error(shape: str, m: int, noise: float, kernel: str) -> float:
    test_set, errors = samples.generated(shape, HELD_OUT_SIZE, noise, seed=DRAWS), []
    for seed in range(DRAWS):
        points = samples.generated(shape, m, noise, seed)
        run = solve_points(points.X, points.y, Settings(kernel, gamma=1.0, degree=2, coef0=1))
        errors.append(error(run, test_set.X, test_set.y))
    return float(np.mean(errors))


@cached
def learning_curve() -> dict[int, float]:
    return {m: mean_error("moons", m, NOISE, "rbf") for m in SIZES}


@cached
def kernel_errors() -> dict[str, dict[str, float]]:
    return {
        kernel: {shape: mean_error(shape, FEW, 0.2, kernel) for shape in SHAPES}
        for kernel in KERNELS
    }


@cached
def _wide_points(m: int, seed: int) -> tuple[Floats, Floats]:
    y = np.resize([1.0, -1.0], m)
    return np.random.default_rng(seed).normal(size=(m, FEATURES[-1])) + SIGNAL * y[:, None], y


@cached
def wide_errors(features: int, C: float, flipped: int) -> tuple[float, float]:
    """Training and held-out error of the linear kernel, with that many training labels wrong."""
    (Z, truth), errors = _wide_points(HELD_OUT_SIZE, DRAWS), []
    for seed in range(DRAWS):
        X, y = _wide_points(FEW, seed)
        X, y = X[:, :features], np.where(np.arange(FEW) < flipped, -y, y)
        run = solve_points(X, y, Settings("linear", C))
        errors.append([error(run, X, y), error(run, Z[:, :features], truth)])
    training, held_out = np.mean(errors, axis=0).tolist()
    return training, held_out


def strengths(board: Board) -> None:
    experiment = board.choice("experiment", ["yours", "few", "wide", "kernels"])
    run = board.solve(kernel="rbf", gamma=0.5, C=5.0)
    other = board.solve(kernel="rbf", gamma=0.5, C=5.0, rule="max-violating", tol=1e-6)
    x, model = board.X[:1], exported(run)
    alone = model.dual_coef @ run.problem.kernel(x, board.X[model.support])[0] + model.intercept
    board.identity("practice.alone", run.decision_function(x).item(), alone)
    board.identity("practice.convex", run.dual, other.dual)

    curve, most, linear = learning_curve(), FEATURES[-1], kernel_errors()["linear"]
    training, held_out = wide_errors(most, C_VALUES[-1], FLIPPED)
    findings = {
        "few": board.say(
            "learning", few=FEW, few_error=per_cent(curve[FEW]),
            many=SIZES[-1], many_error=per_cent(curve[SIZES[-1]]),
        ),
        "wide": board.say("wide", m=FEW, features=most, error=f"{wide_errors(most, 1, 0)[1]:.1f}%"),
        "careless": board.say(
            "careless", large=C_VALUES[-1], training=per_cent(training),
            held_out=per_cent(held_out),
            small=C_VALUES[0], better=per_cent(wide_errors(most, C_VALUES[0], FLIPPED)[1]),
        ),
        "kernels": board.say(
            "no_winner", clouds=per_cent(linear["overlapping"]), circles=per_cent(linear["circles"])
        ),
    }  # fmt: skip
    for name, finding in findings.items():
        board.insert(name, finding)

    if experiment == "yours":
        board.plane(run=run, hide=("slack",), caption=board.say("caption.kept"))
        board.readout(board.say("kept", support=len(run.support), m=len(board.y)))
    else:
        {"few": _draw_few, "wide": _draw_wide, "kernels": _draw_kernels}[experiment](board)
        board.readout(findings[experiment])


def _errors(board: Board, x_title: str, along: list[float], **errors: list[float]) -> go.Figure:
    colours = {"held_out": board.theme.alert, "training": board.theme.muted}
    traces = [
        drawing.curve(np.column_stack([along, values]), colours[name], 3, name=board.text(name))
        for name, values in errors.items()
    ]
    return drawing.chart(
        board.theme, traces, x_title, board.text("error"),
        xaxis=log_axis(along), yaxis={"rangemode": "tozero"},
    )  # fmt: skip


def _draw_few(board: Board) -> None:
    errors = list(learning_curve().values())
    figure = _errors(board, board.text("training_points"), [*SIZES], held_out=errors)
    board.figure(figure, board.say("caption.learning", draws=DRAWS))


def _draw_wide(board: Board) -> None:
    errors = [wide_errors(features, 1, 0)[1] for features in FEATURES]
    figure = _errors(board, board.text("features"), [*FEATURES], held_out=errors)
    board.figure(figure, board.say("caption.wide", m=FEW))
    training, held_out = np.array(
        [wide_errors(FEATURES[-1], C, FLIPPED) for C in C_VALUES]
    ).T.tolist()
    figure = _errors(board, "<i>C</i>", C_VALUES, held_out=held_out, training=training)
    board.figure(figure, board.say("caption.careless", features=FEATURES[-1], flipped=FLIPPED))


def _draw_kernels(board: Board) -> None:
    theme, shapes = board.theme, [board.text(f"shape.{shape}") for shape in SHAPES]
    bars = [
        go.Bar(
            x=shapes, y=list(errors.values()), name=board.text(f"option.{kernel}"), showlegend=True,
            marker={"color": colour}, texttemplate="%{y:.1f}", textposition="outside",
        )
        for (kernel, errors), colour in zip(
            kernel_errors().items(), (theme.muted, theme.i, theme.j), strict=True
        )
    ]  # fmt: skip
    figure = drawing.chart(theme, bars, "", board.text("error"), xaxis={"showgrid": False})
    board.figure(figure, board.say("caption.kernels", m=FEW, draws=DRAWS))
