"""Writes a deck as a PDF to read on paper."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from pathlib import Path

from svmviz.content import text
from svmviz.export.browser import running_browser
from svmviz.export.rendering import FigureRenderer
from svmviz.export.slides.block_html import block_html, position, unbroken_html
from svmviz.export.slides.deck import Block, Deck, Equation, Item, Paragraph, Slide, Text, plain
from svmviz.export.slides.figure_room import Arranger, bottom_of
from svmviz.export.slides.fitting import fit, fit_paragraph, full_size, moved
from svmviz.export.slides.layout import Typesetter
from svmviz.export.slides.order import DeckOrder
from svmviz.export.slides.page_html import figure_html, footer_html, inline_svg, print_pages
from svmviz.export.slides.pages import Box, PlacedBlock, PlacedFigure
from svmviz.export.slides.reading import for_reading, is_heading
from svmviz.export.slides.sheets import Sheet, Strip, sheets_of
from svmviz.export.slides.style import SLACK
from svmviz.export.slides.words import Ruler

# It is laid out in a slide's px and printed smaller, on A4, so that 20 px is about 11 pt.
PAPER, PRINT_SCALE = (1102, 1558), 0.72
BODY = Box(110, 100, 882, 1330)
NUMBER_BOX = Box(BODY.left + BODY.width - 80, BODY.top + BODY.height + 36, 80, 22)
TEXT_SIZE, EQUATION_SIZE, INDENT, ENTRY_HEIGHT = 20, 22, 36, 27
FEWEST_ENTRIES = 4  # that are worth a table of contents


def _strip(
    placed: PlacedBlock, gap: float, leads: bool, left: float = 0, tag: str = "div"
) -> Strip:
    def html(top: float) -> str:
        return block_html(moved(placed, BODY.left + left, top), tag)

    return Strip(placed.box.height, gap, html, leads)


def _heading(words: Text, size: int, gap: float, tag: str, ruler: Ruler) -> Strip:
    placed = fit_paragraph(Paragraph(words), size, BODY.width * SLACK, ruler, "heading")
    return _strip(placed, gap, leads=True, tag=tag)


def _role(block: Block) -> str | None:
    return block.role if isinstance(block, Paragraph) else None


def _item_strips(item: Item, ruler: Ruler) -> Iterator[Strip]:
    for index, (block, following) in enumerate(pairwise((*item.blocks, None))):
        assert block
        role = _role(block)
        left = INDENT * (role == "option" or isinstance(block, Equation))
        # No other format sets it, so running text needs no slack.
        width = (BODY.width - left) * (SLACK if role else 1)
        is_continued = following and _role(following) != "point"
        is_remarked_on = following and _role(following) == "detail"
        leads = is_heading(block) or bool(is_continued and (role or is_remarked_on))
        scale = min(
            1, (EQUATION_SIZE if isinstance(block, Equation) else TEXT_SIZE) / full_size(block)
        )
        for placed in fit(block, scale, (width, BODY.height), ruler):
            yield _strip(placed, 10 if index else 20, leads, left)


def _figure_strip(slide: Slide, ruler: Ruler, renderer: FigureRenderer, language: str) -> Strip:
    room = Box(BODY.left, 0, BODY.width, {1: 420, 2: 400, 3: 470}.get(len(slide.figures), 700))
    figures = Arranger(ruler, language)(slide.figures, room, slide.are_figures_equal)

    def one(placed: PlacedFigure, top: float) -> str:
        box = placed.box._replace(top=placed.box.top + top)
        caption = placed.caption and moved(placed.caption, 0, top)
        svg = inline_svg(renderer, placed)
        return figure_html(PlacedFigure(placed.figure, box, caption), svg, language)

    return Strip(
        bottom_of(figures) + 6, 18, lambda top: "".join(one(each, top) for each in figures)
    )


class _Handout:
    def __init__(self, deck: Deck, ruler: Ruler, renderer: FigureRenderer) -> None:
        self._deck, self._ruler, self._renderer = deck, ruler, renderer
        self._entries: list[Strip] = []
        # A lecture that goes back and forth between a lesson and the Lab has no chapters.
        sections = [section for section, _ in groupby(slide.section for slide in deck.slides)]
        self._has_sections = len(set(sections)) == len(sections) > 1
        befores = (None, *deck.slides)
        body = [s for pair in zip(deck.slides, befores, strict=False) for s in self._slide(*pair)]
        if len(self._entries) >= FEWEST_ENTRIES:
            body = [*self._contents(), body[0]._replace(opens_sheet=True), *body[1:]]
        self.sheets = sheets_of([*self._title(), *body], BODY.height)
        self._numbers = {
            strip.anchor: number
            for number, sheet in enumerate(self.sheets, 1)
            for _, strip in sheet
        }

    def _title(self) -> Iterator[Strip]:
        if self._deck.title:
            yield _heading(plain(self._deck.title), 44, 0, "h1", self._ruler)._replace(leads=False)
        if self._deck.subtitle:
            subtitle = Paragraph(self._deck.subtitle, "detail")
            yield _strip(fit_paragraph(subtitle, 24, BODY.width * SLACK, self._ruler), 10, False)

    def _contents(self) -> Iterator[Strip]:
        words = escape(text("slide_pages.contents", self._deck.language))

        def html(top: float) -> str:
            box = position(BODY._replace(top=top, height=36))
            return f'<h1 class="block" style="{box};font-size:27px">{words}</h1>'

        yield Strip(36, 44, html, leads=True)
        yield from self._entries

    def _listed(self, words: Text, is_section: bool) -> Strip:
        """A heading, which the contents then list."""
        anchor = f"entry{len(self._entries)}"
        is_under_section = self._has_sections and not is_section

        def html(top: float) -> str:
            left = 24 * is_under_section
            box = position(Box(BODY.left + left, top, BODY.width - left, ENTRY_HEIGHT))
            return (
                f'<a class="entry{" heading" * is_section}" href="#{anchor}" style="{box}">'
                f"<span>{unbroken_html(words)}</span><span>{self._numbers[anchor]}</span></a>"
            )

        self._entries.append(Strip(ENTRY_HEIGHT, 14 * is_section, html, leads=is_section))
        size, gap = (34, 64) if is_section else (26, 40)
        heading = _heading(words, size, gap, "h2" if is_under_section else "h1", self._ruler)
        return heading._replace(anchor=anchor)

    def _slide(self, slide: Slide, before: Slide | None) -> Iterator[Strip]:
        opens_section = not before or before.section != slide.section
        if opens_section and self._has_sections and slide.section:
            yield self._listed(plain(slide.section), is_section=True)
        if opens_section or not before or before.title != slide.title:
            yield self._listed(slide.title, is_section=False)
        opening, *items = slide.items
        introduction = list(_item_strips(opening, self._ruler))
        if introduction and slide.figures:
            introduction[-1] = introduction[-1]._replace(leads=True)
        yield from introduction
        if slide.figures:
            yield _figure_strip(slide, self._ruler, self._renderer, self._deck.language)
        for item in items:
            yield from _item_strips(item, self._ruler)


def _sheet_html(sheet: Sheet, number: int) -> str:
    parts = []
    for top, strip in sheet:
        if strip.anchor:
            box = position(BODY._replace(top=BODY.top + top, height=1))
            parts.append(f'<div class="block" id="{strip.anchor}" style="{box}"></div>')
        parts.append(strip.html(BODY.top + top))
    footer = footer_html("number", str(number), NUMBER_BOX)
    return f'<section class="page">{"".join(parts)}{footer}</section>'


def write_handout(order: DeckOrder, path: Path) -> Iterator[float]:
    deck = for_reading(order.deck())
    with running_browser() as (runner, browser):
        ruler = Typesetter(runner, browser, deck).ruler
        is_grey = order.deck_options.is_grey
        renderer = FigureRenderer(runner, browser, deck.language, deck.theme, is_grey)
        sheets: Sequence[Sheet] = _Handout(deck, ruler, renderer).sheets
        pages = []
        for number, sheet in enumerate(sheets, 1):
            yield 0.1 + 0.7 * number / len(sheets)  # printing takes the rest
            pages.append(_sheet_html(sheet, number))
        print_pages(runner, browser, deck, pages, path, PAPER, PRINT_SCALE)
