"""Photographs the player in a headless browser."""

import base64
import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from svmviz.export.browser import launch
from svmviz.export.options import PRINT_SCALE
from svmviz.export.page import empty_page, first_reply
from svmviz.export.plan import Plan
from svmviz.export.shots import Shot, stills
from svmviz.export.showing import Showing
from svmviz.player.film import packed


class Studio:
    def __init__(self, page: Page, showing: Showing) -> None:
        self.page, self._showing = page, showing
        self._camera = page.context.new_cdp_session(page)
        self._known: set[str] = set()
        page.set_content(empty_page("studio.js", showing.plan.options))
        page.wait_for_function("window.studio")
        page.evaluate("reply => studio.open(reply)", packed(first_reply(showing)).decode())

    def show(self, shot: Shot) -> None:
        picture, templates = self._showing.picture(shot), self._showing.markup.templates
        picture["templates"] = {name: templates[name] for name in templates.keys() - self._known}
        self._known |= templates.keys()
        self.page.evaluate("picture => studio.show(picture)", packed(picture).decode())

    def photograph(self, shot: Shot) -> bytes:
        """A PNG that is quick to make, rather than small."""
        self.show(shot)
        taken = self._camera.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode(taken["data"])


@contextmanager
def studio(plan: Plan, scale: int = 1) -> Iterator[Studio]:
    width, height = plan.options.resolution
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        page = browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale, offline=True
        )
        yield Studio(page, Showing(plan))


def write_png(plan: Plan, path: Path) -> Iterator[float]:
    with studio(plan, PRINT_SCALE) as stage:
        yield 0.5
        stage.show(stills(plan)[0])
        with Image.open(io.BytesIO(stage.page.screenshot())) as image:
            image.save(path, "PNG", dpi=(96 * PRINT_SCALE,) * 2)


def write_pdf(plan: Plan, path: Path) -> Iterator[float]:
    pages, (width, height) = stills(plan), plan.options.resolution
    with studio(plan) as stage:
        for done, shot in enumerate(pages, 1):
            stage.show(shot)
            stage.page.evaluate("studio.keepPage()")
            yield 0.5 * done / len(pages)  # printing takes about as long again
        stage.page.evaluate("studio.layOutPages()")
        stage.page.add_style_tag(
            content=f"@page {{ size: {width}px {height}px; margin: 0 }} "
            f".sv-player {{ --sv-height: {height}px; contain: strict; break-inside: avoid }}"
        )
        stage.page.pdf(path=path, prefer_css_page_size=True, print_background=True)
