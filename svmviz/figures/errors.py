"""The training and held-out errors, step by step."""

import numpy as np
import plotly.graph_objects as go

from svmviz.core.jit import Floats, Ints
from svmviz.figures.objective import against_steps, veil
from svmviz.figures.theme import Layout, Theme, Traces, area, line, markers, translucent, xy
from svmviz.figures.timescale import TimeScale

KINDS = ("training", "held_out")


def figure(theme: Theme, language: str) -> go.Figure:
    traces = [
        line("training", theme.ink, 2),
        line("held_out", theme.i, 2.5, "5px,3px"),
        area("future", translucent(theme.paper, 0.75)),
        markers("training_now", theme.ink, 9),
        markers("held_out_now", theme.i, 9, "square"),
    ]
    return against_steps(theme, traces, language)


class ErrorsDrawing:
    def __init__(self, scale: TimeScale, steps: Ints, errors: Floats) -> None:
        """`errors` has a row of the two for each of these steps, and one more for the result."""
        self._scale, self._errors = scale, errors
        self._x = scale.position(np.append(steps, scale.steps))
        # Before b is first set, a regression far from y = 0 has an error that dwarfs the rest.
        self._top = 1.08 * float(min(errors.max(), max(5 * errors[1:].max(), 1)) or 1)

    def layout(self, tick_format: str) -> Layout:
        up = {"range": [-0.06 * self._top, self._top], "tickformat": tick_format}
        return {"xaxis": self._scale.axis(), "yaxis": up}

    def curves(self) -> Traces:
        heights = np.minimum(self._errors.T, 50 * self._top)
        return {f"errors.{k}": xy(self._x, each) for k, each in zip(KINDS, heights, strict=True)}

    def now(self, step: int, errors: tuple[float, float]) -> Traces:
        x = float(self._scale.position(step))
        dots = {f"errors.{k}_now": xy([x], [each]) for k, each in zip(KINDS, errors, strict=True)}
        return dots | {"errors.future": veil(x, -self._top, 2 * self._top)}
