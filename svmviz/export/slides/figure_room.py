"""Shares a part of a slide among figures and their captions."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import log

from svmviz.export.slides.deck import Figure, Paragraph
from svmviz.export.slides.fitting import fit_paragraph, moved
from svmviz.export.slides.pages import Box, PlacedFigure
from svmviz.export.slides.style import CAPTION_SIZE, LEAST_SIZE
from svmviz.export.slides.words import Ruler

GAP, CAPTION_GAP = 16, 4
LEAST_WIDTH, LEAST_HEIGHT = 270, 170  # for a chart's ticks and labels to leave room for the chart
USUAL_ASPECT = 1.4
_STRETCH = 1.45  # how far a figure may be from the shape that suits it


def _shares(start: float, length: float, weights: Sequence[float]) -> Iterator[tuple[float, float]]:
    unit = (length - GAP * (len(weights) - 1)) / sum(weights)
    for weight in weights:
        yield start, unit * weight
        start += unit * weight + GAP


def _grids(weights: Sequence[float], room: Box, are_equal: bool) -> Iterator[list[Box]]:
    """Each way to put them in order into up to three rows, or into columns."""
    count = len(weights)
    for cuts in (c for n in range(3) for c in combinations(range(1, count), n)):
        groups = [weights[a:b] for a, b in pairwise((0, *cuts, count))]
        if are_equal:
            across = len(groups[0])
            if all(len(group) == across for group in groups[:-1]) and len(groups[-1]) <= across:
                yield _rows([[1.0] * across] * len(groups), room)[:count]
            continue
        yield _rows(groups, room)
        columns = _rows(groups, Box(room.top, room.left, room.height, room.width))
        yield [Box(box.top, box.left, box.height, box.width) for box in columns]


def _rows(groups: Sequence[Sequence[float]], room: Box) -> list[Box]:
    heights = _shares(room.top, room.height, [max(group) for group in groups])
    return [
        Box(left, top, width, height)
        for group, (top, height) in zip(groups, heights, strict=True)
        for left, width in _shares(room.left, room.width, group)
    ]


def _in_cells(figures: Sequence[Figure], cells: list[Box], ruler: Ruler) -> list[PlacedFigure]:
    captions = [
        fit_paragraph(
            Paragraph(figure.caption, "detail"),
            CAPTION_SIZE if cell.width > 400 else LEAST_SIZE,
            cell.width,
            ruler,
        )
        if figure.caption
        else None
        for figure, cell in zip(figures, cells, strict=True)
    ]
    placed = []
    for figure, cell, caption in zip(figures, cells, captions, strict=True):
        # Figures that stand side by side end level.
        beside = [
            other.box.height + CAPTION_GAP
            for other, box in zip(captions, cells, strict=True)
            if other and (box.top, box.height) == (cell.top, cell.height)
        ]
        aspect, height = figure.aspect or USUAL_ASPECT, cell.height - max(beside, default=0)
        height = max(1, min(height, cell.width / aspect * _STRETCH))
        width = min(cell.width, height * aspect * (_STRETCH if figure.aspect else 2.2))
        left = cell.left + (cell.width - width) / 2
        box = Box(round(left), round(cell.top), int(width), int(height))
        under = caption and moved(caption, cell.left, box.top + box.height + CAPTION_GAP)
        placed.append(PlacedFigure(figure, box, under))
    return placed


def merit(placed: Sequence[PlacedFigure]) -> float:
    """The mean logarithm of their useful sides, less a lot for any that is too small to read."""
    total = 0.0
    for each in placed:
        aspect, (_, _, width, height) = each.figure.aspect or USUAL_ASPECT, each.box
        width, height = max(width, 1), max(height, 1)
        useful = min(width, height * aspect * 1.3) * min(height, width / aspect * 1.3)
        lack = max(0, log(LEAST_WIDTH / width)) + max(0, log(LEAST_HEIGHT / height))
        total += each.figure.weight * (log(useful) / 2 - 4 * lack)
    return total / sum(each.figure.weight for each in placed)


def is_legible(placed: Sequence[PlacedFigure]) -> bool:
    return all(
        each.box.width >= 0.9 * LEAST_WIDTH and each.box.height >= 0.9 * LEAST_HEIGHT
        for each in placed
    )


def arranged(
    figures: Sequence[Figure], room: Box, ruler: Ruler, are_equal: bool = False
) -> tuple[PlacedFigure, ...]:
    weights = [figure.weight for figure in figures]
    # The main one gets more than its share, if the others can spare it.
    leanings = [[weights[0] * more, *weights[1:]] for more in (1.3, 1)]
    leanings.append([1.0] * len(figures))
    ways = (
        (merit(placed := _in_cells(figures, cells, ruler)) - 0.04 * rank, placed)
        for rank, leaning in enumerate(leanings)
        for cells in _grids(leaning, room, are_equal)
    )
    return tuple(max(ways, key=lambda way: way[0])[1])
