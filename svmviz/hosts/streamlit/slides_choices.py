"""What the dialog of slides shows: the formats, and the choices that matter to the chosen one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from svmviz.content import counted
from svmviz.course.outline import outline
from svmviz.decks.formats import LECTURE_FORMATS
from svmviz.decks.plan import LecturePlan
from svmviz.decks.subjects import Subject, Wish, figure_names, motion_name
from svmviz.decks.survey import Motion, Survey, on_own_examples
from svmviz.errors import InputError
from svmviz.export.slides.order import DeckOptions
from svmviz.figures.theme import THEMES
from svmviz.hosts.streamlit import slides_plans
from svmviz.hosts.streamlit.current import language, text
from svmviz.hosts.streamlit.export_dialog import NO_CHOICE, RESOLUTIONS, make_or_download
from svmviz.hosts.streamlit.slides_exporting import NamedLecture, SlidesExporting
from svmviz.hosts.streamlit.widgets import bound, choice, plain, row
from svmviz.io.lecture import LONGEST_TITLE

SWITCHES = ("has_numbers", "has_video", "is_grey")


def show_choices(slides: SlidesExporting) -> None:
    if slides.page is None:  # a late request, after the dialog was closed
        return
    left, right = st.columns(2, gap="medium")
    with left:
        _formats(slides)
    survey, plan, refusal = None, None, None
    try:
        survey = slides_plans.survey_of(slides, language())
        plan = slides_plans.plan_of(slides, survey)
    except InputError as error:
        refusal = error
    with right.container(gap="xsmall"):
        if LECTURE_FORMATS[slides.format].holds == "deck":
            _of_a_deck(slides, survey)
        elif survey:
            _of_a_figure(slides, survey, plan)
        _of_the_look(slides)
    if plan:
        st.markdown(_contents(slides, plan))
    else:
        st.error(plain(refusal))
    start = partial(_start, slides, plan) if plan else None
    is_current = slides.download is not None and slides.download.subject == plan
    make_or_download(slides, slides_plans.ending_of(slides.format), start, is_current)


def _start(slides: SlidesExporting, plan: LecturePlan) -> None:
    slides.make(plan, subject=plan, name=slides_plans.file_name(slides, plan))


def _formats(slides: SlidesExporting) -> None:
    names = list(LECTURE_FORMATS)
    st.radio(
        text("export.choice.format"),
        names,
        names.index(slides.format),
        lambda name: text(f"slides.format.{name}"),
        captions=[text(f"slides.about.{name}") for name in names],
        **bound("slides-format", slides.format, partial(slides.choose, "format")),
    )


def _pick(
    slides: SlidesExporting, name: str, options: Sequence[Any], value: Any,
    describe: Callable[[Any], str] | None = None,
) -> None:  # fmt: skip
    """`NO_CHOICE` stands for None."""
    table = "export" if name in ("theme", "resolution") else "slides"
    choice(
        f"slides-{name}",
        text(f"{table}.choice.{name}"),
        options,
        value,
        lambda new: slides.choose(name, new or None),
        describe or (lambda option: text(f"{table}.{name}.{option}")),
    )


def _of_a_deck(slides: SlidesExporting, survey: Survey | None) -> None:
    if not isinstance(slides.source, NamedLecture):
        _pick(slides, "scope", slides_plans.SCOPES, slides_plans.scope_of(slides))
    if "pages" in LECTURE_FORMATS[slides.format].choices:
        pages = slides_plans.chosen(slides).get("pages", DeckOptions.pages)
        _pick(slides, "pages", slides_plans.pagings_of(slides.format), pages)
    title = slides.choices.get("title", "")
    st.text_input(
        text("export.choice.title"),
        title,
        LONGEST_TITLE,
        placeholder=survey.lecture.title if survey else None,
        **bound("slides-title", title, partial(slides.choose, "title")),
    )


def _of_a_figure(slides: SlidesExporting, survey: Survey, plan: LecturePlan | None) -> None:
    subject = plan and plan.subject
    if isinstance(slides.source, NamedLecture):
        stops = range(1, len(survey.lecture.stops) + 1)
        stop = subject.stop + 1 if subject else slides.choices.get("stop")
        _pick(slides, "stop", stops, stop, lambda n: f"{n}. {survey.title(n - 1)}")
    if plan and subject:
        is_moving = plan.holds == "animation"
        stills = [Motion(figure) for figure in range(len(survey.figures(subject.stop)))]
        _within_a_stop(
            slides, survey, subject, survey.motions(subject.stop) if is_moving else stills
        )


def _within_a_stop(
    slides: SlidesExporting, survey: Survey, subject: Subject, motions: list[Motion]
) -> None:
    def pick(name: str, options: dict[Motion, str], shown: Motion) -> None:
        def take(new: Motion) -> None:  # all three, or the plan might look in another stop
            slides.choices |= Wish(subject.stop + 1, new.figure + 1, new.slider)._asdict()

        label = text(f"slides.choice.{name}")
        choice(f"slides-{name}", label, list(options), shown, take, options.__getitem__)

    if LECTURE_FORMATS[slides.format].holds == "animation":
        firsts: dict[str | None, Motion] = {}
        for each in motions:
            firsts.setdefault(each.slider, each)
        ways = {m: _opening(motion_name(subject.stop, m.slider, survey)) for m in firsts.values()}
        pick("slider", ways, firsts[subject.slider])
    names = figure_names(subject.stop, survey)
    figures = sorted(each for each in motions if each.slider == subject.slider)
    pick("figure", {m: f"{m.figure + 1}. {names[m.figure]}" for m in figures}, subject.motion)


def _of_the_look(slides: SlidesExporting) -> None:
    offered = LECTURE_FORMATS[slides.format].choices
    with row():
        if "resolution" in offered:
            size = slides.choices.get("resolution") or NO_CHOICE
            _pick(slides, "resolution", [NO_CHOICE, *RESOLUTIONS], size, _size_name)
        _pick(slides, "theme", list(THEMES), slides.choices["theme"])
    for name in filter(offered.__contains__, SWITCHES):
        is_on = slides.choices.get(name, getattr(DeckOptions, name))
        change = partial(slides.choose, name)
        st.checkbox(text(f"slides.choice.{name}"), is_on, **bound(f"slides-{name}", is_on, change))


def _size_name(size: tuple[int, int] | str) -> str:
    return "×".join(map(str, size)) if size else text("slides.usual_size")


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]


def _contents(slides: SlidesExporting, plan: LecturePlan) -> str:
    is_lecture = isinstance(slides.source, NamedLecture)
    count = counted("stops" if is_lecture else "parts", len(plan.lecture.stops), language())
    about = [f"**{plain(_opening(plan.contents) or count)}**{text('ui.full_stop')}"]
    if is_lecture:
        return about[0]
    about.append(text("slides.on_show" if len(plan.lecture.stops) == 1 else "slides.others"))
    if stops := on_own_examples(plan.lecture):
        titles = [outline(s.lesson, language())[s.part][0].part_title for s in stops]
        about.append(plain(text("slides.fallen_back", parts=text("deck.list").join(titles))))
    return " ".join(about)
