"""A table of responses, as a spreadsheet or a form saved it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from svmviz.errors import InputError, Listed, Message
from svmviz.exercises.grading.headings import SHEET, STUDENT, Headings
from svmviz.exercises.grading.register import Register
from svmviz.exercises.homework_file import SavedSet
from svmviz.io.cells import Cell, written
from svmviz.io.formats import read_raw_table
from svmviz.io.named_table import UnderNames
from svmviz.io.raw_table import RawTable
from svmviz.model.scene import short

MOST_LISTED = 8
MOST_TABS = 10  # of a workbook, that are tried
# The reader's words for these speak of points.
_REWORDED = {
    "error.file.empty": "grading.no_rows",
    "error.too_many_points": "grading.too_many_rows",
    **{f"error.file.{kind}": "grading.not_a_table" for kind in ("unknown", "picture", "document")},
}
_SKIPPED = {"(空)", "(跳过)"}  # what 问卷星 writes for no answer
_KEPT_AS_TEXT = re.compile(r"""^(?:="(.*)"$|['=])""")  # ="1/2", '1/2 and =1/2


class Response(NamedTuple):
    row: int
    sheet: str  # as written, or empty
    student: str
    answers: dict[str, str]  # by column
    misfit: Message | None  # if its cells may be under the wrong headings


class Responses(NamedTuple):
    rows: list[Response]
    missing: list[str]  # columns
    notes: list[Message]  # on whatever was passed over


def listed(values: Sequence[object]) -> Listed:
    return Listed([*values[:MOST_LISTED], "…"] if len(values) > MOST_LISTED else values)


def read_responses(data: bytes, saved: SavedSet) -> Responses:
    headings, register = Headings(saved.columns), Register(saved.sheets)
    table = _table(data, headings)
    values = headings.of_values(table.header)
    sheet = _identity(table, headings, SHEET, lambda cell: register.numbered(cell) is not None)
    student = _identity(table, headings, STUDENT, register.could_name, besides=sheet)
    if sheet is None and (student is None or not register.has_names):
        found = listed([short(heading) for heading in table.header if heading])
        key = "grading.no_identity" if register.has_names else "grading.no_sheet_column"
        raise InputError(key, found=found)

    def words(cells: Sequence[Cell], place: int | None) -> str:
        return "" if place is None else written(cells[place])

    def response(number: int, cells: Sequence[Cell]) -> Response:
        answers = {column: _answer(words(cells, place)) for column, place in values.items()}
        misfit = None
        if number in table.misfits and any(answers.values()):
            counts = {"count": table.misfits[number], "usual": len(table.header)}
            misfit = Message("grading.problem.misfit", **counts)
        return Response(number, words(cells, sheet), words(cells, student), answers, misfit)

    unused = [
        short(heading) or Message("grading.unnamed_column", number=place + 1)
        for place, heading in enumerate(table.header)
        if place not in {sheet, student, *values.values()}
        and (heading or any(row.cells[place] != "" for row in table.rows))
    ]
    notes = [Message("grading.unused", columns=listed(unused))] if unused else []
    missing = [column for column in saved.columns if column not in values]
    return Responses([response(*row) for row in table.rows], missing, [*table.notes, *notes])


def _table(data: bytes, headings: Headings) -> RawTable:
    """Of a workbook, the first worksheet that has any of the set's values."""
    layout = UnderNames(headings.is_known)
    try:
        first = read_raw_table(data, layout=layout)
    except InputError as error:
        raise (InputError(_REWORDED[error.key]) if error.key in _REWORDED else error) from None
    if not headings.of_values(first.header):
        for tab in first.tabs[1:MOST_TABS]:
            with suppress(InputError):
                if headings.of_values((table := read_raw_table(data, tab, layout)).header):
                    return table
    return first


def _identity(
    table: RawTable,
    headings: Headings,
    name: str,
    fits: Callable[[str], bool],
    besides: int | None = None,
) -> int | None:
    """A form may have several, such as "Name" and "Student ID". The one that fits the set wins."""
    sure, possible = headings.of_identity(name, table.header)
    fitting = {
        place: sum(fits(written(row.cells[place])) for row in table.rows)
        for place in sure or possible
        if place != besides
    }
    best = max(fitting, key=fitting.__getitem__, default=None)
    return best if best is not None and (sure or fitting[best]) else None


def _answer(words: str) -> str:
    return "" if words in _SKIPPED else _KEPT_AS_TEXT.sub(r"\1", words).strip()
