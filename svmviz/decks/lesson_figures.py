"""The figures of a lesson's slide: what the page shows, and a video where motion is the lesson."""

from dataclasses import replace

from svmviz.decks.clips import slide_clip
from svmviz.decks.lesson_pictures import Played, played, stills_of
from svmviz.export.slides.deck import Figure
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import LessonStop

__all__ = ["Played", "figures_of", "played"]

# By lesson and part: the figure that moves, and its slider. With none, it is the lift.
VIDEOS: dict[str, tuple[int, str | None]] = {
    "margin/scale": (0, "k"),
    "soft_margin/sweep": (0, "C"),
    "kernels/lift": (0, None),
    "kernels/infinite": (0, "highest"),
    "regression/sweep": (0, "epsilon"),
    "family/hulls": (0, "nu"),
}


def video_of(stop: LessonStop) -> tuple[int, str | None] | None:
    return VIDEOS.get(f"{stop.lesson}/{stop.part}")


def figures_of(played: Played, stop: LessonStop, options: DeckOptions) -> tuple[Figure, ...]:
    figures = list(stills_of(played, stop, options))
    if options.has_video and (video := video_of(stop)):
        index, slider = video
        clip = slide_clip(played, stop, options, index, slider)
        figures[index] = replace(figures[index], clip=clip)
    return tuple(figures)
