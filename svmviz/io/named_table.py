"""A table whose columns' names are known beforehand, and whose cells need not be numbers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from svmviz.errors import InputError
from svmviz.io.cells import Cell, written
from svmviz.io.raw_table import MOST_HEADING_ROWS, RawTable, Row, reach_of, skipped_titles


@dataclass(frozen=True)
class UnderNames:
    """A `Layout`. Its header is the row that has most of the names, and is kept in full."""

    is_known: Callable[[str], bool]

    def names_in(self, row: Row) -> int:
        return sum(isinstance(cell, str) and self.is_known(cell) for cell in row.cells)

    def __call__(self, rows: list[Row], _comment: Sequence[Cell] = ()) -> RawTable:
        if not rows:
            raise InputError("file.empty")
        names = max(rows[:MOST_HEADING_ROWS], key=self.names_in)
        start, width = rows.index(names), len(names.cells)
        body = rows[start + 1 :]
        # A program may end every row, or only the header, with one more delimiter.
        lengths = Counter(len(row.cells) for row in body)
        usual = max(lengths, key=lengths.__getitem__, default=width)
        is_padding = usual >= reach_of(names) and all(
            reach_of(row) <= width for row in body if len(row.cells) == usual
        )
        fitting = {width, usual} if is_padding else {width}
        titles = [row.number for row in rows[:start]]
        return RawTable(
            [written(name) for name in names.cells],
            [Row(row.number, [*row.cells, *[""] * width][:width]) for row in body],
            (skipped_titles(titles),) if titles else (),
            misfits={row.number: len(row.cells) for row in body if len(row.cells) not in fitting},
        )
