"""A lecture as a deck, and a lesson as a lecture."""

from dataclasses import replace

from svmviz.content import DEFAULT_LANGUAGE, text
from svmviz.course.contents import NAMES
from svmviz.course.outline import lesson_title, opening_question, outline
from svmviz.decks.lab_slides import lab_slides
from svmviz.decks.lesson_figures import played
from svmviz.decks.lesson_slides import lesson_slides, needs_points, unfolded
from svmviz.errors import InputError
from svmviz.export.slides.deck import Deck, Slide, Text, plain
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.spans import spans_of
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop
from svmviz.io.scene_file import SavedScene
from svmviz.model.settings import check_choice
from svmviz.session import pages, plane
from svmviz.session.lectures import stop_title
from svmviz.session.stops import session_at

WHOLE_COURSE = "all"


def deck_of(lecture: Lecture, options: DeckOptions) -> Deck:
    slides: list[Slide] = []
    language, told = options.language, 0
    for index, stop in enumerate(lecture.stops):
        if not (index and _is_same_part(lecture.stops[index - 1], stop)):
            told = 0
        try:
            first, *rest = (
                lab_slides(stop, options)
                if isinstance(stop, LabStop)
                else lesson_slides(stop, options, told)
            )
        except InputError as reason:
            title, told_why = stop_title(stop, language), reason.told(language)
            raise InputError("deck.stop", number=index + 1, title=title, reason=told_why) from None
        spoken = "" if options.pages == "handout" else stop.note  # a handout is for the class
        note = tuple(plain(line) for line in spoken.splitlines() if line)
        slides += [replace(first, prose=note + first.prose), *rest]
        if isinstance(stop, LessonStop) and stop.showing != "figures":
            told = unfolded(stop)[-1]
    return Deck(lecture.title, _subtitle(lecture, language), tuple(slides), language, options.theme)


def _is_same_part(one: Stop, other: Stop) -> bool:
    if isinstance(one, LessonStop) and isinstance(other, LessonStop):
        return (one.lesson, one.part) == (other.lesson, other.part)
    return False


def _subtitle(lecture: Lecture, language: str) -> Text:
    """The opening question, if it is all of one lesson."""
    lessons = {stop.lesson if isinstance(stop, LessonStop) else "" for stop in lecture.stops}
    if len(lessons) != 1 or "" in lessons:
        return ()
    return spans_of(opening_question(lessons.pop(), language))


def lesson_lecture(
    name: str, language: str, part: str | None = None, shown: LessonStop | None = None
) -> Lecture:
    """A stop for each part, or for the one. `shown` is what the page has on show."""
    check_choice("lesson", name, (*NAMES, WHOLE_COURSE))
    if name == WHOLE_COURSE and part is not None:
        raise InputError("deck.part_of_all")
    if part is not None:
        check_choice("part", part, tuple(outline(name, language)))
        stop = _stop(name, part, shown)
        _check_points(stop, language)
        return Lecture(lesson_title(name, language), (stop,))
    stops = [
        _suitable(_stop(lesson, each, shown), language)
        for lesson in (NAMES if name == WHOLE_COURSE else [name])
        for each in outline(lesson, language)
    ]
    is_whole = name == WHOLE_COURSE
    title = text("deck.course", language) if is_whole else lesson_title(name, language)
    return Lecture(title, tuple(stops))


def _stop(lesson: str, part: str, shown: LessonStop | None) -> LessonStop:
    last_line = outline(lesson, DEFAULT_LANGUAGE)[part][-1].line or None
    own = LessonStop(lesson=lesson, part=part, last_line=last_line)
    if shown is None:
        return own
    if _is_same_part(shown, own):
        return replace(shown, line=None, last_line=last_line, showing="both")
    session = pages.at_page(session_at(shown, DEFAULT_LANGUAGE), lesson, part)
    present = plane.shown_history(session).present
    if pages.open_part(session).is_shared and not present.is_sample:
        own = replace(own, points=SavedScene(present.scene))
    return replace(own, values=pages.lesson_state(session).values)


def _check_points(stop: LessonStop, language: str) -> None:
    if needs_points(stop) and (stop.points or stop.asked or stop.values):
        played(stop, DeckOptions(language))


def _suitable(stop: LessonStop, language: str) -> LessonStop:
    """The same, or the part on its own example, with a title that says so."""
    try:
        _check_points(stop, language)
    except InputError as reason:
        part = outline(stop.lesson, language)[stop.part][0].part_title
        return LessonStop(
            lesson=stop.lesson,
            part=stop.part,
            last_line=stop.last_line,
            title=text("deck.own_example", language, part=part),
            note=reason.told(language),
        )
    return stop
