"""Prints many papers at once, which is far quicker than one by one, and then parts them."""

import asyncio
import html
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, pairwise, takewhile
from math import ceil
from pathlib import Path
from string import Template

import pypdfium2
from playwright.async_api import Page

from svmviz.content import text
from svmviz.export.browser import check_fonts, open_page, running_browser
from svmviz.export.page import embedded_fonts
from svmviz.player.files import STATIC

TABS = 2  # each keeps one core busy
_PAGE = Template(Path(__file__).with_name("paper.html").read_text(encoding="utf-8"))


@contextmanager
def running_printer(language: str, names: str) -> Iterator[Callable[[Sequence[str]], list[bytes]]]:
    """It turns the papers' HTML into a PDF from each tab. `names` may need fonts of their own."""
    styles = [(STATIC / f"{name}.css").read_text(encoding="utf-8") for name in ("player", "paper")]
    empty = _PAGE.substitute(
        language=language,
        title=html.escape(text("page.homework", language)),
        styles=embedded_fonts() + "".join(styles),
    )

    async def print_(page: Page, papers: Sequence[str]) -> bytes:
        # The PDF says which page each anchor is on, provided that something links to it.
        body = "".join(
            f'<div id="paper{k}"><a href="#paper{k}"></a>{paper}</div>'
            for k, paper in enumerate(papers)
        )
        await page.evaluate("body => show(body)", body)
        return await page.pdf(format="A4", prefer_css_page_size=True, print_background=True)

    async def print_shared(papers: Sequence[str]) -> list[bytes]:
        share = ceil(len(papers) / TABS)
        parts = (papers[start : start + share] for start in range(0, len(papers), share))
        return await asyncio.gather(*map(print_, tabs, parts))

    with running_browser() as (runner, browser):
        tabs = [runner.run(open_page(browser)) for _ in range(TABS)]
        runner.run(check_fonts(tabs[0], text("language.name", language) + names))
        for tab in tabs:
            runner.run(tab.set_content(empty))
        yield lambda papers: runner.run(print_shared(papers))


class Pile:
    """The papers that have been printed so far."""

    def __init__(self) -> None:
        self._all = pypdfium2.PdfDocument.new()
        self._lengths: list[int] = []

    def add(self, pdf: bytes) -> Iterator[bytes]:
        """Each of its papers, as a file of its own."""
        printed = pypdfium2.PdfDocument(pdf)
        self._all.import_pages(printed)
        for start, end in pairwise([*_first_pages(printed), len(printed)]):
            self._lengths.append(end - start)
            own = pypdfium2.PdfDocument.new()
            own.import_pages(printed, list(range(start, end)))
            yield _saved(own)

    def whole(self, is_two_sided: bool) -> bytes:
        """Blank pages keep students off each other's paper, unless each has only one page."""
        if is_two_sided and max(self._lengths) > 1:
            size, end = self._all.get_page_size(0), 0
            for length in self._lengths:
                end += length
                if length % 2:
                    self._all.new_page(*size, index=end)
                    end += 1
        return _saved(self._all)


def _first_pages(printed: pypdfium2.PdfDocument) -> list[int]:
    anchors = (pypdfium2.raw.FPDF_GetNamedDestByName(printed, b"paper%d" % k) for k in count())
    return [pypdfium2.raw.FPDFDest_GetDestPageIndex(printed, a) for a in takewhile(bool, anchors)]


def _saved(document: pypdfium2.PdfDocument) -> bytes:
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
