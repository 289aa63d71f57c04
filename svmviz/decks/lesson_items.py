"""A lesson's passages as a slide's items, with the values that the page shows."""

from svmviz.content import catalogue, text, worded
from svmviz.course.board import Board
from svmviz.course.controls import LessonControl
from svmviz.course.outline import Passage
from svmviz.course.page_data import equation_values, slot_words
from svmviz.course.prose import is_numeral
from svmviz.course.sides import fitting_digits, pieces
from svmviz.explain.lines import Line, Sentence
from svmviz.export.slides.blocks import blocks_of
from svmviz.export.slides.deck import Block, Equation, Item, Paragraph, Piece, Span, Text, plain
from svmviz.export.slides.spans import (
    Grid,
    Prose,
    bold,
    joined,
    paragraphs_of,
    sentence_spans,
    spans_of,
)


def setup_of(introduction: Passage, language: str, slots: dict[str, str]) -> tuple[Block, ...]:
    """What the audience needs of it. Most only say what to drag, and so have nothing here."""
    words = catalogue(language).get(f"setup.{introduction.lesson}.{introduction.part}")
    return (Paragraph(spans_of(words, slots), "detail"),) if words else ()


class Items:
    def __init__(self, board: Board, has_numbers: bool) -> None:
        self._board, self._language, self._has_numbers = board, board.language, has_numbers
        digits = fitting_digits(board.equations.values())
        self._slots = slot_words(board, digits)
        self._values = equation_values(board, digits) if has_numbers else {}

    def introduction(self, passage: Passage) -> Item:
        blocks, prose = self._body(passage)
        setup = setup_of(passage, self._language, self._slots)
        return Item((*setup, *blocks), prose, waits=False)

    def line(self, passage: Passage, waits: bool) -> Item:
        heading = bold(spans_of(passage.heading, self._slots))
        if passage.kind in ("warning", "question"):
            label = Span(text(f"course.{passage.kind}", self._language), "italic")
            heading = joined([(label,), heading], " ")
        key = f"slide.{passage.lesson}.{passage.part}.{passage.line}"
        cue = spans_of(catalogue(self._language).get(key, ""), self._slots)
        blocks, prose = self._body(passage)
        if heading and cue:
            return Item((Paragraph(heading), Paragraph(cue, "detail"), *blocks), prose, waits)
        return Item((Paragraph(heading or cue), *blocks), prose, waits)

    def circumstances(self) -> Text:
        """The controls, without which the live numbers mean nothing, and what they come to."""
        if not self._has_numbers:
            return ()
        language = self._language
        settings = joined(map(self._setting, self._board.controls), text("deck.list", language))
        if settings:
            before, after = text("deck.settings", language).split("{settings}")
            settings = joined([plain(before), settings, plain(after)], "")
        readouts = [sentence_spans(each, language) for each in self._board.readouts]
        return joined([settings, *readouts], " ")

    def _setting(self, control: LessonControl) -> Text:
        label, details = sentence_spans(control.label, self._language), control.details
        if control.kind in ("button", "toggle"):
            return label if control.value else ()
        if control.kind == "slider":
            value = details["texts"][details["stops"].index(control.value)]
        else:
            value = details["options"][control.value]
        is_symbol = label[-1].style == "math" and control.kind != "choice"
        return joined([label, bold(plain(value))], " = " if is_symbol else " ")

    def _body(self, passage: Passage) -> tuple[tuple[Block, ...], tuple[Text, ...]]:
        """What goes on the slide, and what the speaker says."""
        blocks: list[Block] = []
        prose: list[Text] = []
        for part in paragraphs_of(passage.body, self._slots):
            match part:
                case Prose(words):
                    prose.append(words)
                case Grid():
                    blocks += self._rows(part)
                case str() if part.startswith("$$"):
                    blocks.append(self._equation(part.strip("$")))
                case str():
                    inserted = self._board.inserts.get(part.strip("[]"), ())
                    spoken = [line for line in inserted if self._is_spoken(line)]
                    shown = [line for line in inserted if line not in spoken]
                    blocks += blocks_of(shown, self._language, self._has_numbers)
                    prose += [
                        sentence_spans(s, self._language) for s in spoken if isinstance(s, Sentence)
                    ]
        return tuple(blocks), tuple(prose)

    def _is_spoken(self, line: Line) -> bool:
        """A sentence with no value in it is prose, unless it says whose run the numbers are of."""
        is_of_the_run = self._has_numbers and line in self._board.run_note
        return isinstance(line, Sentence) and not line.values and not is_of_the_run

    def _equation(self, key: str) -> Equation:
        shown = (
            Piece(
                operator,
                worded(latex, self._language),
                "" if is_numeral(latex) else self._values.get(f"{key} {index}", ""),
            )
            for index, (operator, latex) in enumerate(pieces(key))
        )
        return Equation(tuple(shown), self._values.get(f"{key} verdict", ""))

    def _rows(self, grid: Grid) -> list[Paragraph]:
        """A deck's table has plain cells, so one with mathematics in it is read out row by row."""
        colon, comma = (text(f"deck.{name}", self._language) for name in ("colon", "list"))

        def named(heading: Text, cell: Text) -> Text:
            is_symbol = [span.style for span in heading] == ["math"]
            return joined([heading, cell], " = " if is_symbol else colon)

        return [
            Paragraph(joined(map(named, grid.headings, row), comma), "detail") for row in grid.rows
        ]
