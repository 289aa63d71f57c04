"""Draws a deck's figures in a headless browser, as SVG, PNG, PDF or video."""

import asyncio
import base64
import itertools
import uuid
from collections.abc import Generator, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from playwright.async_api import Browser, Page

from svmviz.content import text
from svmviz.export.browser import check_fonts, open_page
from svmviz.export.options import PRINT_SCALE, Options
from svmviz.export.page import empty_page
from svmviz.export.photographs import start_player
from svmviz.export.slides.deck import Clip, Figure
from svmviz.figures.theme import THEMES
from svmviz.player.protocol import packed

Size = tuple[float, float]  # width and height, in px of a slide

ZOOM = 1.25  # which turns the page's 13 px ticks into 16 px
LEAST_LAID_OUT = 240, 170  # px. A smaller figure is zoomed less, so that its axes keep some room
VIDEO_SCALE = 1.5  # as sharp as a slide on a screen of 1920 × 1080

_PREFIX = f"f{uuid.uuid4().hex}"  # of a drawing's ids, until it is handed out
_serial_numbers = itertools.count(1)


class FigureRenderer:
    """Make it inside `running_browser()`. It draws no captions, and nothing twice."""

    def __init__(
        self, runner: asyncio.Runner, browser: Browser, language: str, theme: str,
        is_grey: bool = False,
    ) -> None:  # fmt: skip
        self._run, self._browser = runner.run, browser
        self._language, self._theme, self._is_grey = language, theme, is_grey
        self._svgs: dict[str, str] = {}
        self._pngs: dict[tuple[str, tuple[int, int]], bytes] = {}
        self._checked: set[str] = set()  # the characters that there is a font for

    def svg(self, figure: Figure, size: Size) -> str:
        """With ids of its own at each call, so that any number can be put in one page."""
        if (order := self._order(figure, size, PRINT_SCALE)) not in self._svgs:
            self._svgs[order] = self._run(self._page.evaluate("order => studio.svg(order)", order))
        return self._svgs[order].replace(_PREFIX, f"figure{next(_serial_numbers)}")

    def png(self, figure: Figure, size: Size, scale: float = PRINT_SCALE) -> bytes:
        pixels = round(size[0] * scale), round(size[1] * scale)
        return self._png(self._order(figure, size, scale), pixels)

    def pdf(self, figures: Sequence[tuple[Figure, Size]]) -> bytes:
        """A page for each, of its own size."""
        pages = "".join(
            f"<style>@page p{n} {{ size: {width}px {height}px; margin: 0 }}</style>"
            f'<div style="page: p{n}; width: {width}px; height: {height}px; contain: strict">'
            f"{self.svg(figure, (width, height))}</div>"
            for n, (figure, (width, height)) in enumerate(figures)
        )
        self._run(self._page.evaluate("pages => studio.show(pages)", pages))
        return self._run(self._page.pdf(prefer_css_page_size=True, print_background=True))

    def video(
        self, clip: Clip, size: Size, path: Path, scale: float = VIDEO_SCALE
    ) -> Iterator[float]:
        """An MP4 or a GIF, by the ending of the path. It yields the share that is done."""
        from svmviz.export.video import ENCODERS, Film  # FFmpeg is slow to load

        pixels = 2 * round(size[0] * scale / 2), 2 * round(size[1] * scale / 2)

        def pictures() -> Generator[tuple[bytes, int], None, None]:
            for figure, length in clip.pictures():
                yield self._png(self._order(figure, size, scale), pixels), length

        return ENCODERS[path.suffix.lower()](Film(pictures(), clip.count, pixels), path)

    @cached_property
    def _page(self) -> Page:
        page = self._run(open_page(self._browser))
        self._run(check_fonts(page, text("language.name", self._language)))
        options = Options(language=self._language, theme=self._theme)
        self._run(start_player(page, empty_page("figure-studio.js", options)))
        return page

    def _order(self, figure: Figure, size: Size, scale: float) -> str:
        """What the page is asked for, as JSON. It is the same for a figure that recurs."""
        (width, height), (least_width, least_height) = size, LEAST_LAID_OUT
        zoom = max(min(ZOOM, width / least_width, height / least_height), 1)
        order = {
            "figure": figure.plot,
            "colours": asdict(THEMES[self._theme]),
            "isGrey": self._is_grey,
            "size": {"width": width / zoom, "height": height / zoom},
            "options": {"zoom": zoom, "sharpness": zoom * scale, "prefix": _PREFIX},
        }
        written = packed(order).decode()
        if unchecked := {each for each in set(written) - self._checked if not each.isascii()}:
            self._run(check_fonts(self._page, "".join(sorted(unchecked))))
            self._checked |= unchecked
        return written

    def _png(self, order: str, pixels: tuple[int, int]) -> bytes:
        if (order, pixels) not in self._pngs:
            wanted = [order, {"width": pixels[0], "height": pixels[1]}]
            encoded = self._run(self._page.evaluate("order => studio.png(order)", wanted))
            self._pngs[order, pixels] = base64.b64decode(encoded)
        return self._pngs[order, pixels]
