"""A figure of a lesson in motion: a slider swept over its range, or a solid turning."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from svmviz.content import text
from svmviz.course.controls import LessonControl
from svmviz.decks import solid_motion
from svmviz.decks.lesson_pictures import Played, played, stills_of
from svmviz.decks.steady_axes import on_steady_axes
from svmviz.errors import InputError, Listed
from svmviz.explain.numbers import significant
from svmviz.export.plane_figure import as_text
from svmviz.export.shots import FRAME_RATE, HELD_FRAMES, OPENING_FRAMES
from svmviz.export.slides.deck import Clip, Figure, Text
from svmviz.export.slides.heading import headed
from svmviz.export.slides.inline_math import MathRun, as_plain, math_runs
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.spans import sentence_spans
from svmviz.io.lecture import LessonStop

MOST_PICTURES = 41  # of a sweep. C has as many stops
SWEEP_FRAMES = 8 * FRAME_RATE  # from one end to the other, at most a second for each picture
SCRIPTS = {"": "{}", "_": "<sub>{}</sub>", "^": "<sup>{}</sup>"}
LIFT = "kernels", "lift"

Pictures = list[tuple[Figure, int]]


def sliders_of(stop: LessonStop, options: DeckOptions) -> dict[str, str]:
    """The label of each, as plain text, by its name."""
    return {
        name: as_plain(sentence_spans(slider.label, options.language))
        for name, slider in _sliders(played(stop, options)).items()
    }


def clip_of(
    stop: LessonStop, options: DeckOptions, figure: int = 0, slider: str | None = None
) -> Clip:
    """With no `slider`, a figure in three dimensions turns, and any other follows the first."""
    shown = played(stop, options)
    stills, sliders = stills_of(shown, stop, options), _sliders(shown)
    if not 0 <= figure < len(stills):
        raise InputError("figure.number", count=len(stills))
    if slider is None and "scene" in stills[figure].plot["layout"]:
        return _clip(_turning(stills[figure], stop))
    if not sliders:
        raise InputError("figure.no_sliders")
    if slider is not None and slider not in sliders:
        raise InputError("figure.slider", name=slider, choices=Listed(sliders))
    control = sliders[slider or next(iter(sliders))]
    values = _sampled(control)
    return _later(len(values), lambda: _sweep(stop, options, figure, control, values))


def slide_clip(
    shown: Played, stop: LessonStop, options: DeckOptions, figure: int, slider: str | None
) -> Clip | None:
    """It starts and ends with what is on show, which the numbers beside it are about."""
    if slider is None:
        still = stills_of(shown, stop, options)[figure]
        return _clip([(still, OPENING_FRAMES // 3), *_turning(still, stop)])
    if (control := _sliders(shown).get(slider)) is None:  # another control has put it away
        return None
    values = _sampled(control)
    here = values.index(float(str(control.value)))
    # Down to the lowest, up to the highest, and back.
    route = [*values[here:0:-1], *values, *values[-2 : here - 1 if here else None : -1]]
    return _later(len(route), lambda: _sweep(stop, options, figure, control, route))


def _sliders(shown: Played) -> dict[str, LessonControl]:
    return {
        control.name: control
        for control in shown.board.controls
        if control.kind == "slider" and len(control.details["stops"]) > 1
    }


def _sampled(slider: LessonControl) -> list[float]:
    """Evenly spaced stops, with both ends and the one on show."""
    stops: list[float] = slider.details["stops"]
    stride = int(np.ceil((len(stops) - 1) / (MOST_PICTURES - 1)))
    return sorted({*stops[::stride], stops[-1], float(str(slider.value))})


def _turning(still: Figure, stop: LessonStop) -> Pictures:
    rise = solid_motion.rising(still) if (stop.lesson, stop.part) == LIFT else []
    return [*rise, *solid_motion.turning(still)]


def _clip(pictures: Pictures) -> Clip:
    return Clip(len(pictures), lambda: iter(pictures))


def _later(count: int, make: Callable[[], Pictures]) -> Clip:
    """A sweep solves at every stop, which a format that has no video must not wait for.

    So its count includes any stops that turn out to be left out.
    """
    return Clip(count, lambda: iter(make()))


def _sweep(
    stop: LessonStop, options: DeckOptions, figure: int, slider: LessonControl,
    route: Sequence[float],
) -> Pictures:  # fmt: skip
    """Less the values at which the points are unsuitable, or the figures are others."""
    count = len(stills_of(played(stop, options), stop, options))
    found: dict[float, Figure] = {}
    for value in dict.fromkeys(route):
        moved = replace(stop, values={**stop.values, slider.name: value})
        try:
            stills = stills_of(played(moved, options), moved, options)
        except InputError:
            continue
        if len(stills) == count:
            found[value] = stills[figure]
    label = _heading(sentence_spans(slider.label, options.language), options.language)
    named = {
        value: headed(still, label + significant(value), options.theme)
        for value, still in zip(found, on_steady_axes([*found.values()]), strict=True)
    }
    return _timed([named[value] for value in route if value in named])


def _heading(label: Text, language: str) -> str:
    """What comes before the value, in Plotly's tags."""
    written = ""
    for words, style in label:
        for run in math_runs(words) if style == "math" else [MathRun(words)]:
            letters = f"<i>{as_text(run.words)}</i>" if run.is_italic else as_text(run.words)
            written += SCRIPTS[run.level].format(letters)
    return written + (" = " if label[-1].style == "math" else text("figure.colon", language))


def _timed(figures: list[Figure]) -> Pictures:
    beat = min(max(SWEEP_FRAMES // len(figures), 2), FRAME_RATE)
    lengths = [OPENING_FRAMES, *[beat] * (len(figures) - 2), HELD_FRAMES]
    return list(zip(figures, lengths[-len(figures) :], strict=True))
