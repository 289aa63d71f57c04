"""What the units of a feature do to the boundary and to SMO."""

from dataclasses import dataclass

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.kernels import RBF, Linear
from svmviz.core.run import Run
from svmviz.course import drawing
from svmviz.course.board import Board, Unsuitable
from svmviz.course.practice.held_out import HELD_OUT, error, log_axis, per_cent
from svmviz.course.result_cache import cached
from svmviz.figures.contours import Grid
from svmviz.model.scene import Points
from svmviz.model.settings import Settings
from svmviz.model.solving import named_gamma, solve_points

STRETCHES = [1, 2, 5, 10, 20]
C, MOST_STEPS = 1.0, 100_000


@dataclass(frozen=True)
class Units:
    """Multiplies the first feature by k, then shifts and divides each feature."""

    k: float
    mean: Floats | float = 0.0
    sd: Floats | float = 1.0

    def __call__(self, X: Floats) -> Floats:
        return (X * [self.k, 1] - self.mean) / self.sd

    def standardised_on(self, X: Floats) -> "Units":
        raw = Units(self.k)(X)
        # A constant feature has an sd of 0, or of mere rounding.
        return Units(self.k, raw.mean(axis=0), np.where(np.ptp(raw, axis=0), raw.std(axis=0), 1))


@dataclass(frozen=True)
class Trial:
    units: Units
    run: Run

    @property
    def error(self) -> float:
        return error(self.run, self.units(HELD_OUT.X), HELD_OUT.y)

    @property
    def steps(self) -> int:
        return len(self.run.steps)


@cached
def _solved(points: Points, kernel: str) -> Run:
    settings = Settings(kernel, C, named_gamma("scale", points.X), max_steps=MOST_STEPS)
    return solve_points(points.X, points.y, settings)


def finished_trial(points: Points, kernel: str, units: Units) -> Trial | None:
    run = _solved(Points(np.column_stack([units(points.X), points.y])), kernel)
    return Trial(units, run) if run.status == "optimal" else None


def trials_by_stretch(points: Points, kernel: str) -> tuple[dict[int, Trial], dict[int, Trial]]:
    """Raw and standardised trials for each k, up to the first that does not finish."""
    raw = {}
    for k in STRETCHES:
        if (trial := finished_trial(points, kernel, Units(k))) is None:
            break
        raw[k] = trial
    # k cancels, so one run serves for all.
    standard = finished_trial(points, kernel, Units(1).standardised_on(points.X))
    return raw, dict.fromkeys(STRETCHES, standard) if standard else {}


def scaling(board: Board) -> None:
    X, theme, kernel = board.X, board.theme, board.choice("kernel", ["rbf", "linear"])
    k = int(board.choice("stretch", [str(each) for each in STRETCHES]))
    sweeps = trials_by_stretch(board.points, kernel)
    if any(k not in sweep for sweep in sweeps):
        raise Unsuitable("unsolved")
    raw, standard = (sweep[k] for sweep in sweeps)

    grid, boundaries = Grid(RBF() if kernel == "rbf" else Linear(), board.view), []
    for trial, colour, width in ((standard, theme.j, 5), (raw, theme.alert, 2.5)):
        f = trial.run.decision_function(trial.units(grid.mesh.points))
        curves = grid.level(f, 0) if np.ptp(f) > 1e-9 else np.empty((0, 2))
        boundaries.append(drawing.curve(curves, colour, width))
    board.plane(*boundaries, caption=board.say("caption.scaling"))
    for measure, caption, yaxis in (
        ("error", "errors", {"rangemode": "tozero"}),
        (
            "steps",
            "steps",
            {"type": "log", "dtick": 1} if kernel == "linear" else {"rangemode": "tozero"},
        ),
    ):
        traces = []
        for sweep, colour, width in ((sweeps[1], theme.j, 5), (sweeps[0], theme.alert, 2)):
            path = [[each, getattr(trial, measure)] for each, trial in sweep.items()]
            traces += [
                drawing.curve(path, colour, width),
                drawing.dots(path[STRETCHES.index(k)], colour, 7 + width),
            ]
        figure = drawing.chart(
            theme, traces, "<i>k</i>", "", xaxis=log_axis(STRETCHES), yaxis=yaxis
        )
        board.figure(figure, board.say(f"caption.{caption}"), weight=0.6)
    board.readout(
        board.say(
            "scaled", raw_error=per_cent(raw.error), raw_steps=f"{raw.steps:,}",
            standard_error=per_cent(standard.error), standard_steps=f"{standard.steps:,}",
        )
    )  # fmt: skip

    Z, apart = raw.units(X), X[0] - X[-1]
    between = np.linalg.norm(Z[0] - Z[-1]) ** 2
    board.identity("practice.distance", between, k**2 * apart[0] ** 2, apart[1] ** 2)
    spread = Z.var(axis=0)  # half the mean squared difference over all pairs
    board.insert("share", board.say("share", share=f"{spread[0] / (spread.sum() or 1):.2%}"))
    etas = [float(np.median(trial.run.steps.column("eta"))) for trial in (raw, standard)]
    board.insert("eta", board.say("typical_eta", raw=etas[0], standard=etas[1]))
    board.identity(
        "practice.standardise", Units(k).standardised_on(X)(X)[0, 0], standard.units(X)[0, 0]
    )
