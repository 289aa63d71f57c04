"""The table among the named arrays of a .mat or .npz file."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.errors import InputError, Message
from svmviz.io.cells import Cell, cleaned
from svmviz.io.headings import names_the_label, suggests_classes
from svmviz.io.raw_table import RawTable, Row, check_size
from svmviz.model.scene import short

MOST_ARRAYS = 200
_MOST_LISTED = 20


class Array(NamedTuple):
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    values: Callable[[], NDArray[Any]]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_vector(self) -> bool:
        return not self.dtype.names and self.size > 0 and self.size in self.shape

    @property
    def is_matrix(self) -> bool:
        sides = len(self.shape) + bool(self.dtype.names)
        return sides == 2 and self.size > 0 and not self.is_vector


def read(arrays: dict[str, Array], tab: str | None) -> RawTable:
    """`tab` names the matrix to read, where there are several."""
    if len(arrays) > MOST_ARRAYS:
        raise InputError("file.many_arrays", most=MOST_ARRAYS)
    tables = _tables(arrays)
    if not tables:
        for array in arrays.values():
            _check_kind(array.dtype)
        raise InputError("file.no_table", found=_sizes(arrays))
    if tab is not None and tab not in tables:
        raise InputError("file.no_tab", name=short(tab), choices=_listed([*tables]))
    tab = tab or next(iter(tables))
    raw = _raw_table({name: arrays[name] for name in tables[tab]})
    notes = raw.notes
    if others := [name for name in arrays if name not in tables[tab]]:
        used = _listed(tables[tab])
        notes = Message("read.other_variables", used=used, others=_listed(others)), *notes
    return replace(raw, notes=notes, tabs=tuple(tables), tab=tab)


def _tables(arrays: dict[str, Array]) -> dict[str, list[str]]:
    """The arrays that stand side by side, under the first one's name. The likeliest come first."""
    vectors = [name for name, array in arrays.items() if array.is_vector]
    tables = {}
    for name, array in arrays.items():
        if array.is_matrix:
            fitting = [each for each in vectors if arrays[each].size in array.shape]
            tables[name] = [name, *_partners(name, fitting, array, arrays)]
    X, y = (next((name for name in pair if name in arrays), "") for pair in ("Xx", "yY"))
    if X and y:
        if not (X in (*tables, *vectors) and y in vectors and arrays[y].size in arrays[X].shape):
            raise InputError("file.shapes", found=_sizes({X: arrays[X], y: arrays[y]}))
        # Beside a vector of labels, x and y are the coordinates.
        labels = [n for n in vectors if n != y and X in vectors and _is_label(n)]
        tables[X] = [X, y, *(name for name in labels if arrays[name].size == arrays[y].size)]
    elif vectors and not any(len(names) > 1 for names in tables.values()):
        longest = max(arrays[name].size for name in vectors)
        columns = [name for name in vectors if arrays[name].size == longest]
        if not tables or (len(columns) > 1 and longest > 1):
            tables[columns[0]] = columns

    def rank(name: str) -> tuple[bool, ...]:
        return name != X, len(tables[name]) == 1, bool(re.search("(?i)test|val", name))

    return {name: tables[name] for name in sorted(tables, key=rank)}


def _is_label(name: str) -> bool:
    return names_the_label(name) or suggests_classes(name)


def _partners(name: str, fitting: list[str], matrix: Array, arrays: dict[str, Array]) -> list[str]:
    """X_train goes with y_train. A vector with an entry for each of two columns is no label."""

    def stem(word: str) -> str:
        return re.sub(r"data|features?|labels?|targets?|inputs?|[xy_]", "", word.lower())

    long = [each for each in fitting if arrays[each].size == max(matrix.shape)]
    fitting = long or [each for each in fitting if _is_label(each)]
    return [each for each in fitting if stem(each) == stem(name)] or fitting


def _raw_table(parts: dict[str, Array]) -> RawTable:
    (name, first), *rest = parts.items()
    for array in parts.values():
        check_size(max(array.shape), array.size // max(array.shape))
    if first.is_vector:
        header, columns, is_turned = [name], [_vector(first)], False
    else:
        header, columns, is_turned = _matrix(first, rest[0][1].size if rest else None)
    for name, array in rest:
        header.append(name)
        columns.append(_vector(array))
    check_size(len(columns[0]), len(columns))
    if len({len(column) for column in columns}) > 1:
        raise InputError("file.shapes", found=_sizes(parts))
    rows = [Row(n, cells) for n, cells in enumerate(zip(*columns, strict=True), 1)]
    notes = (Message("read.turned"),) if is_turned and not rest else ()
    is_labelled = len(rest) == 1 and (first.is_matrix or [*parts][1] in "yY")
    # X and y say nothing as the names of axes.
    names = [short(name) * (not is_labelled or bool(first.dtype.names)) for name in header]
    return RawTable(names, rows, notes, label=len(header) - 1 if is_labelled else None)


def _matrix(array: Array, count: int | None) -> tuple[list[str], list[list[Cell]], bool]:
    """Its header and columns, and whether it had a point in each column, as some courses do."""
    _check_kind(array.dtype)
    values = array.values()
    if fields := values.dtype.names:
        return [*fields], [_column(values[field]) for field in fields], False
    height, width = values.shape
    is_turned = height <= 3 < width if count is None else height != count
    columns = values if is_turned else values.T
    check_size(columns.shape[1], len(columns))
    return [""] * len(columns), [_column(column) for column in columns], is_turned


def _vector(array: Array) -> list[Cell]:
    _check_kind(array.dtype)
    return _column(array.values().ravel())


def _check_kind(dtype: np.dtype[Any]) -> None:
    if dtype.hasobject:
        raise InputError("file.objects")
    kinds = [dtype[field].kind for field in dtype.names] if dtype.names else [dtype.kind]
    if not set(kinds) <= set("fiubUS"):
        raise InputError("file.not_real")


def _column(values: NDArray[Any]) -> list[Cell]:
    if values.dtype.kind == "S":
        return [cleaned(cell.decode(errors="replace")) for cell in values.tolist()]
    if values.dtype.kind == "U":
        return [cleaned(cell) for cell in values.tolist()]
    return list(values.astype(float).tolist())


def _sizes(arrays: dict[str, Array]) -> str:
    sizes = {name: "×".join(map(str, array.shape)) or "1" for name, array in arrays.items()}
    return _listed([f"{name} ({size})" if name else size for name, size in sizes.items()]) or "–"


def _listed(names: list[str]) -> str:
    return ", ".join(map(short, names[:_MOST_LISTED])) + ", …" * (len(names) > _MOST_LISTED)
