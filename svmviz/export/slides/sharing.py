"""The ways to share a slide's room between its figures and its items, and what each costs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from svmviz.export.slides.columns import ITEM_GAP, Group, groups_of, paginated
from svmviz.export.slides.deck import Block, Code, Equation, Slide
from svmviz.export.slides.equation_rows import is_term
from svmviz.export.slides.figure_merit import Arrangement, merit, shortfall
from svmviz.export.slides.figure_room import Arranger, bottom_of
from svmviz.export.slides.fitting import full_size
from svmviz.export.slides.pages import Box, PlacedBlock
from svmviz.export.slides.style import GUTTER, LEAST_SIZE
from svmviz.export.slides.words import Ruler

COLUMN_WIDTHS = (440, 500, 560, 620, 680, 740)  # of the items, beside figures
SCALES = (1, 0.92, 0.84)  # of their type
LARGER_SCALES = (1.25, 1.12)  # for a slide with no figures and few words
BEST_MERIT, MOST_SHORTFALL = 6.3, 0.12  # of figures
PARTING_COST = 5  # of each page of items that has lost sight of its figures


class Way(NamedTuple):
    cost: float  # where a further page costs 1
    figures: Arrangement
    room: Box  # of the items
    pages: list[Sequence[Group]]

    @property
    def fits(self) -> bool:
        groups = [group for page in self.pages for group in page]
        is_legible = all(placed.size >= LEAST_SIZE for group in groups for placed in group.blocks)
        return is_legible and all(group.height <= self.room.height for group in groups)


def _awkwardness(placed: PlacedBlock, scale: float) -> float:
    """A row that starts with a relation reads well, and one that starts within a sum does not."""
    block = placed.block
    shrinkage = max(0, scale - placed.size / full_size(block))
    starts = [block.pieces[k] for k in placed.breaks] if isinstance(block, Equation) else []
    return sum(0.4 if is_term(piece) else 0.06 for piece in starts) + 20 * shrinkage**2


def _code_lines(blocks: Sequence[Block]) -> int:
    return sum(len(block.source.splitlines()) for block in blocks if isinstance(block, Code))


def _way(slide: Slide, figures: Arrangement, room: Box, scale: float, ruler: Ruler) -> Way:
    groups = [group for item in slide.items for group in groups_of(item, scale, room, ruler)]
    pages = paginated(groups, room.height)
    blocks = [placed for group in groups for placed in group.blocks]
    given = [block for item in slide.items for block in item.blocks]
    cuts = len(groups) - len(slide.items) + len(blocks) - len(given)
    wrapped = _code_lines([placed.block for placed in blocks]) - _code_lines(given)
    cost = len(pages) + cuts + 0.6 * wrapped + sum(_awkwardness(each, scale) for each in blocks)
    cost += 0.3 * sum(group.height for group in groups) / room.height
    on_each_page = 80 * max(0, 1 - scale) ** 2 + 1 - scale
    on_each_page += 2 * (BEST_MERIT - merit(figures)) if figures else 0
    return Way(cost + len(pages) ** 0.5 * on_each_page, figures, room, pages)


def _alone(slide: Slide, body: Box, ruler: Ruler) -> Iterator[Way]:
    for scale in (*SCALES, *LARGER_SCALES):
        way = _way(slide, (), body, scale, ruler)
        if scale <= 1 or len(way.pages) == 1:
            yield way


def _beside(slide: Slide, body: Box, arrange: Arranger) -> Iterator[Way]:
    for width in COLUMN_WIDTHS:
        left = body._replace(width=body.width - width - GUTTER)
        right = body._replace(left=body.left + body.width - width, width=width)
        figures = arrange(slide.figures, left, are_equal=False)
        yield from (_way(slide, figures, right, scale, arrange.ruler) for scale in SCALES)


def _beneath(slide: Slide, body: Box, arrange: Arranger) -> Iterator[Way]:
    """The items get just the height that they need. It suits only a few, unless it is asked for."""
    for scale in SCALES:
        groups = [g for item in slide.items for g in groups_of(item, scale, body, arrange.ruler)]
        needed = sum(group.height + ITEM_GAP for group in groups if group.blocks) - ITEM_GAP + 1
        if needed <= body.height / 4 or slide.are_figures_equal:
            above = body._replace(height=body.height - min(needed, 0.38 * body.height) - ITEM_GAP)
            figures = arrange(slide.figures, above, slide.are_figures_equal)
            top = bottom_of(figures) + ITEM_GAP
            below = body._replace(top=top, height=body.top + body.height - top)
            yield _way(slide, figures, below, scale, arrange.ruler)


def _with_figures(slide: Slide, body: Box, arrange: Arranger) -> list[Way]:
    """With as many of them as can be read beside the items."""
    if slide.are_figures_equal:  # none can be spared, and a few lines take little from them
        return [
            way
            for way in _beneath(slide, body, arrange)
            if shortfall(way.figures) <= MOST_SHORTFALL or way.room.height <= body.height / 5
        ]
    for count in range(len(slide.figures), 0, -1):
        kept = replace(slide, figures=slide.figures[:count])
        ways = [*_beside(kept, body, arrange), *_beneath(kept, body, arrange)]
        if legible := [w for w in ways if w.fits and shortfall(w.figures) <= MOST_SHORTFALL]:
            return legible
    return []


def ways_of(slide: Slide, body: Box, arrange: Arranger) -> list[Way]:
    """There is always one: the items with the whole slide to themselves."""
    ways = list(_alone(slide, body, arrange.ruler))
    if slide.figures:
        ways = [way._replace(cost=way.cost + PARTING_COST * len(way.pages)) for way in ways]
        ways += _with_figures(slide, body, arrange)
    return [way for way in ways if way.fits] or ways


def steadiest(series: Sequence[Sequence[Way]]) -> list[Way]:
    """One for each slide, with the same column wherever it can be, so that nothing jumps."""

    def chosen(ways: Sequence[Way], width: float) -> tuple[float, Way]:
        costed = ((way.cost + 3 * (way.room.width != width), way) for way in ways)
        return min(costed, key=lambda each: each[0])

    widths = sorted({way.room.width for ways in series for way in ways})
    best = min(widths, key=lambda width: sum(chosen(ways, width)[0] for ways in series))
    return [chosen(ways, best)[1] for ways in series]
