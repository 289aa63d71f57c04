"""From the choices in the dialog of slides to a plan, and to the name of its file."""

from dataclasses import fields, replace
from typing import Any

from svmviz.decks.formats import LECTURE_FORMATS
from svmviz.decks.lecture_deck import WHOLE_COURSE, lesson_lecture
from svmviz.decks.plan import LecturePlan
from svmviz.decks.subjects import Wish
from svmviz.decks.survey import Survey
from svmviz.export.slides.order import DeckOptions
from svmviz.hosts.streamlit.slides_exporting import NamedLecture, SlidesExporting
from svmviz.io.lecture import LessonStop
from svmviz.session.lectures import OWN

SCOPES = ("part", "lesson", "course")


def scope_of(slides: SlidesExporting) -> str:
    """Of a lesson. A picture or an animation is of the part on show."""
    is_deck = LECTURE_FORMATS[slides.format].holds == "deck"
    return str(slides.choices.get("scope", "lesson")) if is_deck else "part"


def pagings_of(format_: str) -> list[str]:
    return ["line", "part", *["handout"] * (format_ == "pdf")]


def survey_of(slides: SlidesExporting, language: str) -> Survey:
    """Raises InputError if it is of one part, and the points do not suit that."""
    source, scope = slides.source, scope_of(slides)
    assert source
    key = language, scope if isinstance(source, LessonStop) else None
    if key not in slides.surveys:
        if isinstance(source, NamedLecture):
            lecture = source.lecture
        else:
            name = WHOLE_COURSE if scope == "course" else source.lesson
            lecture = lesson_lecture(
                name, language, source.part if scope == "part" else None, source
            )
        slides.surveys[key] = Survey(lecture, language)
    found: Survey = slides.surveys[key]
    return found


def chosen(slides: SlidesExporting) -> dict[str, Any]:
    """Only what makes a difference to the format."""
    offered = LECTURE_FORMATS[slides.format].choices
    found = {name: value for name, value in slides.choices.items() if name in offered}
    if found.get("pages") not in pagings_of(slides.format):
        found.pop("pages", None)
    return found


def plan_of(slides: SlidesExporting, survey: Survey) -> LecturePlan:
    choices = chosen(slides)
    options = {
        each.name: choices[each.name] for each in fields(DeckOptions) if each.name in choices
    }
    return LecturePlan(
        replace(survey.lecture, title=choices.get("title", "").strip() or survey.lecture.title),
        slides.format,
        DeckOptions(survey.language, **options),
        Wish(*map(choices.get, Wish._fields)),
        choices.get("resolution"),
        survey,
    )


def ending_of(format_: str) -> str:
    """Beamer's source comes with its figures."""
    return "zip" if format_ == "tex" else format_


def file_name(slides: SlidesExporting, plan: LecturePlan) -> str:
    source, subject = slides.source, plan.subject
    assert source
    if isinstance(source, NamedLecture):
        words = [plan.lecture.file_stem if source.name == OWN else source.name]
        words += [f"stop-{subject.stop + 1}"] if subject else []
    else:
        names = {"part": [source.lesson, source.part], "lesson": [source.lesson]}
        words = names.get(scope_of(slides), ["svm-course"])
    if subject:
        words += [f"figure-{subject.figure + 1}", *filter(None, [subject.slider])]
    words += ["handout"] * (plan.deck_options.pages == "handout")
    return f"{'-'.join(words).replace('_', '-')}.{ending_of(plan.format)}"
