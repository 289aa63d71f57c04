"""Turns a deck into pages. It tries several ways to share each slide's room, and takes the best."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from svmviz.export.slides.columns import ITEM_GAP, Group, filled, groups_of, paginated
from svmviz.export.slides.deck import Code, Deck, Paragraph, Slide, Text, plain
from svmviz.export.slides.figure_room import arranged, merit
from svmviz.export.slides.fitting import fit_paragraph, full_size, moved
from svmviz.export.slides.pages import WIDTH, Box, Page, PlacedBlock, PlacedFigure
from svmviz.export.slides.style import (
    BODY_BOTTOM,
    FOOTER_SIZE,
    INNER_WIDTH,
    LEAST_SIZE,
    MARGIN,
    SECTION_BOX,
    SLACK,
    TITLE_PAGE_RULE,
    TITLE_TOP,
)
from svmviz.export.slides.words import Ruler, lines_of, text_of

GUTTER, UNDER_TITLE = 36, 26
COLUMN_WIDTHS = (500, 560, 620, 680, 740)  # of the items, beside figures
SCALES = (1, 0.92, 0.84)  # of their type
TITLE_SIZES = ((34, 1), (30, 1), (28, 2), (24, inf))  # each with the most lines that it may take
DECK_TITLE_SIZES = ((56, 2), (44, 3), (36, inf))


class _Way(NamedTuple):
    cost: float
    figures: tuple[PlacedFigure, ...]
    room: Box  # of the items
    pages: list[Sequence[Group]]


def _title(
    text: Text, sizes: Sequence[tuple[int, float]], width: float, ruler: Ruler
) -> PlacedBlock:
    size = next(
        size
        for size, most in sizes
        if len(lines_of(text, "heading", width / SLACK / size, ruler)) <= most
    )
    return fit_paragraph(Paragraph(text), size, width, ruler, "heading")


def _title_page(deck: Deck, ruler: Ruler) -> Page:
    rule = TITLE_PAGE_RULE
    width = WIDTH - 2 * rule.left
    title = _title(plain(deck.title), DECK_TITLE_SIZES, width, ruler)
    subtitle = fit_paragraph(Paragraph(deck.subtitle, "detail"), 26, width, ruler)
    blocks = (moved(subtitle, rule.left, rule.top + 32),) if deck.subtitle else ()
    title = moved(title, rule.left, rule.top - 24 - title.box.height)
    return Page(title, blocks, is_title_page=True)


def _footer(section: str, ruler: Ruler) -> str:
    lines = lines_of(plain(section), "text", SECTION_BOX.width / SLACK / FOOTER_SIZE - 1, ruler)
    return section if len(lines) < 2 else text_of(lines[0].words)[0].words + "…"


def _awkwardness(placed: PlacedBlock) -> float:
    shrinkage = 1 - placed.size / full_size(placed.block)
    return 0.12 * len(placed.breaks) + 2 * shrinkage**2 + 20 * (placed.size < LEAST_SIZE)


def _way(
    slide: Slide, figures: tuple[PlacedFigure, ...], room: Box, scale: float, ruler: Ruler
) -> _Way:
    """A further page costs 1."""
    groups = [group for item in slide.items for group in groups_of(item, scale, room, ruler)]
    pages = paginated(groups, room.height)
    blocks = [placed for group in groups for placed in group.blocks]
    given = [block for item in slide.items for block in item.blocks]
    cuts = len(groups) - len(slide.items) + len(blocks) - len(given)
    wrapped = _code_lines([placed.block for placed in blocks]) - _code_lines(given)
    cost = len(pages) + cuts + 0.3 * wrapped + sum(map(_awkwardness, blocks))
    cost += 0.3 * sum(group.height for group in groups) / room.height
    cost += len(pages) ** 0.5 * (25 * (1 - scale) ** 2 + 2.5 * (1 - scale))
    cost -= len(pages) ** 0.5 * 2.5 * (merit(figures) - 6) if figures else 0
    return _Way(cost, figures, room, pages)


def _code_lines(blocks: Sequence[object]) -> int:
    return sum(len(block.source.splitlines()) for block in blocks if isinstance(block, Code))


def _rooms(slide: Slide, body: Box, ruler: Ruler) -> Iterator[tuple[tuple[PlacedFigure, ...], Box]]:
    """The figures, with the room that they leave for the items."""
    if not slide.figures:
        yield (), body
    elif slide.are_figures_equal:
        for height in range(40, int(body.height) - 220, 30):
            above = body._replace(height=body.height - height - ITEM_GAP)
            below = body._replace(top=BODY_BOTTOM - height, height=height)
            yield arranged(slide.figures, above, ruler, are_equal=True), below
    else:
        for width in COLUMN_WIDTHS:
            left = body._replace(width=body.width - width - GUTTER)
            right = body._replace(left=body.left + body.width - width, width=width)
            yield arranged(slide.figures, left, ruler), right


def _fits(way: _Way) -> bool:
    groups = [group for page in way.pages for group in page]
    sizes = [placed.size for group in groups for placed in group.blocks]
    return min(sizes) >= LEAST_SIZE and all(group.height <= way.room.height for group in groups)


def _slide_pages(slide: Slide, ruler: Ruler) -> Iterator[Page]:
    title = moved(_title(slide.title, TITLE_SIZES, INNER_WIDTH, ruler), MARGIN, TITLE_TOP)
    top = TITLE_TOP + max(title.box.height, 43) + UNDER_TITLE
    body, section = Box(MARGIN, top, INNER_WIDTH, BODY_BOTTOM - top), _footer(slide.section, ruler)

    def best(rooms: Sequence[tuple[tuple[PlacedFigure, ...], Box]]) -> _Way:
        ways = [_way(slide, *room, scale, ruler) for room in rooms for scale in SCALES]
        return min(ways, key=lambda way: (not _fits(way), way.cost))

    def figures_alone(notes: tuple[Text, ...]) -> Page:
        figures = slide.figures and arranged(slide.figures, body, ruler, slide.are_figures_equal)
        return Page(title, (), figures or (), notes, section)

    if not any(item.blocks for item in slide.items):
        yield figures_alone(slide.prose + tuple(p for item in slide.items for p in item.prose))
        return
    way, opening = best(list(_rooms(slide, body, ruler))), slide.prose
    if slide.figures and not _fits(way):  # something needs the whole slide
        yield figures_alone(opening)
        way, opening = best([((), body)]), ()
    for groups in way.pages:
        notes = opening + tuple(paragraph for group in groups for paragraph in group.prose)
        yield Page(title, filled(groups, way.room), way.figures, notes, section)
        opening = ()


def composed(deck: Deck, ruler: Ruler) -> list[Page]:
    pages = [_title_page(deck, ruler)] if deck.title else []
    return pages + [page for slide in deck.slides for page in _slide_pages(slide, ruler)]
