"""Turns a workbook on its input into lines of JSON, each written before the next is risked.

The first line lists the visible sheets and the hidden ones, or is null if there is a password. Each
later line is a sheet's name, whether it holds numbers, and its rows if it may be the one to read.
Arguments: the most rows and columns to give, and the wanted sheet's name as JSON.
"""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import python_calamine as calamine

_NUMBER = re.compile(r"\W*\d[\d\W]*([eE]\W?\d+)?")
_SAMPLE = 101  # rows

Row = tuple[int, list[str | float]]


def _cell(value: object) -> str | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return value.value if isinstance(value, calamine.CellError) else str(value)


def _rows(page: calamine.CalamineSheet, most_columns: int) -> Iterator[Row]:
    """Those that are not blank, with the numbers that they have on screen."""
    if page.start is None:
        return
    margin = [""] * page.start[1]
    rows: Iterator[Sequence[object]] = page.iter_rows(preserve_errors=True)
    for number, values in enumerate(rows, 1):
        if values.count("") < len(values):
            reach = max(c for c, value in enumerate(values, 1) if value != "")
            cells = [*margin, *map(_cell, values[:reach])]
            del cells[most_columns:-1]  # one too many is enough to have it refused
            yield number, cells


def _has_numbers(rows: Iterator[Row]) -> bool:
    """Two in a row, which a cover sheet seldom has."""
    return any(
        sum(isinstance(cell, float) or bool(_NUMBER.fullmatch(cell)) for cell in cells) > 1
        for _, cells in islice(rows, _SAMPLE)
    )


def _has_password(data: bytes) -> bool:
    """The library says why it cannot open a workbook only when a file's ending gives its kind."""
    with TemporaryDirectory() as folder:
        for ending in ("xlsx", "xls", "ods"):
            (path := Path(folder, f"book.{ending}")).write_bytes(data)
            try:
                calamine.load_workbook(path).close()
            except calamine.CalamineError as error:
                if isinstance(error, calamine.PasswordError):
                    return True
    return False


def _write(data: bytes, most_rows: int, most_columns: int, wanted: str | None) -> None:
    try:
        book = calamine.load_workbook(io.BytesIO(data))
    except calamine.CalamineError:
        if not _has_password(data):
            raise
        print("null")
        return
    pages = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [each.name for each in pages if each.visible == calamine.SheetVisibleEnum.Visible]
    print(json.dumps([names, [each.name for each in pages if each.name not in names]]), flush=True)
    is_found = False
    for name in sorted(names, key=lambda name: " ".join(name.split()) != wanted):
        page = book.get_sheet_by_name(name, load_merged_cells=False)
        has_numbers = _has_numbers(_rows(page, most_columns))
        rows = [] if is_found else list(islice(_rows(page, most_columns), most_rows + 1))
        print(json.dumps([name, has_numbers, rows]), flush=True)
        is_found = is_found or has_numbers or wanted is not None


def main(data: bytes, most_rows: str, most_columns: str, wanted: str) -> None:
    try:
        _write(data, int(most_rows), int(most_columns), json.loads(wanted))
    except calamine.CalamineError as error:
        # It refuses the very largest sheets itself, with no error class of their own.
        if "limit exceeded" in str(error):
            raise MemoryError from error
        raise


if __name__ == "__main__":
    main(sys.stdin.buffer.read(), *sys.argv[1:])
