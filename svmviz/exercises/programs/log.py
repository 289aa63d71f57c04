"""Reads a log: each step's pair, and its values with the error that printing them allows."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from svmviz.errors import InputError
from svmviz.exercises.programs.columns import COLUMNS, columns_of
from svmviz.exercises.typed import Typed, typed
from svmviz.io.cells import Cell, is_missing, written
from svmviz.io.formats import read_raw_table
from svmviz.io.raw_table import MOST_HEADING_ROWS, RawTable, Row
from svmviz.model.scene import MOST_POINTS, short

MOST_STEPS = MOST_POINTS  # the rows of any table
FULL_DIGITS = 16  # a column with so many is printed in full
_FLOAT = re.compile(r"[+-]?(\d{1,99}\.?\d{0,99}|\.\d{1,99})(e[+-]?\d{1,3})?", re.ASCII | re.I)
_BLANK = ("", "-", "none")


class Printed(NamedTuple):
    value: float
    error: float  # half a unit of the last digit that its column prints


class Logged(NamedTuple):
    row: int
    pair: tuple[int, int]  # as written
    stars: tuple[bool, bool]
    values: dict[str, Printed]


class Log(NamedTuple):
    steps: list[Logged]
    headings: dict[str, str]  # the program's own name for each of COLUMNS that it has
    unknown: list[str]  # its other columns
    undated: tuple[str, ...] = ()

    def with_undated_as_old(self) -> "Log":
        names = {name: name for name in COLUMNS}
        names |= {name: name.replace("new", "old") for name in self.undated}
        steps = [s._replace(values={names[n]: v for n, v in s.values.items()}) for s in self.steps]
        headings = {names[name]: heading for name, heading in self.headings.items()}
        return self._replace(steps=steps, headings=headings)


def read_log(data: bytes) -> Log:
    try:
        raw = read_raw_table(data, layout=_from_the_names)
    except InputError as error:
        if error.key == "error.too_many_points":
            raise InputError("program.too_long", most=f"{MOST_STEPS:,}") from None
        raise
    places, undated = columns_of(raw.header)
    if not {"i", "j"} <= places.keys():
        raise InputError("program.columns")
    rows = [row for row in raw.rows if row.number]

    def whole(row: Row, name: str) -> int:
        number = _number(row, places[name], raw.header)
        if number is None or not number.value.is_integer():
            raise InputError("program.whole", row=row.number, column=raw.header[places[name]])
        return int(number.value)

    if "machine" in places and len({row.cells[places["machine"]] for row in rows}) > 1:
        raise InputError("program.machines")
    if "step" in places and rows:
        for expected, row in enumerate(rows, min(whole(rows[0], "step"), 1)):
            if whole(row, "step") != expected:
                raise InputError("program.gap", row=row.number, step=expected)
    names = [name for name in COLUMNS if name in places]
    columns = {n: _printed([_number(row, places[n], raw.header) for row in rows]) for n in names}
    steps = []
    for k, row in enumerate(rows):
        star_i, star_j = (
            f"variable_{r}" in places and "*" in str(row.cells[places[f"variable_{r}"]])
            for r in "ij"
        )
        values = {name: value for name in names if (value := columns[name][k])}
        steps.append(
            Logged(row.number, (whole(row, "i"), whole(row, "j")), (star_i, star_j), values)
        )
    unknown = [name for c, name in enumerate(raw.header) if name and c not in places.values()]
    return Log(steps, {name: raw.header[places[name]] for name in names}, unknown, undated)


def _from_the_names(rows: list[Row], comment: Sequence[Cell]) -> RawTable:
    """Whatever the program printed above its column names is passed over."""
    if len(rows) == 1:  # with no numbers, nothing has shown what parts the cells
        line = ",".join(map(written, rows[0].cells))
        rows = [
            Row(
                rows[0].number,
                re.split(r"\s*[,;|\t]\s*" if re.search("[,;|]", line) else r"\s+", line),
            )
        ]
    for start, cells in [
        *enumerate((row.cells for row in rows[:MOST_HEADING_ROWS]), 1),
        (0, comment),
    ]:
        header = [short(written(cell)) for cell in cells]
        if {"i", "j"} <= columns_of(header).places.keys():
            # A skipped pair's row may end early. A table needs a row, so no steps are a row 0.
            body = [_fitted(row, len(header)) for row in rows[start:] or [Row(0, [])]]
            return RawTable(header, body)
    raise InputError("program.columns")


def _fitted(row: Row, width: int) -> Row:
    beyond = [cell for cell in row.cells[width:] if cell != ""]
    return Row(row.number, [*row.cells[:width], *[""] * (width - len(row.cells)), *beyond])


def _number(row: Row, place: int, header: Sequence[str]) -> Typed | None:
    cell = written(row.cells[place])
    if _FLOAT.fullmatch(cell):
        _, digits, exponent = Decimal(cell).as_tuple()
        return Typed(float(cell), -int(exponent), len(digits))
    if cell.casefold() in _BLANK:
        return None
    if is_missing(cell.lstrip("-")):
        return Typed(math.nan, None)
    if cell.casefold() in ("-inf", "-infinity"):
        return Typed(-math.inf, None)
    if (number := typed(cell)) is None:
        where = {"row": row.number, "column": header[place]}
        raise InputError("file.not_a_number", **where, value=short(cell))
    return number


def _printed(column: list[Typed | None]) -> list[Printed | None]:
    """A column is rounded to so many decimals or so many digits, though 0.5 does not show it."""
    numbers = [each for each in column if each and each.decimals is not None]
    decimals = max((each.decimals or 0 for each in numbers), default=0)
    digits = max((each.digits for each in numbers), default=0)
    if all(each.value.is_integer() for each in numbers):  # 1 and 1.0 are not roundings of 1.04
        decimals, digits = max(decimals, 2), max(digits, 3)

    def error(number: Typed) -> float:
        is_exact = digits >= FULL_DIGITS and (number.decimals or 0) <= 1
        if number.decimals is None or is_exact or not math.isfinite(number.value):
            return 0
        by_digits = number.digits - number.decimals - digits if number.value else -math.inf
        return float(10.0 ** max(-decimals, by_digits) / 2)

    return [each and Printed(each.value, error(each)) for each in column]
