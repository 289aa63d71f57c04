"""Marks one row's cells, and finds those that a spreadsheet has changed or nobody could read."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from svmviz.errors import Message
from svmviz.exercises.homework_file import Sheet, column_name
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.marks import BlankMark, marked
from svmviz.exercises.questions.question import Blank
from svmviz.model.scene import short

# Days since 1900, from January 1930 (which Excel makes of 1/30) to the end of 2099.
SERIALS = range(10_959, 73_051)
_SERIAL = re.compile(r"([0-9]{5})(?:[.,]0+)?")
_MONTH = (
    "(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[iy]|ju[nil]|aug|ago|aoû|sep|o[ck]t|nov|d[eéi][cz])"
)
_DATE = re.compile(
    rf"\d+[-./ ]*{_MONTH}.*|{_MONTH}\w*[-./ ]+\d.*|\d+ ?[年月].*|\d+([-./])\d+\1\d+\.?(?:[ t].*)?",
    re.IGNORECASE,
)


class Answered(NamedTuple):
    question: AnyQuestion
    mark: BlankMark
    words: str  # the student's

    @property
    def column(self) -> str:
        return column_name(self.question, self.mark.blank)

    @property
    def is_slip(self) -> bool:
        return self.mark.verdict in ("wrong", "coarse")


def answered(sheet: Sheet, answers: Mapping[str, str]) -> list[Answered]:
    found = []
    for question in sheet.questions:
        words = {
            blank.name: _restored(question, blank, answers.get(column_name(question, blank), ""))
            for blank in question.blanks
        }
        found += [Answered(question, m, words[m.blank.name]) for m in marked(question, words)]
    return found


def _restored(question: AnyQuestion, blank: Blank, words: str) -> str:
    """Where the comma is the decimal mark, a workbook keeps the points 1,3 as the number 1.3."""
    if blank.form == "points" and re.fullmatch(r"[1-9]\.[1-9]", words):
        key = question.key[blank.name]
        if isinstance(key, frozenset) and max(key, default=0) < 10:  # or 1.1 may have been 1,10
            return words.replace(".", " ")
    return words


def unreadable(cells: list[Answered]) -> Iterator[Message]:
    for cell in cells:
        said = {"column": cell.column, "value": short(cell.words)}
        if _is_date(cell):
            yield Message("grading.problem.date", **said)
        elif cell.mark.verdict == "unreadable":
            blank = cell.mark.blank
            choices = " / ".join(word for word, _ in blank.options)
            yield Message(f"grading.problem.unreadable.{blank.form}", **said, choices=choices)


def _is_date(cell: Answered) -> bool:
    """A number that is right, or that follows from earlier ones, is not taken for a date."""
    if cell.mark.has_credit or cell.mark.slips:
        return False
    if serial := _SERIAL.fullmatch(cell.words):
        return int(serial[1]) in SERIALS
    return cell.mark.verdict == "unreadable" and bool(_DATE.fullmatch(cell.words))
