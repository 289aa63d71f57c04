"""Writes one figure of a lesson or a lecture, as a picture or as an animation."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from svmviz.decks.plan import LecturePlan
from svmviz.decks.subjects import clip_for, figures_in
from svmviz.export.browser import running_browser
from svmviz.export.rendering import FigureRenderer
from svmviz.export.slides.deck import Figure


@contextmanager
def _renderer(plan: LecturePlan) -> Iterator[FigureRenderer]:
    options = plan.deck_options
    with running_browser() as (runner, browser):
        yield FigureRenderer(runner, browser, options.language, options.theme, options.is_grey)


def _figure(plan: LecturePlan) -> Figure:
    assert plan.subject
    return figures_in(plan.subject.stop, plan.deck_options)[plan.subject.figure]


def write_svg(plan: LecturePlan, path: Path) -> Iterator[float]:
    figure = _figure(plan)
    yield 0.3
    with _renderer(plan) as renderer:
        yield 0.7
        path.write_text(renderer.svg(figure, plan.resolution or (960, 540)), encoding="utf-8")
    yield 1


def write_png(plan: LecturePlan, path: Path) -> Iterator[float]:
    figure = _figure(plan)
    yield 0.3
    with _renderer(plan) as renderer:
        yield 0.7
        path.write_bytes(renderer.png(figure, plan.resolution or (960, 540)))
    yield 1


def write_clip(plan: LecturePlan, path: Path) -> Iterator[float]:
    assert plan.subject
    clip = clip_for(plan.subject, plan.deck_options)
    with _renderer(plan) as renderer:
        yield from renderer.video(clip, plan.resolution or (960, 540), path)
