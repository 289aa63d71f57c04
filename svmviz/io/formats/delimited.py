"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from svmviz.errors import InputError
from svmviz.io.cells import Cell, cleaned, is_number
from svmviz.io.named_table import UnderNames
from svmviz.io.raw_table import MOST_COLUMNS, MOST_HEADING_ROWS, Layout, RawTable, Row, filled

DELIMITERS = ("\t", ";", ",", "\uff0c", "|", " ")  # the earlier wins a tie
_COMMENT = re.compile(r"[#%]+( |$)")  # not #N/A, nor a column named #
_FENCE = re.compile(r"```\w*")  # around a table that is copied from a chat or a README
_LONGEST_LINE = 500 * MOST_COLUMNS

Line = tuple[int, str]


def lines_of(text: str) -> Iterator[Line]:
    """Those that are not blank, each with its number."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > _LONGEST_LINE:
            raise InputError("file.long_line", row=number)
        if line.strip():
            yield number, line.strip(" \n")


def split(lines: Iterable[Line], delimiter: str) -> Iterator[Row]:
    """A quoted cell may run over several lines. The row has the number of its first."""
    begun: list[int] = []

    def feed() -> Iterator[str]:
        for number, line in lines:
            begun.append(number)
            yield (" ".join(line.split()) if delimiter == " " else line) + "\n"

    # Strict, or a quote that is never closed would swallow the rows after it.
    options = {"delimiter": delimiter, "skipinitialspace": True, "strict": True}
    try:
        for cells in csv.reader(feed(), **options):  # type: ignore[arg-type]
            yield Row(begun[0], [cleaned(cell) for cell in cells])
            begun.clear()
    except csv.Error:
        raise InputError("file.quote", row=begun[0]) from None


def data_lines(text: str) -> Iterator[Line]:
    lines = lines_of(text)
    return ((n, line) for n, line in lines if not (_COMMENT.match(line) or _FENCE.fullmatch(line)))


def read(text: str, layout: Layout) -> RawTable:
    sample = [(number, line[:1000]) for number, line in islice(data_lines(text), 100)]
    delimiter = max(DELIMITERS, key=lambda each: _fit(sample, each))
    rows = filled(split(data_lines(text), delimiter))
    first = next((row.number for row in rows if any(map(is_number, row.cells))), 0)
    raw = layout(rows, _comment_above(text, first, delimiter))
    return replace(raw, has_semicolons=delimiter == ";")


def read_named(text: str, layout: UnderNames) -> RawTable:
    """Its cells may be fractions and words, so the delimiter is the one that frees the names."""

    def names_freed(delimiter: str) -> int:
        counts = [0]
        with suppress(InputError):
            for row in islice(split(lines_of(text), delimiter), MOST_HEADING_ROWS):
                counts.append(layout.names_in(Row(row.number, row.cells[:MOST_COLUMNS])))
        return max(counts)

    delimiter = max((each for each in DELIMITERS if each != " "), key=names_freed)
    return layout(filled(split(lines_of(text), delimiter)))


def _comment_above(text: str, first: int, delimiter: str) -> Sequence[Cell]:
    """NumPy writes a header as a comment, and a header that starts "# of rooms" looks like one."""
    above = [(n, line) for n, line in islice(lines_of(text), 100) if n < first]
    for number, line in [each for each in above if _COMMENT.match(each[1])][-1:]:
        is_name = re.match(r"([#%]) (of\b|.*[,;\t|] ?\1 )", line, re.IGNORECASE)
        for row in _loosely([(number, line if is_name else line.lstrip("#% "))], delimiter):
            return row.cells
    return ()


def _loosely(lines: list[Line], delimiter: str) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        with suppress(InputError):
            rows += split([line], delimiter)
    return rows


def _fit(lines: list[Line], delimiter: str) -> tuple[bool, int]:
    """A good delimiter frees the numbers: it leaves few cells in which digits are stuck."""
    rows = _loosely(lines, delimiter)
    with_digits = [cell for row in rows for cell in row.cells if re.search(r"\d", str(cell))]
    numbers = sum(map(is_number, with_digits))
    stuck = len(with_digits) - numbers
    splits = 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows) > 0
    # Spaces also stand within cells, as in 1 250, so they must do better than a clean split.
    return splits and 10 * stuck < numbers and delimiter == "\t", numbers - stuck
