"""The ways to share a slide's room between its figures and its items, and what each costs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from svmviz.export.slides.columns import ITEM_GAP, Group, groups_of, paginated
from svmviz.export.slides.deck import Block, Code, Slide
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


class Way(NamedTuple):
    cost: float  # where a further page costs 1
    figures: Arrangement
    room: Box  # of the items
    pages: list[Sequence[Group]]

    @property
    def is_legible(self) -> bool:
        groups = [group for page in self.pages for group in page]
        return (
            all(placed.size >= LEAST_SIZE for group in groups for placed in group.blocks)
            and all(group.height <= self.room.height for group in groups)
            and shortfall(self.figures) <= MOST_SHORTFALL
        )


def _awkwardness(placed: PlacedBlock, scale: float) -> float:
    shrinkage = max(0, scale - placed.size / full_size(placed.block))
    return 0.25 * len(placed.breaks) + 10 * shrinkage**2


def _code_lines(blocks: Sequence[Block]) -> int:
    return sum(len(block.source.splitlines()) for block in blocks if isinstance(block, Code))


def _way(slide: Slide, figures: Arrangement, room: Box, scale: float, ruler: Ruler) -> Way:
    groups = [group for item in slide.items for group in groups_of(item, scale, room, ruler)]
    pages = paginated(groups, room.height)
    blocks = [placed for group in groups for placed in group.blocks]
    given = [block for item in slide.items for block in item.blocks]
    cuts = len(groups) - len(slide.items) + len(blocks) - len(given)
    wrapped = _code_lines([placed.block for placed in blocks]) - _code_lines(given)
    cost = len(pages) + cuts + 0.3 * wrapped + sum(_awkwardness(each, scale) for each in blocks)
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


def ways_of(slide: Slide, body: Box, arrange: Arranger) -> list[Way]:
    """Those that can be read, with as many of the figures as can stay beside the items."""
    fewer = () if slide.are_figures_equal else range(len(slide.figures) - 1, 0, -1)
    for count in (len(slide.figures), *fewer) if slide.figures else ():
        kept = replace(slide, figures=slide.figures[:count])
        beside = () if slide.are_figures_equal else _beside(kept, body, arrange)
        if ways := [way for way in (*beside, *_beneath(kept, body, arrange)) if way.is_legible]:
            return ways
    ways = list(_alone(slide, body, arrange.ruler))
    return [way for way in ways if way.is_legible] or ways


def steadiest(series: Sequence[Sequence[Way]]) -> list[Way]:
    """One for each slide, with the same column wherever it can be, so that nothing jumps."""

    def chosen(ways: Sequence[Way], width: float) -> tuple[float, Way]:
        costed = ((way.cost + 3 * (way.room.width != width), way) for way in ways)
        return min(costed, key=lambda each: each[0])

    widths = sorted({way.room.width for ways in series for way in ways})
    best = min(widths, key=lambda width: sum(chosen(ways, width)[0] for ways in series))
    return [chosen(ways, best)[1] for ways in series]
