"""Writes a deck as one offline HTML file, or as a PDF."""

import base64
from collections.abc import Generator, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from svmviz.content import text
from svmviz.export.browser import running_browser
from svmviz.export.rendering import FigureRenderer
from svmviz.export.slides.block_html import block_html, position, source, spoken, unbroken_html
from svmviz.export.slides.deck import Paragraph
from svmviz.export.slides.layout import Typesetter
from svmviz.export.slides.order import DeckOrder
from svmviz.export.slides.page_html import (
    figure_html,
    footer_html,
    inline_svg,
    page_styles,
    print_pages,
    title_of,
)
from svmviz.export.slides.pages import HEIGHT, WIDTH, Page, PlacedFigure
from svmviz.export.slides.style import NUMBER_BOX, SECTION_BOX, TITLE_PAGE_RULE
from svmviz.player.notices import font_notices
from svmviz.player.protocol import packed

LAID_OUT = 0.15  # the share of the work that is done before any figure is drawn
_WORDS = ("no_script", "controls", "back", "forward", "notes", "full_screen")


def _size(placed: PlacedFigure) -> tuple[float, float]:
    return placed.box.width, placed.box.height


def _frame(page: Page, number: int, title_tag: str, section_tag: str = "div") -> tuple[str, str]:
    """What is read before the page's own content, and what is read after it."""
    title = block_html(page.title, title_tag, is_heading=True)
    if page.is_title_page:
        return title, f'<div class="rule" style="{position(TITLE_PAGE_RULE)}"></div>'
    section = footer_html("section", page.section, SECTION_BOX, section_tag)
    return section + title, footer_html("number", str(number), NUMBER_BOX)


def _printed(pages: Sequence[Page], index: int, figures: str, by_line: bool) -> Iterator[str]:
    """Only the first sheet of a section or a slide has a heading, and so a bookmark."""
    page, before = pages[index], pages[index - 1] if index else None
    opens_section = not before or before.section != page.section
    opens_slide = opens_section or not before or before.title.block != page.title.block
    for click in range(page.clicks + 1) if by_line else [page.clicks]:
        title_tag = ("h2" if page.section else "h1") if opens_slide else "div"
        head, foot = _frame(page, index + 1, title_tag, "h1" if opens_section else "div")
        blocks = "".join(block_html(each) for each in page.blocks if each.click <= click)
        content = figures + blocks
        if click < page.clicks:  # a screen reader gets each line once, and the file is smaller
            content = f'<div aria-hidden="true">{content}</div>'
        yield f'<section class="page">{head}{content}{foot}</section>'
        opens_section = opens_slide = False


def write_pdf(order: DeckOrder, path: Path) -> Iterator[float]:
    deck, options = order.deck(), order.deck_options
    with running_browser() as (runner, browser):
        pages = Typesetter(runner, browser, deck).pages()
        renderer = FigureRenderer(runner, browser, deck.language, deck.theme, options.is_grey)
        sheets: list[str] = []
        for index, page in enumerate(pages):
            yield LAID_OUT + 0.55 * index / len(pages)  # printing takes the rest
            figures = "".join(
                figure_html(each, inline_svg(renderer, each), deck.language)
                for each in page.figures
            )
            sheets += _printed(pages, index, figures, options.pages == "line")
        print_pages(runner, browser, deck, sheets, path, (WIDTH, HEIGHT))


class _Store:
    """The file's pictures and clips, each once, under the ids that the pages know them by."""

    def __init__(self, renderer: FigureRenderer) -> None:
        self._renderer = renderer
        self._ids: dict[object, str] = {}
        self.elements: list[str] = []

    def picture(self, placed: PlacedFigure) -> str:
        if (key := (packed(placed.figure.plot), _size(placed))) not in self._ids:
            self._ids[key] = name = f"picture{len(self._ids)}"
            svg = inline_svg(self._renderer, placed)
            self.elements.append(f'<template id="{name}">{svg}</template>')
        return self._ids[key]

    def clip(self, placed: PlacedFigure, done: float, share: float) -> Generator[float, None, str]:
        """Encoding it takes the work from `done` on by `share`."""
        assert placed.figure.clip
        if (key := (placed.figure.clip, _size(placed))) not in self._ids:
            self._ids[key] = name = f"clip{len(self._ids)}"
            with TemporaryDirectory() as folder:
                path = Path(folder) / "clip.mp4"
                for part in self._renderer.video(placed.figure.clip, _size(placed), path):
                    yield done + share * part
                encoded = base64.b64encode(path.read_bytes()).decode()
            self.elements.append(f'<script type="video/mp4" id="{name}">{encoded}</script>')
        return self._ids[key]


def _plays(pages: Sequence[Page], index: int) -> bool:
    """A clip leaves the numbers on the slide behind, so it waits for the slide's last line."""
    page, following = pages[index], pages[index + 1 : index + 2]
    return not any(each.figures is page.figures for each in following)


def _screen(page: Page, number: int, count: int, figures: str, plays: bool, language: str) -> str:
    head, foot = _frame(page, number, "h1")
    assert isinstance(page.title.block, Paragraph)
    title = spoken(page.title.block.text)
    name = escape(text("slide_pages.place", language, number=number, count=count, title=title))
    blocks = "".join(map(block_html, page.blocks))
    notes = "".join(f"<p>{unbroken_html(paragraph)}</p>" for paragraph in page.notes)
    notes = notes or f"<p>{escape(text('slide_pages.no_notes', language))}</p>"
    return (
        f'<section class="page" aria-label="{name}" data-clicks="{page.clicks + plays}" hidden>'
        f'{head}{figures}{blocks}{foot}<div class="notes">{notes}</div></section>'
    )


def write_html(order: DeckOrder, path: Path) -> Iterator[float]:
    deck, options = order.deck(), order.deck_options
    with running_browser() as (runner, browser):
        pages = Typesetter(runner, browser, deck).pages()
        store = _Store(FigureRenderer(runner, browser, deck.language, deck.theme, options.is_grey))
        screens, share = [], (1 - LAID_OUT) / len(pages)
        for index, page in enumerate(pages):
            figures, plays, done = "", False, LAID_OUT + share * index
            yield done
            for order_on_page, each in enumerate(page.figures):
                attributes = f' data-picture="{store.picture(each)}"'
                if each.figure.clip and options.has_video:
                    part = share / len(page.figures)
                    name = yield from store.clip(each, done + part * order_on_page, part)
                    plays = _plays(pages, index)
                    attributes += f' data-clip="{name}"'
                    attributes += f' data-plays-at="{page.clicks + 1}"' * plays
                figures += figure_html(each, "", deck.language, attributes)
            screens.append(_screen(page, index + 1, len(pages), figures, plays, deck.language))
    whole = Template(source("web.html")).substitute(
        {name: escape(text(f"slide_pages.{name}", deck.language)) for name in _WORDS},
        language=deck.language,
        title=escape(title_of(deck)),
        notices=font_notices(),
        styles=page_styles(deck.theme, WIDTH, HEIGHT) + source("web.css"),
        pages="\n".join(screens),
        pictures="\n".join(store.elements),
        script=source("web.js"),
    )
    path.write_text(whole, encoding="utf-8", newline="\n")
