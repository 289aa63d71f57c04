"""Turns a deck into pages, given the sizes of its words."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from svmviz.export.slides.columns import filled
from svmviz.export.slides.deck import Deck, Paragraph, Slide, Text, plain
from svmviz.export.slides.figure_room import Arranger
from svmviz.export.slides.fitting import fit_paragraph, moved
from svmviz.export.slides.pages import WIDTH, Box, Page, PlacedBlock
from svmviz.export.slides.sharing import Way, steadiest, ways_of
from svmviz.export.slides.style import (
    BODY_BOTTOM,
    FOOTER_SIZE,
    INNER_WIDTH,
    MARGIN,
    SECTION_BOX,
    SLACK,
    TITLE_PAGE_RULE,
    TITLE_TOP,
)
from svmviz.export.slides.words import Ruler, lines_of, text_of

TITLE_HEIGHT, UNDER_TITLE = 45, 24
TITLE_SIZES = ((34, 1), (30, 1), (28, 2), (24, inf))  # each with the most lines that it may take
DECK_TITLE_SIZES = ((56, 2), (44, 3), (36, inf))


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


def _frame(slide: Slide, ruler: Ruler) -> tuple[PlacedBlock, Box]:
    """Its title, and the room under that."""
    title = moved(_title(slide.title, TITLE_SIZES, INNER_WIDTH, ruler), MARGIN, TITLE_TOP)
    top = TITLE_TOP + max(title.box.height, TITLE_HEIGHT) + UNDER_TITLE
    return title, Box(MARGIN, top, INNER_WIDTH, BODY_BOTTOM - top)


def _has_blocks(slide: Slide) -> bool:
    return any(item.blocks for item in slide.items)


def _slide_pages(slide: Slide, way: Way | None, arrange: Arranger) -> Iterator[Page]:
    """Figures that could not all stay beside the items have a page to themselves first."""
    (title, body), section = _frame(slide, arrange.ruler), _footer(slide.section, arrange.ruler)
    opening = slide.prose
    if way is None:
        opening += tuple(paragraph for item in slide.items for paragraph in item.prose)
    if way is None or len(way.figures) < len(slide.figures):
        figures = arrange(slide.figures, body, slide.are_figures_equal)
        yield Page(title, (), figures, opening, section)
        opening = ()
    if way:
        for groups in way.pages:
            notes = opening + tuple(paragraph for group in groups for paragraph in group.prose)
            yield Page(title, filled(groups, way.room), way.figures, notes, section)
            opening = ()


def _series(slide: Slide) -> object:
    """The same for neighbours that show one picture as it changes, such as the steps of a run."""
    is_unfolded = any(item.waits for item in slide.items)
    shape = [(figure.aspect, figure.weight) for figure in slide.figures[:1]]
    return (
        _has_blocks(slide),
        slide.section,
        slide.are_figures_equal,
        shape,
        is_unfolded and slide.title,
    )


def composed(deck: Deck, ruler: Ruler) -> list[Page]:
    pages = [_title_page(deck, ruler)] if deck.title else []
    arrange = Arranger(ruler, deck.language)
    for _, group in groupby(deck.slides, _series):
        slides = list(group)
        ways: Sequence[Way | None] = [None] * len(slides)
        if _has_blocks(slides[0]):
            ways = steadiest([ways_of(each, _frame(each, ruler)[1], arrange) for each in slides])
        for slide, way in zip(slides, ways, strict=True):
            pages += _slide_pages(slide, way, arrange)
    return pages
