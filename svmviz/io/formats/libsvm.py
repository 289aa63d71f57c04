"""LIBSVM and svmlight: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator
from itertools import islice

from svmviz.errors import InputError
from svmviz.io.cells import Cell, cleaned
from svmviz.io.formats.delimited import lines_of
from svmviz.io.raw_table import RawTable, Row, check_size, filled
from svmviz.model.scene import short

_FEATURE = re.compile(r"([0-9]{1,9}):([^:]+)")


def _rows(text: str) -> Iterator[Row]:
    for number, line in lines_of(text):
        if words := line.partition("#")[0].split():
            yield Row(number, [word for word in words if not word.startswith("qid:")] or [""])


def recognises(text: str) -> bool:
    features = [word for row in islice(_rows(text), 20) for word in row.cells[1:]]
    pairs = sum(bool(re.fullmatch(r"\d+:[-+.\deE]+", str(word))) for word in features)
    return 2 * pairs > len(features)


def read(text: str) -> RawTable:
    points = [(row, _features(row)) for row in filled(_rows(text))]
    used = {index for _, features in points for index in features}
    indices = range(min(*used, 1), max(*used, 2) + 1 - (0 in used and max(used) < 2))
    check_size(len(points), len(indices))
    rows = [
        Row(row.number, [*(features.get(k, 0.0) for k in indices), cleaned(str(row.cells[0]))])
        for row, features in points
    ]
    return RawTable([""] * (len(indices) + 1), rows, label=len(indices))


def _features(row: Row) -> dict[int, Cell]:
    features: dict[int, Cell] = {}
    for column, word in enumerate(map(str, row.cells), 1):
        found = _FEATURE.fullmatch(word)
        if (column == 1) == bool(found) or (found and int(found[1]) in features):
            raise InputError("file.libsvm", row=row.number, column=column, value=short(word))
        if found:
            features[int(found[1])] = cleaned(found[2])
    return features
