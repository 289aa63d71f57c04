"""A table as any kind of file gives it, before its columns are chosen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from svmviz.errors import InputError, Message
from svmviz.io.cells import Cell, identity, is_missing, is_number, plain_value, written
from svmviz.model.scene import check_point_count, short

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_COLUMNS = 200
MOST_HEADING_ROWS = 100
SAMPLE = 500  # rows that show what a table is like


class Row(NamedTuple):
    number: int  # its line in the file
    cells: Sequence[Cell]


@dataclass(frozen=True, eq=False)
class RawTable:
    header: Sequence[str]  # a name, or "", for each column
    rows: Sequence[Row]
    notes: tuple[Message, ...] = ()  # on whatever was passed over
    label: int | None = None  # the column that the format itself gives as the label
    has_semicolons: bool = False  # which are used where the comma is the decimal mark
    tabs: tuple[str, ...] = ()  # the worksheets of a workbook that have data
    tab: str = ""
    # Rows that were cut or padded to fit, by number, with how many cells they had.
    misfits: Mapping[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.rows:
            raise InputError("file.empty")
        check_size(len(self.rows), len(self.header))
        for row in self.rows:
            if len(row.cells) != len(self.header):
                counts = {"count": len(row.cells), "usual": len(self.header)}
                raise InputError("file.ragged", row=row.number, **counts)


# Makes a raw table of a file's rows and of the comment above them, by finding the header.
Layout = Callable[[list[Row], Sequence[Cell]], RawTable]


def check_size(rows: int, columns: int) -> None:
    check_point_count(rows)
    if columns > MOST_COLUMNS:
        raise InputError("file.too_wide", most=MOST_COLUMNS)


def filled(rows: Iterable[Row]) -> list[Row]:
    """Those that are not blank. It stops reading once there are too many."""
    found: list[Row] = []
    for row in rows:
        if reach := reach_of(row):
            found.append(row)
            check_size(len(found) - MOST_HEADING_ROWS, reach)
    return found


def holds_numbers(cells: Iterable[Cell]) -> bool:
    """By most of its cells, so that a slip is reported and does not disqualify the column."""
    kinds = [is_number(cell) for cell in cells if not is_missing(cell)]
    return any(kinds) and 2 * sum(kinds) >= len(kinds)


def under_heading(rows: list[Row], comment: Sequence[Cell] = ()) -> RawTable:
    """Finds where titles and column names end. `comment`, from above them, may hold the names."""
    if not rows:
        raise InputError("file.empty")
    sample = rows[-SAMPLE:]
    width = max(Counter(map(reach_of, sample)).items(), key=lambda pair: pair[::-1])[0]
    typical = [row for row in sample if reach_of(row) == width]
    numeric = [c for c in range(width) if holds_numbers(row.cells[c] for row in typical)]
    if not numeric:
        raise InputError("file.empty")

    start = _start(rows, width, numeric)
    heading, body = rows[:start], rows[start:]
    names = _names([*heading, Row(0, comment)], width, numeric, body)
    width = max(width, len(names.cells))
    cells = [_fitted(row, width) for row in body]
    header = [short(written(name)) for name in names.cells] + [""] * (width - len(names.cells))
    skipped = [row.number for row in heading if row.number != names.number]
    return RawTable(header, cells, (skipped_titles(skipped),) if skipped else ())


def reach_of(row: Row) -> int:
    """Its length without the empty cells that spreadsheets pad rows with."""
    return max((c for c, cell in enumerate(row.cells, 1) if cell != ""), default=0)


def _fitted(row: Row, width: int) -> Row:
    return Row(row.number, row.cells[: max(width, reach_of(row))])


def _numbers_in(row: Row, numeric: list[int]) -> int:
    return sum(is_number(row.cells[c]) for c in numeric if c < len(row.cells))


def _start(rows: list[Row], width: int, numeric: list[int]) -> int:
    """The first row of data. A row that may be a damaged point counts as data, and is reported."""
    labels = Counter(identity(row.cells[width - 1]) for row in rows if len(row.cells) >= width)
    start = 0
    for index, row in enumerate(rows[:MOST_HEADING_ROWS]):
        numbers, is_full = _numbers_in(row, numeric), reach_of(row) >= width
        is_labelled = is_full and labels[identity(row.cells[width - 1])] > 2
        if _counts_columns(row, labels) or (is_labelled and _is_lettered(row)):
            return index + 1
        if is_full and (numbers == len(numeric) or is_labelled):
            break
        # Whatever stands above the names is a title, even one with a number in it.
        is_names = numbers == 0 and reach_of(row) >= max(width - 1, 2)
        is_wordy = not is_number(row.cells[0] or "0") and sum(map(is_number, row.cells)) < len(
            numeric
        )
        is_title = index == start and (numbers == 0 or (reach_of(row) != width and is_wordy))
        is_lost = _is_lost_point(row, width, labels) or _has_gaps(row, width, numeric)
        if (is_names or is_title) and not is_lost:
            start = index + 1
    return start


def _is_lettered(row: Row) -> bool:
    """Such as "a, b, c", which are names even where c is also a class."""
    return all(isinstance(cell, str) and len(cell) == 1 and cell.isalpha() for cell in row.cells)


def _is_lost_point(row: Row, width: int, labels: Counter[Cell]) -> bool:
    """Such as "n/a, n/a, yes", in a file so short that `yes` comes only once more."""
    return reach_of(row) == width and labels[identity(row.cells[width - 1])] > 1


def _has_gaps(row: Row, width: int, numeric: list[int]) -> bool:
    """Such as "NA, NA, yes" or "yes, 3,". A padded title has only blanks where numbers belong."""
    if len(row.cells) < width:
        return False
    cells = [row.cells[c] for c in numeric]
    is_data = all(is_number(cell) or is_missing(cell) for cell in cells)
    return is_data and any(cell != "" for cell in cells)


def _counts_columns(row: Row, labels: Counter[Cell]) -> bool:
    """pandas names the columns of an array 0, 1, 2, after a blank if it writes its index."""
    cells = [written(cell) for cell in row.cells[: reach_of(row)]]
    counted = cells[1:] if cells[0] == "" else cells
    if len(cells) < 3 or counted != [str(c) for c in range(len(counted))]:
        return False
    return cells[0] == "" or (labels[identity(cells[-1])] == 1 and len(labels) == 3)


def _names(heading: list[Row], width: int, numeric: list[int], body: list[Row]) -> Row:
    """The row that names most columns: not a title above it, nor the units below it."""
    longest = max(map(len, (row.cells for row in body)), default=0)
    candidates = []
    for row in heading:
        cells = list(row.cells[: reach_of(row)])
        if _numbers_in(row, numeric):
            if all(is_number(cell) for cell in cells if cell != "") and row.number:
                return Row(row.number, [])
        elif len(cells) == width - 1 > 1 and counts_up([each.cells[0] for each in body]):
            candidates.append(Row(row.number, ["", *cells]))  # R leaves out that column's name
        elif max(width - 1, 2) <= len(cells) <= longest:
            candidates.append(Row(row.number, cells))
    return max(
        candidates,
        key=lambda row: (row.number > 0, len({*row.cells} - {""}), row.number),
        default=Row(0, []),
    )


def counts_up(cells: Sequence[Cell]) -> bool:
    """Whether they are 0, 1, 2, … or 1, 2, 3, …"""
    first = plain_value(cells[0]) if cells else None
    return first in (0, 1) and all(
        plain_value(cell) == n for n, cell in enumerate(cells, int(first))
    )


def skipped_titles(numbers: list[int]) -> Message:
    return Message("read.titles", rows=", ".join(map(str, numbers)))
