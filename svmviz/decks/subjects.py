"""Which figure of a lecture a picture or an animation is of, and what that is called."""

from collections.abc import Iterable
from typing import NamedTuple

from svmviz.content import text
from svmviz.decks.survey import Motion, Survey, has_video
from svmviz.errors import InputError, Listed
from svmviz.export.slides.block_html import spoken
from svmviz.io.lecture import LabStop
from svmviz.model.scene import short

LONGEST_NAME = 70  # characters of a caption


class Wish(NamedTuple):
    """As the user gives it, so counted from 1. None leaves the choice open."""

    stop: int | None = None
    figure: int | None = None
    slider: str | None = None


ANY = Wish()


class Subject(NamedTuple):
    stop: int  # from 0, as is the figure
    figure: int
    slider: str | None = None

    @property
    def motion(self) -> Motion:
        return Motion(self.figure, self.slider)


def picture_for(wish: Wish, survey: Survey) -> Subject:
    if (stop := next(filter(survey.figures, _stops(wish, survey)), None)) is None:
        raise InputError("slides.no_figures")
    _check_figure(wish, stop, survey)
    return Subject(stop, (wish.figure or 1) - 1)


def animation_for(wish: Wish, survey: Survey) -> Subject:
    """A stop whose slide has a video comes before the others."""
    stops = _stops(wish, survey)
    for stop in sorted(stops, key=lambda each: not has_video(survey.lecture.stops[each])):
        if wish.slider is None or wish.slider in survey.sliders(stop):
            motions = [each for each in survey.motions(stop) if wish.slider in (None, each.slider)]
            if motions:
                return Subject(stop, *_of_the_figure(wish, motions, stop, survey))
    if wish.slider is None:
        raise InputError("slides.no_animation")
    sliders = Listed(dict.fromkeys(name for stop in stops for name in survey.sliders(stop)))
    key = "idle_slider" if wish.slider in sliders else "no_slider" if sliders else "no_sliders"
    raise InputError(f"slides.{key}", name=short(wish.slider), choices=sliders)


def _of_the_figure(wish: Wish, motions: list[Motion], stop: int, survey: Survey) -> Motion:
    """A solid that is asked for turns, unless a slider is asked for too."""
    if wish.figure is None:
        return motions[0]
    _check_figure(wish, stop, survey)
    if not (own := [each for each in motions if each.figure + 1 == wish.figure]):
        moving = Listed(sorted({each.figure + 1 for each in motions}))
        raise InputError("slides.still_figure", number=wish.figure, choices=moving)
    return min(own, key=lambda each: each.slider is not None)


def _stops(wish: Wish, survey: Survey) -> range:
    stops = range(len(survey.lecture.stops))
    if wish.stop is None:
        return stops
    if wish.stop - 1 not in stops:
        titles = _numbered(map(survey.title, stops))
        raise InputError("slides.no_stop", number=wish.stop, choices=titles)
    return stops[wish.stop - 1 : wish.stop]


def _check_figure(wish: Wish, stop: int, survey: Survey) -> None:
    names = figure_names(stop, survey)
    if wish.figure is not None and not 1 <= wish.figure <= len(names):
        title, choices = survey.title(stop), _numbered(names)
        raise InputError("slides.no_figure", number=wish.figure, title=title, choices=choices)


def _numbered(names: Iterable[str]) -> str:
    return "".join(f"\n{number:4}  {name}" for number, name in enumerate(names, 1))


def figure_names(stop: int, survey: Survey) -> list[str]:
    """The start of each one's caption, as plain text."""
    captions = (" ".join(spoken(figure.caption).split()) for figure in survey.figures(stop))
    return [
        words[: LONGEST_NAME - 1].rstrip() + "…"
        if len(words) > LONGEST_NAME
        else words or text("slides.unnamed", survey.language)
        for words in captions
    ]


def motion_name(stop: int, slider: str | None, survey: Survey) -> str:
    if slider is not None:
        return text("slides.motion.slider", survey.language, label=survey.sliders(stop)[slider])
    found = survey.lecture.stops[stop]
    is_sweep = isinstance(found, LabStop) and found.saved.display.mode == "sweep"
    kind = "sweep" if is_sweep else "run" if isinstance(found, LabStop) else "turn"
    return text(f"slides.motion.{kind}", survey.language)
