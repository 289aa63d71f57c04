"""A table's columns: what each holds, and its values."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from svmviz.errors import InputError
from svmviz.io import cells
from svmviz.io.cells import COMMA, POINT, Cell
from svmviz.io.headings import names_an_id
from svmviz.io.raw_table import SAMPLE, RawTable, counts_up, holds_numbers
from svmviz.model.scene import FARTHEST, short


class Class(NamedTuple):
    name: str  # as it is first written
    count: int  # type: ignore[assignment]
    first_row: int


@dataclass(frozen=True)
class Column:
    raw: RawTable
    index: int

    @property
    def name(self) -> str:
        return self.raw.header[self.index]

    @property
    def title(self) -> str:
        """How messages and options call it."""
        is_unique = self.name and self.raw.header.count(self.name) == 1
        return self.name if is_unique else str(self.index + 1)

    @cached_property
    def cells(self) -> list[Cell]:
        return [row.cells[self.index] for row in self.raw.rows]

    @cached_property
    def is_empty(self) -> bool:
        return all(cell == "" for cell in self.cells)

    @cached_property
    def is_numeric(self) -> bool:
        present = [cell for cell in self.cells if not cells.is_missing(cell)]
        return holds_numbers(present[:: len(present) // SAMPLE + 1])

    @cached_property
    def is_named_id(self) -> bool:
        """By its name, or by having none where the others do, as pandas and R write an index."""
        if self.name:
            return names_an_id(self.name)
        is_whole = all(cells.written(cell).isdecimal() for cell in self.cells)
        return self.index == 0 and is_whole and any(self.raw.header)

    @property
    def is_feature(self) -> bool:
        """Whether it could be one."""
        return self.is_numeric and not self.is_named_id

    @cached_property
    def counts_rows(self) -> bool:
        return len(self.cells) > 2 and counts_up(self.cells)

    @cached_property
    def classes(self) -> dict[Cell, Class]:
        """Its different values, by identity, in the order in which they come."""
        counts, first = Counter(self.cells), dict[Cell, int]()
        for row, cell in zip(self.raw.rows, self.cells, strict=True):
            first.setdefault(cell, row.number)
        found: dict[Cell, Class] = {}
        for cell, count in counts.items():
            if not cells.is_missing(cell):
                key = cells.identity(cell)
                known = found.get(key, Class(short(cells.class_name(cell)), 0, first[cell]))
                found[key] = known._replace(count=known.count + count)
        return found

    @cached_property
    def present(self) -> int:
        return sum(not cells.is_missing(cell) for cell in self.cells)

    @cached_property
    def is_two_valued(self) -> bool:
        """A column of remarks that is mostly blank does not count."""
        seen: set[Cell] = set()
        for cell in set(self.cells):
            if not cells.is_missing(cell):
                seen.add(cells.identity(cell))
            if len(seen) > 2:
                return False
        return len(seen) == 2 and 2 * self.present >= len(self.cells)

    def number(self, t: int) -> float:
        """NaN if it is missing."""
        if cells.is_missing(self.cells[t]):
            return math.nan
        values = cells.readings(self.cells[t])
        if not values:
            raise self._fault("not_a_number", t)
        if len(set(values.values())) == 1:
            value = values.popitem()[1]
        elif mark := self._decimal_mark or self._mark_by_custom(t):
            value = values[mark]
        else:
            raise self._fault("comma", t)
        if abs(value) > FARTHEST:
            raise self._fault("too_far", t, farthest=f"{FARTHEST:.0e}")
        return value

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks of those cells that leave no doubt, such as 0,5 and 1,250.5."""
        every = (cells.readings(cell) for cell in set(self.cells))
        return {next(iter(values)) for values in every if len(values) == 1}

    @cached_property
    def _decimal_mark(self) -> str | None:
        """That of this column, or else of the rest of the table, if it is clear."""
        others = (cells.readings(cell) for row in self.raw.rows[:SAMPLE] for cell in row.cells)
        marks = self._marks or {next(iter(values)) for values in others if len(values) == 1}
        return next(iter(marks)) if len(marks) == 1 else None

    def _mark_by_custom(self, t: int) -> str | None:
        """The decimal mark is the point, except between semicolons. The other could be either."""
        usual = COMMA if self.raw.has_semicolons else POINT
        return usual if len(self._marks) < 2 and usual in str(self.cells[t]) else None

    def _fault(self, key: str, t: int, **more: str) -> InputError:
        column = f"{self.index + 1} ({self.name})" if self.name else self.index + 1
        value = short(cells.written(self.cells[t]))
        row = self.raw.rows[t].number
        return InputError(f"file.{key}", row=row, column=column, value=value, **more)


def columns_of(raw: RawTable) -> list[Column]:
    """Without those that have neither a name nor a value."""
    every = (Column(raw, index) for index in range(len(raw.header)))
    return [column for column in every if column.name or not column.is_empty]
