"""Reads a plain table of x1, x2, label."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import charset_normalizer

from svmviz.errors import InputError
from svmviz.scene import FARTHEST, MOST_POINTS, Points

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
# Left to choose among all encodings, the library takes short Chinese files for Korean.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
DELIMITERS = ("\t", ";", ",", " ")
COLUMNS = 3
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?"}

_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


class Row(NamedTuple):
    number: int  # its line in the file
    cells: list[str]


@dataclass(frozen=True)
class Table:
    points: Points
    labels: dict[int, str]  # the file's own name for +1 and for −1


def read_table(data: bytes) -> Table:
    if len(data) > MOST_BYTES:
        raise InputError("file.too_large", most=MOST_MEGABYTES)
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError("file.not_text")
    lines = [
        (number, line.strip(" \ufeff"))
        for number, line in enumerate(str(decoded).splitlines(), 1)
        if line.strip(' \t,;"') and not line.startswith("# ")
    ]
    if len(lines) > 2 * MOST_POINTS:
        raise InputError("too_many_points", most=f"{MOST_POINTS:,}")

    delimiter = max(DELIMITERS, key=lambda d: _fit([_split(*line, d) for line in lines[:100]]))
    rows = _without_heading([_split(*line, delimiter) for line in lines])
    for row in rows:
        _check_cells(row)
    if delimiter != ";":  # where semicolons separate cells, a comma is surely decimal
        _check_commas(rows)
    names = _label_names(rows)
    signs = {label: sign for sign, label in _signed(list(names)).items()}
    points = [(_float(x1), _float(x2), signs[_label(label)]) for _, (x1, x2, label) in rows]
    return Table(Points(points), {signs[label]: name for label, name in names.items()})


def _split(number: int, line: str, delimiter: str) -> Row:
    if delimiter == " ":
        line = " ".join(line.split())
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise InputError("file.not_text") from None
    cells = [cell.strip().replace("−", "-") for cell in cells]
    while len(cells) > COLUMNS and not cells[-1]:  # spreadsheets pad rows with empty cells
        cells.pop()
    return Row(number, cells)


def _fit(rows: list[Row]) -> tuple[int, int]:
    """How well a delimiter splits the rows into points, or at least into numbers."""
    numbers = [[_number(cell) is not None for cell in row.cells] for row in rows]
    return sum(len(n) == COLUMNS and all(n[:2]) for n in numbers), sum(map(sum, numbers))


def _float(cell: str) -> float:
    return float(cell.replace(",", "."))


def _number(cell: str) -> float | None:
    return _float(cell) if _NUMBER.fullmatch(cell) else None


def _label(cell: str) -> float | str:
    number = _number(cell)
    return cell.casefold() if number is None else number


def _without_heading(rows: list[Row]) -> list[Row]:
    """Drop titles and column names, but never a row that may be a damaged point."""
    labels = Counter(_label(row.cells[-1]) for row in rows)
    for start, row in enumerate(rows):
        *coordinates, last = row.cells
        has_number = any(_number(cell) is not None for cell in coordinates[:2])
        if has_number or (len(row.cells) == COLUMNS and last and labels[_label(last)] > 1):
            return rows[start:]
    raise InputError("file.empty")


def _check_cells(row: Row) -> None:
    if len(row.cells) != COLUMNS:
        raise InputError("file.columns", row=row.number, count=len(row.cells))
    for column, cell in enumerate(row.cells, 1):
        where = {"row": row.number, "column": column, "value": cell[:40]}
        if cell.casefold() in MISSING:
            raise InputError("file.missing", **where)
        if column < COLUMNS:
            if (number := _number(cell)) is None:
                raise InputError("file.not_a_number", **where)
            if abs(number) > FARTHEST:
                raise InputError("file.too_far", farthest=f"{FARTHEST:.0e}", **where)


def _check_commas(rows: list[Row]) -> None:
    """Refuse 1,234 unless the rest of its column shows that the comma is a decimal one."""
    for column in range(COLUMNS - 1):
        cells = [(row.number, row.cells[column]) for row in rows if "," in row.cells[column]]
        if cells and all(_COULD_BE_THOUSANDS.fullmatch(cell) for _, cell in cells):
            raise InputError("file.comma", row=cells[0][0], column=column + 1, value=cells[0][1])


def _label_names(rows: list[Row]) -> dict[float | str, str]:
    names: dict[float | str, str] = {}
    for row in rows:
        names.setdefault(_label(row.cells[2]), row.cells[2][:40])
        if len(names) > 2:
            found = ", ".join(islice(names.values(), 2))
            raise InputError(
                "file.third_label", row=row.number, value=row.cells[2][:40], found=found
            )
    return names


def _signed(labels: list[float | str]) -> dict[int, float | str]:
    """Of two labels the larger is +1. A label on its own is +1 unless it is 0 or negative."""
    if len(labels) == 1:
        return {-1 if isinstance(labels[0], float) and labels[0] <= 0 else 1: labels[0]}
    low, high = sorted(labels, key=lambda label: (isinstance(label, str), label))
    return {1: high, -1: low}
