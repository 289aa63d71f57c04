"""A lesson's stop as slides."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from svmviz.content import text
from svmviz.course.contents import CHECK, SUMMARY
from svmviz.course.outline import Passage, outline, quiz_of
from svmviz.decks.lesson_figures import figures_of, played
from svmviz.decks.lesson_items import Items, setup_of
from svmviz.export.slides.deck import Figure, Item, Paragraph, Slide, Text, plain
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.spans import Prose, joined, paragraphs_of, spans_of
from svmviz.io.lecture import LessonStop
from svmviz.session.lectures import clicked_lines, lines_of


def unfolded(stop: LessonStop) -> range:
    """How many of its part's lines are on show, on arrival and after each click."""
    clicked = clicked_lines(stop)
    first = lines_of(stop).index(clicked[0]) + 1 if clicked else 0
    return range(first, first + max(len(clicked), 1))


def needs_points(stop: LessonStop) -> bool:
    """A quiz and a summary bring their own numbers, and need the room that a picture would take."""
    return stop.part not in (CHECK, SUMMARY) or stop.showing == "figures"


def lesson_slides(stop: LessonStop, options: DeckOptions, told: int = 0) -> list[Slide]:
    """`told` is how many of the part's lines the slides just before have shown."""
    introduction, *lines = outline(stop.lesson, options.language)[stop.part]
    slide = Slide(
        plain(stop.title or introduction.part_title),
        section=text(f"page.{stop.lesson}", options.language),
    )
    counts = unfolded(stop)
    # A stop that adds no line is there to show its last one with other numbers.
    new = range(told if told < counts[-1] else max(counts[0] - 1, 0), counts[-1])
    if needs_points(stop):
        waiting = [(lines[index], index >= counts[0]) for index in new]
        return [_derivation(slide, stop, options, None if told else introduction, waiting)]
    if stop.part == SUMMARY:
        return [_summary(slide, introduction)]
    return [_quiz(slide, introduction, lines[: counts[-1]], k, options.language) for k in new]


def _derivation(
    slide: Slide, stop: LessonStop, options: DeckOptions,
    introduction: Passage | None, lines: Sequence[tuple[Passage, bool]],
) -> Slide:  # fmt: skip
    shown = played(stop, options)
    said = Items(shown.board, options.has_numbers)
    opening = said.introduction(introduction) if introduction else Item((), waits=False)
    items = [said.line(line, waits) for line, waits in lines]
    figures = () if stop.showing == "equations" else figures_of(shown, stop, options)
    prose, blocks = opening.prose, opening.blocks
    if stop.showing == "figures" and figures:
        prose += tuple(paragraph for item in items for paragraph in item.prose)
        items, blocks = [], ()
    # Beside other figures, a long caption would leave the plane too small.
    has_room = len(figures) <= 1 or stop.asked is not None
    readout = said.readout() if has_room and options.has_numbers else ()
    about = joined([readout, said.settings()], " ")
    if said.readout() and not has_room:
        prose = (said.readout(), *prose)
    if figures:  # under which they are on every page
        figures = (_captioned(figures[0], about), *figures[1:])
    elif about and items:
        blocks += (Paragraph(about, "detail"),)
    first = [Item(blocks, waits=False)] if blocks else []
    return replace(slide, items=(*first, *items), figures=figures, prose=prose)


def _captioned(figure: Figure, more: Text) -> Figure:
    return replace(figure, caption=joined([figure.caption, more], " "))


def _summary(slide: Slide, summary: Passage) -> Slide:
    parts = [part for part in paragraphs_of(summary.body, {}) if isinstance(part, Prose)]
    items = (Item((Paragraph(part.text),), waits=False) for part in parts if part.is_listed)
    prose = (part.text for part in parts if not part.is_listed)
    return replace(slide, items=tuple(items), prose=tuple(prose))


def _quiz(
    slide: Slide, introduction: Passage, lines: Sequence[Passage], index: int, language: str
) -> Slide:
    question, options = quiz_of(lines[index])
    asked = [*setup_of(introduction, language, {}), Paragraph(spans_of(question))]
    answer, reasons = list[Paragraph](), list[Text]()
    for letter, option in zip(ascii_uppercase, options, strict=False):
        lettered = joined([plain(f"{letter}."), spans_of(option.answer)], " ")
        asked.append(Paragraph(lettered, "option"))
        if option.is_right:
            answer += [Paragraph(lettered, "answer"), Paragraph(spans_of(option.reason), "detail")]
        else:
            why_not = plain(text("deck.why_not", language, letter=letter))
            reasons.append(joined([why_not, spans_of(option.reason)], " "))
    if len(lines) > 1:
        place = plain(text("deck.question", language, number=index + 1, count=len(lines)))
        slide = replace(slide, title=joined([slide.title, place], text("deck.colon", language)))
    return replace(
        slide, items=(Item(tuple(asked), waits=False), Item(tuple(answer), tuple(reasons)))
    )
