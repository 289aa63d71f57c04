"""Shares a part of a slide among figures and their captions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from svmviz.content import text
from svmviz.export.slides.deck import Figure, Paragraph, Span, Text
from svmviz.export.slides.figure_merit import Arrangement, aspect_of, merit
from svmviz.export.slides.fitting import fit_paragraph, moved
from svmviz.export.slides.pages import Box, PlacedBlock, PlacedFigure
from svmviz.export.slides.style import CAPTION_SIZE, LEAST_SIZE
from svmviz.export.slides.words import Ruler

GAP, CAPTION_GAP = 16, 2
SIDE_CAPTION_WIDTH, FINDING_SIZE = 220, 19
_STRETCH = 1.4  # how far a figure may be from the shape that suits it
_MOST_TRIED = 6  # More figures than this are simply set in a grid


def _shares(start: float, length: float, weights: Sequence[float]) -> Iterator[tuple[float, float]]:
    unit = (length - GAP * (len(weights) - 1)) / sum(weights)
    for weight in weights:
        yield start, unit * weight
        start += unit * weight + GAP


def _rows(groups: Sequence[Sequence[float]], room: Box) -> list[Box]:
    heights = _shares(room.top, room.height, [max(group) for group in groups])
    return [
        Box(left, top, width, height)
        for group, (top, height) in zip(groups, heights, strict=True)
        for left, width in _shares(room.left, room.width, group)
    ]


def _transposed(box: Box) -> Box:
    return Box(box.top, box.left, box.height, box.width)


def _even_grids(count: int, room: Box) -> Iterator[list[Box]]:
    for across in range(count, 0, -1):
        yield _rows([[1.0] * across] * -(-count // across), room)[:count]


def _grids(weights: Sequence[float], room: Box) -> Iterator[list[Box]]:
    """Each way to put them in order into up to three rows, or into columns."""
    count = len(weights)
    for cuts in (each for many in range(3) for each in combinations(range(1, count), many)):
        groups = [weights[start:end] for start, end in pairwise((0, *cuts, count))]
        yield _rows(groups, room)
        if 1 < len(groups) < count:
            yield [_transposed(box) for box in _rows(groups, _transposed(room))]


def _tallest(figures: Sequence[Figure], cells: Sequence[Box]) -> float:
    """For figures that stand side by side, and so end level."""
    heights = [cell.width / aspect_of(each) for each, cell in zip(figures, cells, strict=True)]
    return _STRETCH * min(max(heights), min(cell.width for cell in cells))


def _centred(figure: Figure, cell: Box, height: float) -> Box:
    width = min(cell.width, height * aspect_of(figure) * (_STRETCH if figure.aspect else 2.2))
    left = cell.left + (cell.width - width) / 2
    return Box(round(left), round(cell.top), max(1, int(width)), max(1, int(height)))


def side_labels(language: str) -> list[Text]:
    return [
        (Span(text(f"slide_pages.{side}", language), "bold"), Span(" "))
        for side in ("left", "right")
    ]


@dataclass(frozen=True)
class Arranger:
    ruler: Ruler
    language: str

    def __call__(self, figures: Sequence[Figure], room: Box, are_equal: bool) -> Arrangement:
        if not figures:
            return ()
        return max(self._ways(figures, room, are_equal), key=lambda way: merit(way[1]) - way[0])[1]

    def _ways(
        self, figures: Sequence[Figure], room: Box, are_equal: bool
    ) -> Iterator[tuple[float, Arrangement]]:
        """Each with what counts against it, besides the sizes that it gives."""
        if are_equal or len(figures) > _MOST_TRIED:
            for cells in _even_grids(len(figures), room):
                # In a comparison the captions are the findings.
                is_roomy = len(figures) <= 3 and cells[0].width > 340
                yield 0, self._in_cells(figures, cells, FINDING_SIZE if is_roomy else None)
            return
        caption = self._caption(figures[0].caption, room.width)
        is_wordy = caption is not None and len(caption.breaks) > 1
        main, *others = (figure.weight for figure in figures)
        # The main one gets more than its share, if the others can spare it.
        leanings = ((main * 1.3, *others), (main, *others), (1.0,) * len(figures))
        for rank, weights in enumerate(leanings):
            for cells in _grids(weights, room):
                yield 0.02 * rank, self._in_cells(figures, cells)
                if all(cell.width == room.width for cell in cells) and is_wordy:
                    yield 0.02 * rank + 0.12, self._captioned_beside(figures, cells)
                elif len(cells) == 2 and cells[0].top == cells[1].top:
                    yield 0.02 * rank + 0.02, self._captioned_across(figures, cells, room)

    def _caption(self, words: Text, width: float, size: int | None = None) -> PlacedBlock | None:
        size = size or (CAPTION_SIZE if width > 600 else LEAST_SIZE)
        return fit_paragraph(Paragraph(words, "detail"), size, width, self.ruler) if words else None

    def _in_cells(
        self, figures: Sequence[Figure], cells: Sequence[Box], size: int | None = None
    ) -> Arrangement:
        captions = [
            self._caption(f.caption, c.width, size) for f, c in zip(figures, cells, strict=True)
        ]
        placed = []
        for figure, cell, caption in zip(figures, cells, captions, strict=True):
            # Figures that stand side by side end level.
            row = [k for k, box in enumerate(cells) if box[1::2] == cell[1::2]]
            under = max(_depth(captions[k]) for k in row)
            tallest = _tallest([figures[k] for k in row], [cells[k] for k in row])
            box = _centred(figure, cell, min(cell.height - under, tallest))
            top = box.top + box.height + CAPTION_GAP
            placed.append(PlacedFigure(figure, box, caption and moved(caption, cell.left, top)))
        return tuple(placed)

    def _captioned_beside(self, figures: Sequence[Figure], cells: Sequence[Box]) -> Arrangement:
        """A long caption stands beside the main figure, where there is no height to spare."""
        figure, cell = figures[0], cells[0]
        width = max(cell.width - SIDE_CAPTION_WIDTH - GAP, 1)
        width = min(width, cell.height * aspect_of(figure) * _STRETCH)
        caption = self._caption(figure.caption, cell.width - width - GAP)
        if not caption or caption.box.height > cell.height or caption.size < LEAST_SIZE:
            return self._in_cells(figures, cells)
        box = _centred(figure, cell._replace(width=width), cell.height)
        top = cell.top + (cell.height - caption.box.height) / 2
        main = PlacedFigure(figure, box, moved(caption, cell.left + width + GAP, top))
        return main, *self._in_cells(figures[1:], cells[1:])

    def _captioned_across(
        self, figures: Sequence[Figure], cells: Sequence[Box], room: Box
    ) -> Arrangement:
        """Under two narrow figures, each caption runs across both, and says which it is of."""
        captions = [
            self._caption(figure.caption and label + figure.caption, room.width)
            for figure, label in zip(figures, side_labels(self.language), strict=True)
        ]
        height = max(1, min(room.height - sum(map(_depth, captions)), _tallest(figures, cells)))
        placed, top = [], room.top + height + CAPTION_GAP
        for figure, cell, caption in zip(figures, cells, captions, strict=True):
            under = caption and moved(caption, room.left, top)
            placed.append(PlacedFigure(figure, _centred(figure, cell, height), under))
            top += _depth(caption)
        return tuple(placed)


def _depth(caption: PlacedBlock | None) -> float:
    return caption.box.height + CAPTION_GAP + 1 if caption else 0


def bottom_of(placed: Arrangement) -> float:
    boxes = [part.box for each in placed for part in (each, each.caption) if part]
    return max(box.top + box.height for box in boxes)
