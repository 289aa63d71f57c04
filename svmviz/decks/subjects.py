"""Which figure of a lecture a picture or an animation is of."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from svmviz.content import text
from svmviz.course.controls import LessonControl
from svmviz.decks.clips import clip_of, sliders_of
from svmviz.decks.lab_slides import lab_figures
from svmviz.decks.lesson_figures import VIDEOS, figures_of, played
from svmviz.errors import InputError, Listed
from svmviz.export.slides.deck import Clip, Figure
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop
from svmviz.model.scene import short
from svmviz.player.protocol import packed
from svmviz.session import pages
from svmviz.session.lectures import stop_title
from svmviz.session.playing import empty_board
from svmviz.session.stops import session_at


class Wish(NamedTuple):
    """As the user gives it, so counted from 1. None leaves the choice open."""

    stop: int | None = None
    figure: int | None = None
    slider: str | None = None


ANY = Wish()


class Subject(NamedTuple):
    stop: Stop
    figure: int  # from 0
    slider: str | None = None  # that is swept. Without one, a solid turns or the Lab plays


def figures_in(stop: Stop, options: DeckOptions) -> tuple[Figure, ...]:
    still = replace(options, has_video=False)
    if isinstance(stop, LabStop):
        return lab_figures(replace(stop, showing="both"), still)
    return figures_of(played(stop, still), replace(stop, showing="both"), still)


def clip_for(subject: Subject, options: DeckOptions) -> Clip:
    if isinstance(subject.stop, LessonStop):
        return clip_of(subject.stop, options, subject.figure, subject.slider)
    clip = _playing(subject.stop, options)[subject.figure].clip
    assert clip
    return clip


def _playing(stop: LabStop, options: DeckOptions) -> tuple[Figure, ...]:
    """From the start to the result, unless the stop plays a stretch of its own."""
    if stop.click != "play":
        start = replace(stop.saved, step=0, phase=None)
        stop = replace(stop, saved=start, click="play", last_step=None)
    return lab_figures(replace(stop, showing="both"), replace(options, has_video=True))


def animations_of(stop: Stop, options: DeckOptions) -> Iterator[Subject]:
    """Each figure with each thing that moves it. The one that its slide plays comes first."""
    if isinstance(stop, LabStop):
        yield from (Subject(stop, n) for n, each in enumerate(_playing(stop, options)) if each.clip)
        return
    stills, sliders = figures_in(stop, options), sliders_of(stop, options)
    found = [Subject(stop, n) for n, each in enumerate(stills) if "scene" in each.plot["layout"]]
    for name in sliders:
        found += [Subject(stop, n, name) for n in _moved_by(name, stop, stills, options)]
    yield from sorted(found, key=lambda each: each[1:] != VIDEOS.get((stop.lesson, stop.part)))


def _moved_by(
    slider: str, stop: LessonStop, stills: tuple[Figure, ...], options: DeckOptions
) -> list[int]:
    """The figures that are not the same at its ends and its middle as they are on show."""
    stops, moved = controls_of(stop)[slider].details["stops"], set()
    for value in (stops[len(stops) // 2], stops[0], stops[-1]):
        if len(moved) < len(stills):
            with suppress(InputError):  # the sweep leaves out a value that the points do not suit
                others = figures_in(replace(stop, values={**stop.values, slider: value}), options)
                pairs = enumerate(zip(stills, others, strict=False))
                moved |= {n for n, (one, other) in pairs if packed(one.plot) != packed(other.plot)}
    return sorted(moved)


def controls_of(stop: LessonStop) -> dict[str, LessonControl]:
    """Those that have a value, even if the points do not suit the part as they stand."""
    session = session_at(stop, "en")
    board = empty_board(session, "light", dict(stop.values))
    pages.open_part(session).play(board)
    return {control.name: control for control in board.controls if control.kind != "button"}


def on_own_examples(lecture: Lecture) -> list[LessonStop]:
    """Of a lesson's lecture: the parts that what was on show does not suit, as their notes say."""
    return [stop for stop in lecture.stops if isinstance(stop, LessonStop) and stop.note]


def picture_for(lecture: Lecture, wish: Wish, options: DeckOptions) -> Subject:
    for stop in _stops(lecture, wish, options.language):
        if figures := figures_in(stop, options):
            _check_figure(wish, figures, stop, options.language)
            return Subject(stop, (wish.figure or 1) - 1)
    raise InputError("slides.no_figures")


def animation_for(lecture: Lecture, wish: Wish, options: DeckOptions) -> Subject:
    stops, sliders = _stops(lecture, wish, options.language), dict[str, str]()
    for stop in sorted(stops, key=lambda each: not _has_video(each)):
        own = sliders_of(stop, options) if isinstance(stop, LessonStop) else {}
        sliders |= own
        if wish.slider is not None and wish.slider not in own:
            continue
        found = [a for a in animations_of(stop, options) if wish.slider in (None, a.slider)]
        if found and wish.figure is not None:
            _check_figure(wish, figures_in(stop, options), stop, options.language)
            moving = Listed(sorted({each.figure + 1 for each in found}))
            if not (found := [each for each in found if each.figure + 1 == wish.figure]):
                raise InputError("slides.still_figure", number=wish.figure, choices=moving)
        if found:
            return found[0]
    if wish.slider is None:
        raise InputError("slides.no_animation")
    key = "idle_slider" if wish.slider in sliders else "no_slider" if sliders else "no_sliders"
    raise InputError(f"slides.{key}", name=short(wish.slider), choices=Listed(sliders))


def _has_video(stop: Stop) -> bool:
    return stop.click == "play" if isinstance(stop, LabStop) else (stop.lesson, stop.part) in VIDEOS


def _stops(lecture: Lecture, wish: Wish, language: str) -> tuple[Stop, ...]:
    if wish.stop is None:
        return lecture.stops
    if not 1 <= wish.stop <= len(lecture.stops):
        titles = [stop_title(stop, language) for stop in lecture.stops]
        raise InputError("slides.no_stop", number=wish.stop, choices=_numbered(titles))
    return (lecture.stops[wish.stop - 1],)


def _check_figure(wish: Wish, figures: tuple[Figure, ...], stop: Stop, language: str) -> None:
    if wish.figure is not None and not 1 <= wish.figure <= len(figures):
        names = _numbered([figure_name(figure, language) for figure in figures])
        title = stop_title(stop, language)
        raise InputError("slides.no_figure", number=wish.figure, title=title, choices=names)


def _numbered(names: list[str]) -> str:
    return "".join(f"\n{number:4}  {name}" for number, name in enumerate(names, 1))


def figure_name(figure: Figure, language: str) -> str:
    """The start of its caption, as plain text."""
    return "".join(span.words for span in figure.caption) or text("slides.unnamed", language)
