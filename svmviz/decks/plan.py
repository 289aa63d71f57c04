"""What a lesson's or a lecture's export will hold. Making it finds every fault in the choices."""

from dataclasses import InitVar, dataclass, field, replace

from svmviz.content import text
from svmviz.decks.formats import HANDOUT_WRITER, LECTURE_FORMATS
from svmviz.decks.lecture_deck import deck_of
from svmviz.decks.subjects import ANY, Subject, Wish, animation_for, motion_name, picture_for
from svmviz.decks.survey import Survey
from svmviz.errors import InputError
from svmviz.export.options import PRINT_SCALE, Options
from svmviz.export.slides.deck import Deck
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import Lecture
from svmviz.model.settings import check_choice

FIGURE_SIZE = 960, 540  # px, at which a figure's type is as large, for its size, as on a slide


@dataclass(frozen=True)
class LecturePlan:
    lecture: Lecture
    format: str
    deck_options: DeckOptions
    wish: Wish = field(default=ANY, compare=False)  # for a picture or an animation
    resolution: tuple[int, int] | None = None  # None: one that suits the figure
    survey: InitVar[Survey | None] = None  # of the same stops, if one has been made already
    subject: Subject | None = field(init=False, default=None)  # what the wish came to
    contents: str = field(init=False, default="")  # the same in words

    def __post_init__(self, survey: Survey | None) -> None:
        self._check_choices()
        survey = survey or Survey(self.lecture, self.deck_options.language)
        if self.holds == "deck":
            if survey.fault:
                raise survey.fault
            return
        subject = (picture_for if self.holds == "picture" else animation_for)(self.wish, survey)
        object.__setattr__(self, "subject", subject)
        object.__setattr__(self, "resolution", self.resolution or self._usual_size(subject, survey))
        object.__setattr__(self, "contents", self._described(subject, survey))

    @property
    def holds(self) -> str:
        return LECTURE_FORMATS[self.format].holds

    @property
    def writer(self) -> str:
        return "svmviz.decks.whole_deck:write_deck" if self.holds == "deck" else self.file_writer

    @property
    def file_writer(self) -> str:
        is_handout = self.deck_options.pages == "handout"
        return HANDOUT_WRITER if is_handout else LECTURE_FORMATS[self.format].writer

    def deck(self) -> Deck:
        can_play = "has_video" in LECTURE_FORMATS[self.format].choices
        options = self.deck_options
        return deck_of(self.lecture, replace(options, has_video=options.has_video and can_play))

    def _check_choices(self) -> None:
        check_choice("format", self.format, tuple(LECTURE_FORMATS))
        options, size = self.deck_options, self.resolution or Options.resolution
        Options(resolution=size, theme=options.theme, language=options.language)  # as for a run
        if not self.lecture.stops:
            raise InputError("lecture.no_stops")
        if self.holds == "animation" and any(side % 2 for side in size):
            raise InputError("slides.even")
        if options.pages == "handout" and self.format != "pdf":
            raise InputError("slides.handout")

    def _usual_size(self, subject: Subject, survey: Survey) -> tuple[int, int]:
        """A video has the shape of a screen, and a picture that of its figure."""
        if self.holds == "animation":
            return Options.resolution
        width, height = FIGURE_SIZE
        aspect = survey.figures(subject.stop)[subject.figure].aspect
        return min(max(round(aspect * height), height), width) if aspect else width, height

    def _described(self, subject: Subject, survey: Survey) -> str:
        assert self.resolution
        language, scale = survey.language, PRINT_SCALE if self.format == "png" else 1
        width, height = (scale * side for side in self.resolution)
        figure = text(
            "slides.figure_of", language, number=subject.figure + 1,
            count=len(survey.figures(subject.stop)), title=survey.title(subject.stop),
        )  # fmt: skip
        size = text("export.picture", language, width=width, height=height)
        if self.holds == "picture":
            return text("slides.picture", language, figure=figure, size=size)
        motion = motion_name(subject.stop, subject.slider, survey)
        return text("slides.animation", language, figure=figure, motion=motion, size=size)
