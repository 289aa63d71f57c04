"""Writes one figure of a lesson or a lecture, as a picture or as an animation."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from svmviz.decks.plan import FIGURE_SIZE, LecturePlan
from svmviz.decks.survey import clip_in, figures_in
from svmviz.export.browser import running_browser
from svmviz.export.rendering import FigureRenderer

STARTED = 0.1  # the share of an animation's work that is done once its browser runs


@contextmanager
def _renderer(plan: LecturePlan) -> Iterator[FigureRenderer]:
    options = plan.deck_options
    with running_browser() as (runner, browser):
        yield FigureRenderer(runner, browser, options.language, options.theme, options.is_grey)


def write_picture(plan: LecturePlan, path: Path) -> Iterator[float]:
    subject, size = plan.subject, plan.resolution
    assert subject
    assert size
    figure = figures_in(plan.lecture.stops[subject.stop], plan.deck_options)[subject.figure]
    yield 0.3
    with _renderer(plan) as renderer:
        yield 0.6
        is_svg = plan.format == "svg"
        drawn = renderer.svg(figure, size).encode() if is_svg else renderer.png(figure, size)
    path.write_bytes(drawn)


def write_animation(plan: LecturePlan, path: Path) -> Iterator[float]:
    subject, pixels = plan.subject, plan.resolution
    assert subject
    assert pixels
    clip = clip_in(plan.lecture.stops[subject.stop], subject.motion, plan.deck_options)
    # More pixels make it sharper, and leave its type as large.
    scale = max(min(pixels) / min(FIGURE_SIZE), 1)
    with _renderer(plan) as renderer:
        yield STARTED
        for share in renderer.video(clip, (pixels[0] / scale, pixels[1] / scale), path, scale):
            yield STARTED + (1 - STARTED) * share
