"""What a lecture's stops have to offer: their figures, controls and animations."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from svmviz.course.controls import LessonControl
from svmviz.decks.clips import clip_of, sliders_of
from svmviz.decks.lab_slides import lab_figures
from svmviz.decks.lesson_figures import video_of
from svmviz.decks.lesson_pictures import played, stills_of
from svmviz.decks.lesson_slides import needs_points
from svmviz.errors import InputError
from svmviz.export.slides.deck import Clip, Figure
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop
from svmviz.player.protocol import packed
from svmviz.session import pages
from svmviz.session.lectures import stop_title
from svmviz.session.playing import empty_board
from svmviz.session.stops import session_at


class Motion(NamedTuple):
    figure: int  # from 0
    slider: str | None = None  # that is swept. Without one, a solid turns or the Lab plays


class Survey:
    """It remembers its answers, which a dialog asks for again at every choice. Stops are from 0."""

    def __init__(self, lecture: Lecture, language: str) -> None:
        self.lecture, self.language = lecture, language
        self._options = DeckOptions(language)
        self.figures = cache(self._figures)
        self.sliders = cache(self._sliders)
        self.motions = cache(self._motions)

    def title(self, stop: int) -> str:
        return stop_title(self.lecture.stops[stop], self.language)

    @cached_property
    def fault(self) -> InputError | None:
        """Of the first part that cannot be shown on the points and controls that it was given."""
        for index, stop in enumerate(self.lecture.stops):
            if isinstance(stop, LabStop) or not needs_points(stop):
                continue
            if stop.points or stop.asked or stop.values:
                try:
                    played(stop, self._options)
                except InputError as reason:
                    if len(self.lecture.stops) == 1:
                        return reason.with_traceback(None)
                    title = self.title(index)
                    return InputError("deck.stop", number=index + 1, title=title, reason=reason)
        return None

    def _figures(self, stop: int) -> tuple[Figure, ...]:
        return figures_in(self.lecture.stops[stop], self._options)

    def _sliders(self, stop: int) -> dict[str, str]:
        """The label of each, by its name."""
        found = self.lecture.stops[stop]
        return sliders_of(found, self._options) if isinstance(found, LessonStop) else {}

    def _motions(self, stop: int) -> list[Motion]:
        """Each figure with each thing that moves it. The one that its slide plays comes first."""
        found = self.lecture.stops[stop]
        if isinstance(found, LabStop):
            return [
                Motion(n) for n, each in enumerate(lab_figures(found, self._options)) if each.clip
            ]
        stills = self.figures(stop)
        motions = [Motion(n) for n, each in enumerate(stills) if "scene" in each.plot["layout"]]
        for name in self.sliders(stop):
            motions += [Motion(n, name) for n in self._moved_by(name, found, stills)]
        return sorted(motions, key=lambda each: each != video_of(found))

    def _moved_by(self, slider: str, stop: LessonStop, stills: tuple[Figure, ...]) -> list[int]:
        moved: set[int] = set()
        for others in self._along(slider, stop):
            pairs = enumerate(zip(stills, others, strict=False))
            moved |= {n for n, (one, other) in pairs if packed(one.plot) != packed(other.plot)}
            if len(moved) == len(stills):
                break
        return sorted(moved)

    def _along(self, slider: str, stop: LessonStop) -> Iterator[tuple[Figure, ...]]:
        """The figures with the slider at its middle and at its ends."""
        values = controls_of(stop)[slider].details["stops"]
        for value in (values[len(values) // 2], values[0], values[-1]):
            moved = replace(stop, values={**stop.values, slider: value})
            with suppress(InputError):  # a sweep leaves out any value that the points do not suit
                yield figures_in(moved, self._options)


def figures_in(stop: Stop, options: DeckOptions) -> tuple[Figure, ...]:
    """Even of a stop that shows only its equations."""
    if isinstance(stop, LabStop):
        return lab_figures(stop, replace(options, has_video=False))
    return stills_of(played(stop, options), stop, options)


def clip_in(stop: Stop, motion: Motion, options: DeckOptions) -> Clip:
    if isinstance(stop, LessonStop):
        return clip_of(stop, options, motion.figure, motion.slider)
    clip = lab_figures(stop, replace(options, has_video=True))[motion.figure].clip
    assert clip
    return clip


def has_video(stop: Stop) -> bool:
    """Whether its slide has one."""
    return stop.click == "play" if isinstance(stop, LabStop) else bool(video_of(stop))


def controls_of(stop: LessonStop) -> dict[str, LessonControl]:
    """Those that have a value, even if the points do not suit the part as they stand."""
    session = session_at(stop, "en")
    board = empty_board(session, "light", dict(stop.values))
    pages.open_part(session).play(board)
    return {control.name: control for control in board.controls if control.kind != "button"}


def on_own_examples(lecture: Lecture) -> list[LessonStop]:
    """Of a `lesson_lecture`: the parts that what was on show does not suit, as their notes say."""
    return [stop for stop in lecture.stops if isinstance(stop, LessonStop) and stop.note]
