"""Judges how well figures can be read at the sizes that they are given."""

from math import log

from svmviz.export.slides.deck import Figure
from svmviz.export.slides.pages import PlacedFigure

Arrangement = tuple[PlacedFigure, ...]

USUAL_ASPECT, MAIN_IMPORTANCE = 1.3, 1.3
LEAST_WIDTH, LEAST_HEIGHT, LEAST_MAIN_HEIGHT = 260, 190, 250
_AROUND_ACROSS, _AROUND_DOWN = 55, 65  # about what ticks, labels and a legend take
_DIGIT_WIDTH, _CELL_HEIGHT = 7.8, 22  # in a map with a number in each cell


def aspect_of(figure: Figure) -> float:
    return figure.aspect or USUAL_ASPECT


def _least_size(figure: Figure) -> tuple[float, float]:
    for trace in figure.plot.get("data", ()):
        if trace.get("type") == "heatmap" and "texttemplate" in trace:
            rows = trace["text"]
            longest = max(len(cell) for row in rows for cell in row)
            width = _AROUND_ACROSS + len(rows[0]) * (longest + 0.5) * _DIGIT_WIDTH
            return max(LEAST_WIDTH, width), _AROUND_DOWN + len(rows) * _CELL_HEIGHT
    return max(LEAST_WIDTH, LEAST_HEIGHT * (figure.aspect or 0)), LEAST_HEIGHT


def shortfall(placed: Arrangement) -> float:
    """How far they are from a size that can be read in a lecture hall. It is 0 if they can be."""
    total = 0.0
    for index, each in enumerate(placed):
        width, height = _least_size(each.figure)
        height = height if index else max(height, LEAST_MAIN_HEIGHT)
        total += max(0, log(width / each.box.width)) + max(0, log(height / each.box.height))
    return total


def merit(placed: Arrangement) -> float:
    """About the mean logarithm of their useful sides, less what makes them hard to read."""
    total = 0.0
    weights = [each.figure.weight * (1 if k else MAIN_IMPORTANCE) for k, each in enumerate(placed)]
    for each, weight in zip(placed, weights, strict=True):
        width = max(each.box.width - _AROUND_ACROSS, 1)
        height = max(each.box.height - _AROUND_DOWN, 1)
        aspect, give = aspect_of(each.figure), 1.15 if each.figure.aspect else 1.5
        useful = min(width, height * aspect * give) * min(height, width / aspect * give)
        lines = len(each.caption.breaks) + 1 if each.caption else 0
        total += weight * (log(useful) / 2 - 0.025 * max(0, lines - 3))
    return total / sum(weights) - 3 * shortfall(placed)
