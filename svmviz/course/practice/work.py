"""How the work of training grows with m, in counts: a clock would measure the computer."""

from typing import NamedTuple

import numpy as np

from svmviz.core.run import Run
from svmviz.course import drawing, samples
from svmviz.course.board import Board
from svmviz.course.practice.held_out import log_axis
from svmviz.course.result_cache import cached
from svmviz.explain.lines import Table
from svmviz.model.scene import Scene
from svmviz.model.settings import Settings

SIZES = [25, 50, 100, 200, 400, 800, 1600]  # the solver's store holds every row of these
GAMMA, SHOWN = 0.5, 200


class Work(NamedTuple):
    m: int
    steps: int
    support: int
    rows: int  # the points that were ever in a pair

    @property
    def read(self) -> int:
        return 2 * self.m * self.steps

    @property
    def computed(self) -> int:
        """Leaving aside the diagonal, which is worked out once at the start."""
        return self.m * self.rows


def work_of(run: Run) -> Work:
    rows = np.union1d(run.steps.column("i"), run.steps.column("j"))
    return Work(len(run.alpha), len(run.steps), len(run.support), len(rows))


@cached
def work_by_size(noise: float, C: float) -> list[Work]:
    settings = Settings("rbf", C, GAMMA)
    return [work_of(Scene(samples.generated("moons", m, noise), settings).solve()) for m in SIZES]


def growth(works: list[Work]) -> float:
    """The power of m that best fits the values read."""
    sizes, read = np.log([[work.m, work.read] for work in works]).T
    return float(np.polyfit(sizes, read, 1)[0])


def cost(board: Board) -> None:
    noise = board.slider("noise", 0.05, 0.6, 0.2, step=0.05)
    works, theme = work_by_size(noise, board.slider("C", 0.1, 100.0, 1.0, log=True)), board.theme
    first, last = works[0], works[-1]

    def curves(**colours: str) -> list[object]:
        return [
            drawing.curve(
                [[w.m, getattr(w, name)] for w in works], colour, 3, name=board.text(name)
            )
            for name, colour in colours.items()
        ]

    guides: list[object] = []
    for power, name in ((1, "like_m"), (2, "like_m_squared")):
        end: list[float] = [last.m, first.read * (last.m / first.m) ** power]
        guides.append(
            drawing.curve(np.array([[first.m, first.read], end]), theme.muted, 1.5, "dot")
        )
        guides.append(drawing.note(theme, end, board.text(name), theme.muted, "middle right"))
    figure = drawing.chart(
        theme, guides + curves(read=theme.alert, computed=theme.j), "<i>m</i>", "",
        xaxis=log_axis(SIZES) | {"range": np.log10([22, 3200])},
        yaxis={"type": "log", "dtick": 1, "range": [2, 8.3]},
    )  # fmt: skip
    board.figure(figure, board.say("caption.values"))
    figure = drawing.chart(
        theme, curves(steps=theme.ink, support=theme.i), "<i>m</i>", "",
        xaxis=log_axis(SIZES[::2]) | {"range": np.log10([22, 2300])},
        yaxis={"type": "log", "dtick": 1, "range": [0, 4.8]},
        legend={"x": -0.28, "itemwidth": 30, "font": {"size": 13}},
    )  # fmt: skip
    board.figure(figure, board.say("caption.counts"), weight=0.8)
    sample = samples.generated("moons", SHOWN, noise)
    figure = drawing.chart(
        theme, drawing.by_class(theme, sample.X, sample.y, 5), "", "",
        xaxis={"range": [-3.6, 3.6]}, yaxis={"scaleanchor": "x"},
    )  # fmt: skip
    board.figure(figure, board.say("caption.sample", m=SHOWN), weight=0.8)
    board.readout(
        board.say("growth", first=first.m, last=f"{last.m:,}", power=f"{growth(works):.1f}")
    )

    board.words(m=f"{last.m:,}")
    # These two define the counts, so their left sides are shown and not checked.
    board.identity("practice.read", str(last.read), 2 * last.m, last.steps)
    board.identity("practice.computed", str(last.computed), last.m, last.rows, last.m**2)
    headings = [board.say(f"heading.{name}") for name in ("m", "steps", "support", "read")]
    rows = [[f"{n:,}" for n in (w.m, w.steps, w.support, w.read)] for w in works[::2]]
    board.insert("runs", Table(headings, rows))
    board.insert("predict", board.say("predicting", m=f"{last.m:,}", support=last.support))
