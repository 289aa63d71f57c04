"""A lesson's passages as a slide's items, with the values that the page shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from svmviz.content import catalogue, text, worded
from svmviz.course.board import Board
from svmviz.course.controls import LessonControl
from svmviz.course.outline import Passage
from svmviz.course.page_data import equation_values, slot_words
from svmviz.course.prose import is_numeral
from svmviz.course.sides import fitting_digits
from svmviz.explain.lines import Line, Sentence
from svmviz.explain.pieces import pieces
from svmviz.export.slides.blocks import blocks_of
from svmviz.export.slides.deck import (
    Block,
    Equation,
    Item,
    Paragraph,
    Piece,
    Span,
    Table,
    Text,
    plain,
)
from svmviz.export.slides.spans import (
    Prose,
    bold,
    joined,
    paragraphs_of,
    sentence_spans,
    spans_of,
)

CROSS, SPACE = "✗", r"\quad"


def setup_of(introduction: Passage, language: str, slots: dict[str, str]) -> tuple[Block, ...]:
    """What the audience needs of it. Most only say what to drag, and so have nothing here."""
    words = catalogue(language).get(f"setup.{introduction.lesson}.{introduction.part}")
    return (Paragraph(spans_of(words, slots), "detail"),) if words else ()


class Items:
    def __init__(self, board: Board, has_numbers: bool) -> None:
        self._board, self._language, self._has_numbers = board, board.language, has_numbers
        digits = fitting_digits(board.equations.values())
        self._slots = slot_words(board, digits)
        self._values = equation_values(board, digits)

    def introduction(self, passage: Passage) -> Item:
        body = list(self._body(passage))
        setup = setup_of(passage, self._language, self._slots)
        blocks = (block for block, is_shown in body if is_shown)
        prose = (b.text for b, is_shown in body if isinstance(b, Paragraph) and not is_shown)
        return Item((*setup, *blocks), tuple(prose), waits=False)

    def line(self, passage: Passage, waits: bool) -> Item:
        heading = bold(spans_of(passage.heading, self._slots))
        if passage.kind in ("warning", "question"):
            label = Span(text(f"course.{passage.kind}", self._language), "italic")
            heading = joined([(label,), heading], " ")
        key = f"slide.{passage.lesson}.{passage.part}.{passage.line}"
        cue = spans_of(catalogue(self._language).get(key, ""), self._slots)
        body = list(self._body(passage))
        headed = [Paragraph(heading)] if heading else []
        said = [Paragraph(cue, "detail" if heading else "point")] if cue else []
        return Item(
            (*headed, *said, *(block for block, is_shown in body if is_shown)),
            _spoken(body),
            waits,
            in_full=(*headed, *(block for block, _ in body)),
        )

    def settings(self) -> Text:
        """The controls that the live numbers depend on. A switch shows in the figure itself."""
        controls = [c for c in self._board.controls if c.kind not in ("button", "toggle")]
        settings = map(self._setting, controls if self._has_numbers else [])
        return joined(settings, text("deck.list", self._language))

    def readout(self) -> Text:
        return joined((sentence_spans(each, self._language) for each in self._board.readouts), " ")

    def _setting(self, control: LessonControl) -> Text:
        reworded = f"on_a_slide.{control.label.key}"
        said = control.label._replace(key=reworded) if reworded in catalogue() else control.label
        label, details = sentence_spans(said, self._language), control.details
        if control.kind == "slider":
            value = details["texts"][details["stops"].index(control.value)]
        else:
            value = details["options"][control.value]
        is_symbol = label[-1].style == "math" and control.kind != "choice"
        return joined([label, bold(plain(value))], " = " if is_symbol else " ")

    def _body(self, passage: Passage) -> Iterator[tuple[Block, bool]]:
        """Each with whether it goes on the slide. The speaker says the rest."""
        for part in paragraphs_of(passage.body, self._slots):
            match part:
                case Prose(words):
                    yield Paragraph(words), False
                case Table():
                    yield part, True
                case str() if part.startswith("$$"):
                    yield self._equation(part.strip("$"), passage.kind == "warning"), True
                case str():
                    yield from self._inserted(self._board.inserts.get(part.strip("[]"), ()))

    def _inserted(self, lines: Sequence[Line]) -> Iterator[tuple[Block, bool]]:
        for is_spoken, group in groupby(lines, self._is_spoken):
            for block in blocks_of(list(group), self._language, self._has_numbers):
                yield block, not is_spoken

    def _is_spoken(self, line: Line) -> bool:
        """A sentence with no value in it is prose, unless it says whose run the numbers are of."""
        is_of_the_run = self._has_numbers and line in self._board.run_note
        return isinstance(line, Sentence) and not line.values and not is_of_the_run

    def _equation(self, key: str, is_mistake: bool) -> Equation:
        """A mistake keeps its cross without the numbers, or it would read as true."""
        values = self._values if self._has_numbers else {}
        shown = (
            Piece(
                operator,
                worded(latex, self._language),
                "" if is_numeral(latex) else values.get(f"{key} {index}", ""),
            )
            for index, (operator, latex) in enumerate(pieces(key))
        )
        verdict = self._values.get(f"{key} verdict", "")
        is_kept = self._has_numbers or (is_mistake and verdict == CROSS)
        return Equation(tuple(shown), verdict if is_kept else "")


def _spoken(body: Sequence[tuple[Block, bool]]) -> tuple[Text, ...]:
    """The prose, with any equation that stands in the middle of a sentence."""
    paragraphs: list[Text] = []
    is_unfinished = False
    for block, is_shown in body:
        if isinstance(block, Paragraph) and not is_shown:
            paragraphs.append(block.text)
            is_unfinished = block.text[-1].words[-1].isalpha()
        elif isinstance(block, Equation) and is_unfinished:
            latex = " ".join(f"{p.operator or SPACE} {p.latex}" for p in block.pieces)
            paragraphs.append((Span(latex.removeprefix(f"{SPACE} "), "math"),))
    return tuple(paragraphs)
