"""Tune's map of the held-out error, as a figure."""

from svmviz.export.slides.deck import Figure, Text
from svmviz.figures.theme import Theme, labels, panel, texts, translucent
from svmviz.player.protocol import ErrorMap

DARKEST = 0.42  # as on screen
CELL = 0.47  # half of a cell's side, less the gap


def error_map_figure(found: ErrorMap, theme: Theme, caption: Text) -> Figure:
    """The lowest error is in bold, and the scene's own settings are framed."""
    cells = [(x, -y, cell) for y, row in enumerate(found.cells) for x, cell in enumerate(row)]
    tiles = [
        {
            "type": "rect", "layer": "below",
            "x0": x - CELL, "x1": x + CELL, "y0": y - CELL, "y1": y + CELL,
            "fillcolor": translucent(theme.i, round(0.04 + DARKEST * cell.shade, 3)),
            "line": {"color": theme.ink, "width": 2.5 if cell.is_current else 0},
        }
        for x, y, cell in cells
    ]  # fmt: skip
    words = [
        (x, y, f"<b>{cell.words}</b>" if cell.is_best else cell.words, "middle center")
        for x, y, cell in cells
    ]
    columns, rows = len(found.columns), len(found.rows)
    axis = {"showline": False, "automargin": True}
    across = {"range": [-0.5, columns - 0.5], "title": {"text": f"<i>{found.across}</i>"}}
    up = {"range": [0.5 - rows, 0.5], "title": {"text": "<i>γ</i>" if found.rows[0] else ""}}
    figure = panel(
        theme,
        [labels("errors", theme.ink).update(texts(*words))],
        margin=(2, 2, 36, 36),
        grows=True,
        shapes=tiles,
        xaxis=axis | across | {"tickvals": list(range(columns)), "ticktext": found.columns},
        yaxis=axis | up | {"tickvals": list(range(0, -rows, -1)), "ticktext": found.rows},
    )
    aspect = min(1.4 * (columns + 1) / (rows + 1), 2)  # a wider one would push the plane above it
    return Figure(figure.to_dict(), caption, weight=1.6, aspect=aspect)
