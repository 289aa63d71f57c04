"""Measures a deck's words and formulas in a browser, so that plain Python can lay them out."""

import asyncio
import base64
import json
from collections.abc import Iterator
from functools import cached_property
from math import ceil

from playwright.async_api import Browser, CDPSession

from svmviz.export.browser import check_fonts, open_page
from svmviz.export.slides.block_html import block_html, block_styles, unbroken_html
from svmviz.export.slides.composing import composed
from svmviz.export.slides.deck import Block, Code, Deck, Equation, Paragraph, Table, Text, plain
from svmviz.export.slides.equation_rows import operator_text, piece_text
from svmviz.export.slides.figure_room import side_labels
from svmviz.export.slides.fitting import cells_of, moved
from svmviz.export.slides.pages import HEIGHT, WIDTH, Page, PlacedBlock
from svmviz.export.slides.words import Extent, Face, Ruler, words_of

PICTURE_SCALE = 3
_MEASURED_SIZE = 24  # px. With no hinting, every other size is in proportion

# An empty inline block stands on the baseline.
_MEASURE = """async ([markup, size]) => {
  await Promise.all([...document.fonts].map((font) => font.load()));
  document.body.innerHTML = markup;
  const extents = [...document.body.children].map((each) => {
    const { width, top, bottom } = each.getBoundingClientRect();
    const baseline = each.lastChild.getBoundingClientRect().bottom;
    return [width / size, (baseline - top) / size, (bottom - baseline) / size];
  });
  document.body.innerHTML = "";
  return JSON.stringify(extents);
}"""
_MEASURING_STYLE = f"""
body > p {{ width: max-content; font-size: {_MEASURED_SIZE}px; white-space: nowrap }}
body > p > u {{ display: inline-block }}
.block {{ position: absolute }}"""


def _words(text: Text, face: Face = "text") -> Iterator[tuple[Text, Face]]:
    return ((word.text, face) for word in words_of(text))


def _unbreakable(block: Block) -> Iterator[tuple[Text, Face]]:
    match block:
        case Paragraph(text):
            yield from _words(text)
        case Equation(pieces, verdict):
            yield plain(verdict), "heading"
            for piece in pieces:
                yield operator_text(piece), "display"
                yield piece_text(piece), "display"
                yield plain(piece.value), "heading"
        case Table():
            yield from (word for row in cells_of(block) for cell in row for word in _words(*cell))
        case Code(source):
            yield plain(source), "text"  # only so that its characters are checked for a font


def _to_measure(deck: Deck) -> Iterator[tuple[Text, Face]]:
    yield from _words(plain(deck.title), "heading")
    yield from _words(deck.subtitle)
    yield from (word for label in side_labels(deck.language) for word in _words(label))
    for slide in deck.slides:
        yield from _words(slide.title, "heading")
        yield from _words(plain(slide.section))
        yield from _words(plain(slide.section), "heading")
        yield from (word for figure in slide.figures for word in _words(figure.caption))
        for item in slide.items:
            yield from (each for block in item.blocks for each in _unbreakable(block))


class Typesetter:
    """Make it inside `running_browser()`."""

    def __init__(self, runner: asyncio.Runner, browser: Browser, deck: Deck) -> None:
        self._run, self._deck = runner.run, deck
        self._page = self._run(open_page(browser, {"width": WIDTH, "height": HEIGHT}))
        styles = block_styles(deck.theme) + _MEASURING_STYLE
        empty = f'<!doctype html><html lang="{deck.language}"><style>{styles}</style><body>'
        self._run(self._page.set_content(empty))

    @cached_property
    def ruler(self) -> Ruler:
        wanted = list(dict.fromkeys(_to_measure(self._deck)))
        self._run(check_fonts(self._page, "".join(s.words for text, _ in wanted for s in text)))
        markup = "".join(
            f'<p class="{face}">{unbroken_html(text)}<u></u></p>' for text, face in wanted
        )
        measured = json.loads(self._run(self._page.evaluate(_MEASURE, [markup, _MEASURED_SIZE])))
        extents = {key: Extent(*each) for key, each in zip(wanted, measured, strict=True)}
        return lambda text, face: extents[text, face]

    def pages(self) -> list[Page]:
        return composed(self._deck, self.ruler)

    @cached_property
    def _camera(self) -> CDPSession:
        devtools = self._run(self._page.context.new_cdp_session(self._page))
        clear = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}}
        self._run(devtools.send("Emulation.setDefaultBackgroundColorOverride", clear))
        return devtools

    def png(self, placed: PlacedBlock) -> bytes:
        """A picture of its whole box, on a transparent ground."""
        left, top, width, height = placed.box
        markup = block_html(moved(placed, -left, -top))
        self._run(self._page.evaluate("markup => { document.body.innerHTML = markup }", markup))
        clip = {"x": 0, "y": 0, "width": ceil(width), "height": ceil(height)}
        wanted = {"clip": clip | {"scale": PICTURE_SCALE}}
        return base64.b64decode(
            self._run(self._camera.send("Page.captureScreenshot", wanted))["data"]
        )
