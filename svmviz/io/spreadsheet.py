"""Writes a table that a spreadsheet will show as it is."""

import csv
import io
import re
from collections.abc import Iterable

from svmviz.io.cells import is_number

# Excel would make a date of the fraction 1/2, or of the points 1 2 3, but for a space before them.
_ALTERED = re.compile(r"[-+]?\d+/\d+|\d+( \d+)+")


def as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_like_formula = name.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{name}" if is_like_formula and not is_number(name) else name


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([_cell(str(cell)) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads 密度


def _cell(words: str) -> str:
    return f" {words}" if _ALTERED.fullmatch(words) else as_text(words)
