"""Lesson 1: of the many lines that separate the classes, which is best?"""

import numpy as np

from svmviz.core.jit import Floats
from svmviz.course import drawing, samples
from svmviz.course.board import Board
from svmviz.course.controls import Handle
from svmviz.course.geometry import foot
from svmviz.course.learner_line import LearnerLine
from svmviz.course.lesson import Lesson, on_your_points
from svmviz.model.scene import Scene
from svmviz.model.settings import Settings

PERCEPTRONS, MOST_CORRECTIONS = 4, 300


def functional_margin(X: Floats, y: Floats, w: Floats, b: float) -> float:
    """ρ = min y(w·x + b)"""
    return float((y * (X @ w + b)).min())


def geometric_margin(X: Floats, y: Floats, w: Floats, b: float) -> float:
    return functional_margin(X, y, w, b) / float(np.linalg.norm(w))


def perceptron(X: Floats, y: Floats, seed: int) -> tuple[Floats, float] | None:
    """Nudge the line towards a random mistake until there is none. None if that takes too long."""
    rng, centre = np.random.default_rng(seed), X.mean(axis=0)
    spread = float(X.std(axis=0).max())
    Z = np.column_stack([(X - centre) / spread, np.ones(len(X))])
    weights = rng.normal(size=3)
    for _ in range(MOST_CORRECTIONS):
        mistakes = np.flatnonzero(y * (Z @ weights) <= 0)
        if not len(mistakes):
            w = weights[:2] / spread
            return w, float(weights[2] - w @ centre)
        t = rng.choice(mistakes)
        weights += 0.3 * y[t] * Z[t]
    return None


def many_lines(board: Board) -> None:
    X, y, theme, best = board.X, board.y, board.theme, board.solve(C=np.inf)
    with_perceptrons, with_best = board.toggle("perceptrons"), board.toggle("widest")
    own = LearnerLine(board, best, snap=board.button("snap"))
    room = geometric_margin(X, y, own.w, own.b)
    widest = geometric_margin(X, y, best.problem.w(best.alpha), best.b)

    traces = []
    if room > 0:
        traces.append(
            drawing.region(drawing.band(own.w, own.b, room * own.norm, board.view), theme.i)
        )
        board.readout(
            board.say("width", width=2 * room, widest=2 * widest, share=f"{room / widest:.1%}")
        )
    else:
        traces.append(drawing.dots(X[own.scores <= 0], theme.alert, 24, "circle-open"))
        board.readout(board.say("mistakes", count=int((own.scores <= 0).sum())))
    lines = [line for seed in range(PERCEPTRONS) if (line := perceptron(X, y, seed))]
    if with_perceptrons:
        pairs = [drawing.level_line(w, b, 0, board.view) for w, b in lines]
        traces.append(drawing.segments(pairs, theme.muted, 1.5))
    board.plane(
        *traces, own.trace(board), run=best if with_best else None, hide=("band", "free"),
        handles=own.handles, caption=board.say("caption.many_lines"), numbers=len(y) <= 20,
    )  # fmt: skip

    x = X[own.closest]
    board.words(closest=own.closest + 1)
    board.identity("margin.line", own.w @ x + own.b, own.w, x, own.b)
    board.condition("margin.correct", own.scores[own.closest], 0)
    widths = sorted(2 * geometric_margin(X, y, w, b) for w, b in lines)
    found = board.say("perceptrons", narrowest=widths[0], widest=widths[-1]) if lines else None
    board.insert("perceptrons", found or board.say("no_perceptrons"))
    board.identity("margin.best", 2 * room, 2 * widest)


def distance(board: Board) -> None:
    theme, view, own = board.theme, board.view, LearnerLine(board, board.solve(C=np.inf))
    unit = own.w / own.norm
    start = 0.7 * own.q + 0.3 * own.p + 0.5 * min(view.half_width, view.half_height) * unit
    x = board.place_in_view("x", start)
    x0 = foot(x, own.p, own.q)
    length, t = float(np.linalg.norm(x - x0)), float((x - x0) @ unit)
    value, base = float(own.w @ x + own.b), 0.75 * own.p + 0.25 * own.q
    tip = base + unit * view.size / 9

    board.plane(
        own.trace(board),
        drawing.arrow(base, tip, theme.ink),
        drawing.note(theme, tip, "<i>w</i>", theme.ink),
        drawing.curve([x, x0], theme.j, 3),
        drawing.dots([x0], theme.j),
        drawing.note(theme, x0, "<i>x</i><sub>0</sub>", theme.j, "bottom left"),
        handles=[*own.handles, Handle("x", x, "x", "j")],
        caption=board.say("caption.distance"),
    )
    board.readout(board.say("measured", length=length, formula=abs(value) / own.norm))
    board.identity("margin.perpendicular", own.w, own.q - own.p, 0)
    board.identity("margin.walk", x, x0, t * unit)
    board.identity("margin.substitute", value, own.w @ x0 + own.b, t * own.norm)
    board.identity("margin.distance", length, abs(t), abs(value) / own.norm)


def scale(board: Board) -> None:
    X, y, theme, own = board.X, board.y, board.theme, LearnerLine(board, board.solve(C=np.inf))
    rho = functional_margin(X, y, own.w, own.b)
    # The slider's range always takes in the k that puts the closest point at 1.
    canonical = 1 / rho if rho > 0 else 1.0
    if board.button("canonical"):
        board.set("k", canonical)
    k = board.slider("k", min(0.1, canonical), max(4.0, canonical), 1.0, log=True)
    w, b = k * own.w, k * own.b
    functional, geometric = functional_margin(X, y, w, b), geometric_margin(X, y, w, b)

    board.plane(
        *drawing.linear_model(theme, w, b, board.view)[:-1], own.trace(board),
        handles=own.handles, caption=board.say("caption.scale"),
    )  # fmt: skip
    ks = np.array([0.01, 1.05 * max(4.0, canonical)])
    traces = []
    for margin, name, colour in (
        (functional_margin, "functional", theme.alert),
        (geometric_margin, "geometric", theme.j),
    ):
        values = [margin(X, y, each * own.w, each * own.b) for each in ks]
        traces.append(drawing.curve(np.column_stack([ks, values]), colour, name=board.text(name)))
        traces.append(drawing.dots([k, margin(X, y, w, b)], colour))
    board.figure(
        drawing.chart(theme, traces, "<i>k</i>", ""), board.say("caption.margins"), weight=0.7
    )
    board.readout(
        board.say("margins" if rho > 0 else "negative", functional=functional, geometric=geometric)
    )

    board.identity("margin.functional", rho, own.scores.min())
    board.identity("margin.geometric", min(_signed_distances(X, y, own)), rho / own.norm)
    board.identity("margin.scaled_functional", functional, k, rho)
    board.identity("margin.scaled_geometric", geometric, rho / own.norm)
    board.condition("margin.canonical", functional, 1)


def _signed_distances(X: Floats, y: Floats, own: LearnerLine) -> list[float]:
    """Measured to the foot of each perpendicular, and negative on the wrong side."""
    lengths = [float(np.linalg.norm(x - foot(x, own.p, own.q))) for x in X]
    return [
        length if score > 0 else -length for length, score in zip(lengths, own.scores, strict=True)
    ]


def primal(board: Board) -> None:
    X, y, theme, best = board.X, board.y, board.theme, board.solve(C=np.inf)
    w, b, view = best.problem.w(best.alpha), best.b, board.view
    own, norm = LearnerLine(board, best, snap=board.button("snap")), float(np.linalg.norm(w))
    upper, lower = (drawing.level_line(w, b, level, view) for level in (1, -1))
    along = (upper[1] - upper[0]) / (6 * view.size)
    top = upper.mean(axis=0) + 0.3 * along * min(view.half_width, view.half_height)
    bottom = foot(top, lower[0], lower[1])

    board.plane(
        own.trace(board),
        drawing.arrow(bottom, top, theme.j),
        drawing.arrow(top, bottom, theme.j),
        drawing.note(theme, top, "2 / ‖<i>w</i>‖", theme.j),
        run=best, hide=("free",), handles=own.handles, caption=board.say("caption.primal"),
    )  # fmt: skip
    across = float(np.linalg.norm(top - bottom))
    board.identity(
        "margin.edges", functional_margin(X[y > 0], y[y > 0], w, b), 1, (X[y < 0] @ w + b).max(), -1
    )
    board.identity("margin.width", across, 1 / norm, 1 / norm, 2 / norm)
    board.identity("margin.objective", w @ w / 2, 2 / across**2)
    board.identity("margin.primal", None, w @ w / 2, None, functional_margin(X, y, w, b), 1)

    rho = functional_margin(X, y, own.w, own.b)
    if rho > 0:
        yours = own.w / rho
        board.identity("margin.yours", yours @ yours / 2, w @ w / 2)
        board.readout(board.say("costs", yours=float(yours @ yours / 2), best=float(w @ w / 2)))
    else:
        board.readout(board.say("infeasible"))


def check(board: Board) -> None:
    board.plane(run=board.solve(C=np.inf), numbers=len(board.y) <= 20)


LESSON = Lesson(
    "margin",
    [
        on_your_points(part, samples.SEPARABLE)
        for part in (many_lines, distance, scale, primal, check)
    ],
    lab_scene=Scene(samples.SEPARABLE, Settings("linear", C=np.inf)),
)
