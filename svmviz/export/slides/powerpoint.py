"""Writes a deck as a PowerPoint file."""

import tempfile
import uuid
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from pptx.presentation import Presentation

from svmviz.content import text
from svmviz.export.browser import running_browser
from svmviz.export.rendering import FigureRenderer
from svmviz.export.slides.deck import Deck
from svmviz.export.slides.inline_math import as_plain
from svmviz.export.slides.layout import Typesetter
from svmviz.export.slides.office_xml import allowed, element, escaped
from svmviz.export.slides.order import DeckOrder
from svmviz.export.slides.pages import Page, PlacedFigure
from svmviz.export.slides.powerpoint_master import NAME, empty_presentation
from svmviz.export.slides.powerpoint_slide import SlideWriter

LONGEST_PROPERTY = 255  # characters
_SECTIONS = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"


def write_pptx(order: DeckOrder, path: Path) -> Iterator[float]:
    """Yields the share that is done."""
    deck, options = order.deck(), order.deck_options
    presentation = empty_presentation(deck.theme)
    with running_browser() as (runner, browser), tempfile.TemporaryDirectory() as folder:
        typesetter = Typesetter(runner, browser, deck)
        renderer = FigureRenderer(runner, browser, deck.language, deck.theme, options.is_grey)
        pages = typesetter.pages()
        played = _played(pages) if options.has_video else [[] for _ in pages]
        # A page is about as much work as one picture of a clip.
        clips = [each.figure.clip for figures in played for each in figures if each.figure.clip]
        done, total = 0, len(pages) + sum(clip.count for clip in clips) + 1
        for page, playing in zip(pages, played, strict=True):
            slide = SlideWriter(presentation, page, deck.language, typesetter.png)
            for placed in page.figures:
                size, clip = (placed.box.width, placed.box.height), placed.figure.clip
                still = renderer.png(placed.figure, size)
                if clip and any(placed is each for each in playing):
                    mp4 = Path(folder) / "clip.mp4"
                    for share in renderer.video(clip, size, mp4):
                        yield (done + share * clip.count) / total
                    done += clip.count
                    slide.add_video(placed, still, mp4, _seconds(mp4))
                else:
                    slide.add_picture(placed, still)
            slide.finish()
            done += 1
            yield done / total
    _add_sections(presentation, pages, deck.language)
    _describe(presentation, deck)
    presentation.save(str(path))
    yield 1.0


def _played(pages: Sequence[Page]) -> list[list[PlacedFigure]]:
    """For each page, the figures that move. A slide that runs on plays them on its last page."""
    following = [*(page.figures for page in pages[1:]), ()]
    return [
        [
            placed
            for placed in page.figures
            if placed.figure.clip
            and all(each.figure.clip is not placed.figure.clip for each in later)
        ]
        for page, later in zip(pages, following, strict=True)
    ]


def _seconds(mp4: Path) -> float:
    import av  # FFmpeg is slow to load

    with av.open(mp4) as video:
        return (video.duration or 0) / av.time_base


def _add_sections(presentation: Presentation, pages: Sequence[Page], language: str) -> None:
    """They group the slides in PowerPoint's list, by lesson."""
    if len({page.section for page in pages} - {""}) < 2:
        return
    sections, slides = "", zip(pages, presentation.slides, strict=True)
    for name, members in groupby(slides, lambda each: each[0].section):
        ids = "".join(f'<p14:sldId id="{slide.slide_id}"/>' for _, slide in members)
        name = escaped(name or text("powerpoint.untitled", language))
        sections += (
            f'<p14:section name="{name}" id="{{{str(uuid.uuid4()).upper()}}}">'
            f"<p14:sldIdLst>{ids}</p14:sldIdLst></p14:section>"
        )
    listed = f'<p:ext uri="{_SECTIONS}"><p14:sectionLst>{sections}</p14:sectionLst></p:ext>'
    presentation.element.append(element(f"<p:extLst>{listed}</p:extLst>"))


def _describe(presentation: Presentation, deck: Deck) -> None:
    about = presentation.core_properties
    title = deck.title or "".join(as_plain(slide.title) for slide in deck.slides[:1])
    about.title = allowed(title)[:LONGEST_PROPERTY]
    about.subject = allowed(as_plain(deck.subtitle))[:LONGEST_PROPERTY]
    about.language = text("powerpoint.language_tag", deck.language)
    about.author = about.last_modified_by = NAME
    about.comments = ""
    about.created = about.modified = datetime.now(UTC)
