"""What a lesson's or a lecture's export will hold. Making it finds every fault in the choices."""

from dataclasses import dataclass, field

from svmviz.content import counted
from svmviz.decks.formats import HANDOUT_WRITER, LECTURE_FORMATS
from svmviz.decks.lecture_deck import deck_of
from svmviz.decks.subjects import ANY, Subject, Wish, animation_for, picture_for
from svmviz.errors import InputError
from svmviz.export.options import Options
from svmviz.export.slides.deck import Deck
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import Lecture


@dataclass(frozen=True)
class LecturePlan:
    lecture: Lecture
    format: str
    deck_options: DeckOptions
    wish: Wish = ANY  # for a picture or an animation
    resolution: tuple[int, int] | None = None  # None: in the figure's own shape
    subject: Subject | None = field(init=False, default=None)  # what the wish came to

    def __post_init__(self) -> None:
        options, holds = self.deck_options, LECTURE_FORMATS[self.format].holds
        size = self.resolution or Options.resolution
        Options(resolution=size, theme=options.theme, language=options.language)  # checks them
        if not self.lecture.stops:
            raise InputError("lecture.no_stops")
        if self.format == "mp4" and any(side % 2 for side in size):
            raise InputError("export.even")
        if options.pages == "handout" and self.format != "pdf":
            raise InputError("slides.handout")
        if holds != "deck":
            find = picture_for if holds == "picture" else animation_for
            object.__setattr__(self, "subject", find(self.lecture, self.wish, options))

    @property
    def writer(self) -> str:
        is_handout = self.deck_options.pages == "handout"
        return HANDOUT_WRITER if is_handout else LECTURE_FORMATS[self.format].writer

    @property
    def contents(self) -> str:
        return counted("stops", len(self.lecture.stops), self.deck_options.language)

    def deck(self) -> Deck:
        return deck_of(self.lecture, self.deck_options)
