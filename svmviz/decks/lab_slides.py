"""A stop in the Lab as slides."""

from svmviz.export.slides.deck import Figure, Slide, plain
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import LabStop
from svmviz.session.lectures import stop_title


def lab_slides(stop: LabStop, options: DeckOptions) -> list[Slide]:
    return [Slide(plain(stop_title(stop, options.language)))]


def lab_figures(stop: LabStop, options: DeckOptions) -> tuple[Figure, ...]:
    return lab_slides(stop, options)[0].figures
