"""An .xlsx workbook. A formula gives the value that was saved with it, and is never worked out."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from svmviz.data.cells import Cell, is_number, tidied
from svmviz.data.sheet import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_HEADING_ROWS,
    Row,
    Sheet,
    filled,
    under_heading,
)
from svmviz.errors import InputError, Message
from svmviz.scene import short

MOST_UNPACKED = 5 * MOST_BYTES
LAST_ROW = 2**20  # Excel's own


def read(data: bytes, tab: str | None) -> Sheet:
    try:
        tabs, tab, rows = _read(data, tab)
    except InputError:
        raise
    except Exception:  # a damaged archive raises whatever its zip, XML or cell parser does
        raise InputError("file.not_xlsx") from None
    width = max((len(row.cells) for row in rows), default=0)
    sheet = under_heading([Row(n, [*cells, *[""] * (width - len(cells))]) for n, cells in rows])
    others = ", ".join(name for name in tabs if name != tab)
    notes = [Message("read.other_tabs", tab=tab, others=others)] if others else []
    return replace(sheet, notes=(*notes, *sheet.notes), tabs=tabs, tab=tab)


def _read(data: bytes, tab: str | None) -> tuple[tuple[str, ...], str, list[Row]]:
    import openpyxl  # slow to import, and seldom needed

    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED:
        raise InputError("file.unpacks", most=MOST_UNPACKED // 2**20)
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    pages = {short(page.title): page for page in book.worksheets if _has_numbers(page)}
    if not pages:
        raise InputError("file.empty")
    if tab is not None and tab not in pages:
        raise InputError("file.no_tab", name=short(tab), choices=", ".join(pages))
    tab = tab or next(iter(pages))
    return tuple(pages), tab, filled(_rows(pages[tab]))


def _has_numbers(page: Any) -> bool:
    """Two in a row, which a cover sheet seldom has."""
    first = islice((row for row in _rows(page) if row.cells), MOST_HEADING_ROWS + 1)
    return any(sum(map(is_number, row.cells)) > 1 for row in first)


def _rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # some programs state them wrongly, which would cut the table short
    for number, values in enumerate(islice(page.iter_rows(values_only=True), LAST_ROW), 1):
        reach = max((c for c, value in enumerate(values, 1) if value is not None), default=0)
        if reach > MOST_COLUMNS:
            raise InputError("file.too_wide", most=MOST_COLUMNS)
        yield Row(number, [_cell(value) for value in values[:reach]])


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else tidied(str(value))
