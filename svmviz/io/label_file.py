"""Labels that come in a file of their own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from svmviz.errors import InputError, Message
from svmviz.io.cells import Cell, identity, is_number, written
from svmviz.io.formats import read_raw_table
from svmviz.io.raw_table import RawTable, Row, counts_up
from svmviz.model.scene import short


def with_labels(points: RawTable, data: bytes, name: str) -> RawTable:
    """The table with one more column. The file has a label for each row, perhaps after its id."""
    try:
        found = read_raw_table(data, layout=_as_it_is)
    except InputError as error:
        raise InputError("labels.unread", name=short(name), reason=error) from None
    rows = [row.cells for row in found.rows]
    heading = found.header[-1]
    if len(rows) == len(points.rows) + 1 and _is_header(rows):
        heading = short(written(rows.pop(0)[-1]))
    if len(rows) != len(points.rows):
        counts = {"labels": f"{len(rows):,}", "points": f"{len(points.rows):,}"}
        raise InputError("labels.count", name=short(name), **counts)
    labels = [row[0] for row in rows] if len(rows[0]) == 1 else _by_id(points, rows, short(name))
    return replace(
        points,
        header=[*points.header, heading],
        rows=[Row(n, [*cells, y]) for (n, cells), y in zip(points.rows, labels, strict=True)],
        notes=(*points.notes, Message("read.labels_from", name=short(name))),
        label=len(points.header),
    )


def _as_it_is(rows: list[Row], comment: Sequence[Cell]) -> RawTable:
    """A column of words has no numbers by which to find its header. One row is a list."""
    if len(rows) == 1:
        number, cells = rows[0]
        words = re.split(r"\s*[,;]\s*|\s+", written(cells[0])) if len(cells) == 1 else cells
        rows = [Row(number, [word]) for word in words]
    used = sorted({c for row in rows for c, cell in enumerate(row.cells) if cell != ""})
    rows = [Row(n, [cells[c] for c in used if c < len(cells)]) for n, cells in rows]
    return RawTable([""] * len(used), rows)


def _is_header(rows: list[Sequence[Cell]]) -> bool:
    """pandas calls a column with no name 0."""
    name = rows[0][-1]
    is_label = identity(name) in {identity(row[-1]) for row in rows[1:]}
    return rows[0][0] == "" or (not is_label and (not is_number(name) or written(name) == "0"))


def _by_id(points: RawTable, rows: list[Sequence[Cell]], name: str) -> list[Cell]:
    if len(rows[0]) > 2:
        raise InputError("labels.columns", name=name, count=len(rows[0]))
    labels = {identity(key): label for key, label in rows}
    for c in range(len(points.header)):
        keys = [identity(row.cells[c]) for row in points.rows]
        if len(labels) == len(rows) and set(keys) == set(labels):
            return [labels[key] for key in keys]
    if counts_up([row[0] for row in rows]):
        return [row[1] for row in rows]
    raise InputError("labels.ids", name=name)
