"""An .xlsx, .xls or .ods workbook. A formula gives its saved value, and is never worked out."""

import json
from dataclasses import replace

from svmviz.errors import InputError, Message
from svmviz.io.cells import cleaned
from svmviz.io.formats.unpackers import MOST_MEMORY, Unpacked, unpack
from svmviz.io.raw_table import MOST_COLUMNS, MOST_HEADING_ROWS, Layout, RawTable, Row, filled
from svmviz.model.scene import MOST_POINTS, one_line, short


def read(data: bytes, tab: str | None, layout: Layout) -> RawTable:
    limits = MOST_POINTS + MOST_HEADING_ROWS, MOST_COLUMNS
    unpacked = unpack("workbook_to_json", data, *limits, json.dumps(tab))
    lines = [json.loads(line) for line in unpacked.output.split(b"\n")[:-1]]
    if not lines:
        raise _failure(unpacked)
    if lines[0] is None:
        raise InputError("file.password")
    visible, hidden = ([one_line(name) for name in names] for names in lines[0])
    rows = {one_line(name): found for name, _, found in lines[1:]}
    # A worksheet that could not be unpacked may hold data, and must not stop another being read.
    wordy = {one_line(name) for name, has_numbers, _ in lines[1:] if not has_numbers}
    tabs = [name for name in visible if name not in wordy]
    tabs = tabs or [name for name in visible if rows[name]][:1]
    if tab in hidden or (hidden and not tabs):
        raise InputError("file.hidden", name=short(tab or hidden[0]))
    if not tabs:
        raise InputError("file.empty")
    if tab is not None and tab not in tabs:
        raise InputError("file.no_tab", name=short(tab), choices=", ".join(map(short, tabs)))
    tab = tab or tabs[0]
    if tab not in rows:
        raise _failure(unpacked)

    raw = layout(_padded(filled(Row(*row) for row in rows[tab])), ())
    others = ", ".join(short(name) for name in tabs if name != tab)
    notes = [Message("read.other_tabs", tab=short(tab), others=others)] if others else []
    if hidden:
        notes.append(Message("read.hidden_tabs", others=", ".join(map(short, hidden))))
    return replace(raw, notes=(*notes, *raw.notes), tabs=tuple(tabs), tab=tab)


def _failure(unpacked: Unpacked) -> InputError:
    if unpacked.is_too_costly:
        return InputError("file.vast_workbook", most=MOST_MEMORY)
    return InputError("file.damaged_workbook")


def _padded(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return filled(
        Row(
            n,
            [cleaned(c) if isinstance(c, str) else c for c in cells] + [""] * (width - len(cells)),
        )
        for n, cells in rows
    )
