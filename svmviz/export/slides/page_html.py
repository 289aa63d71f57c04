"""A laid-out page as HTML, for pages.css, and a row of them as a PDF."""

import asyncio
from collections.abc import Iterable
from html import escape
from pathlib import Path

from playwright.async_api import Browser

from svmviz.content import text
from svmviz.export.browser import open_page
from svmviz.export.rendering import FigureRenderer
from svmviz.export.slides.block_html import block_html, block_styles, position, source, spoken
from svmviz.export.slides.deck import Deck, Text
from svmviz.export.slides.pages import Box, PlacedFigure
from svmviz.export.slides.style import FOOTER_SIZE


def title_of(deck: Deck) -> str:
    first: Text = deck.slides[0].title if deck.slides else ()
    return deck.title or spoken(first) or text("slide_pages.untitled", deck.language)


def inline_svg(renderer: FigureRenderer, placed: PlacedFigure) -> str:
    return renderer.svg(placed.figure, (placed.box.width, placed.box.height))


def figure_html(placed: PlacedFigure, content: str, language: str, attributes: str = "") -> str:
    name = escape(spoken(placed.figure.caption) or text("slide_pages.figure", language))
    caption = f'<div class="caption">{block_html(placed.caption)}</div>' if placed.caption else ""
    return (
        f'<div class="figure" role="img" aria-label="{name}" style="{position(placed.box)}"'
        f"{attributes}>{content}</div>{caption}"
    )


def footer_html(kind: str, words: str, box: Box, tag: str = "div") -> str:
    style = f"{position(box)};font-size:{FOOTER_SIZE}px"
    return f'<{tag} class="footer {kind}" style="{style}">{escape(words)}</{tag}>' if words else ""


def page_styles(theme: str, width: int, height: int) -> str:
    size = f":root{{--page-width:{width}px;--page-height:{height}px}}"
    return block_styles(theme) + size + source("pages.css")


_SHOW = """async (markup) => {
  await Promise.all([...document.fonts].map((font) => font.load()));
  document.body.innerHTML = markup;
  await Promise.all([...document.querySelectorAll("image")].map((image) => image.decode()));
}"""


def print_pages(
    runner: asyncio.Runner, browser: Browser, deck: Deck, pages: Iterable[str], path: Path,
    size: tuple[int, int], scale: float = 1,
) -> None:  # fmt: skip
    """Their headings become bookmarks. The paper is `size` times `scale`."""
    page, (width, height) = runner.run(open_page(browser)), (f"{side * scale}px" for side in size)
    head = f"<title>{escape(title_of(deck))}</title><style>{page_styles(deck.theme, *size)}</style>"
    runner.run(page.set_content(f'<!doctype html><html lang="{deck.language}">{head}'))
    runner.run(page.evaluate(_SHOW, "".join(pages)))
    runner.run(
        page.pdf(
            path=path, width=width, height=height, scale=scale,
            print_background=True, tagged=True, outline=True,
        )
    )  # fmt: skip
