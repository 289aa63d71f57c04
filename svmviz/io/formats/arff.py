"""Weka's ARFF, and KEEL's variant of it, which the ARFF libraries refuse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from svmviz.errors import InputError, Message
from svmviz.io.cells import cleaned
from svmviz.io.formats.delimited import Line, lines_of
from svmviz.io.raw_table import RawTable, Row, check_size
from svmviz.model.scene import short

_QUOTED = r"""'(?:[^'\\]|\\.|'')*+'|"(?:[^"\\]|\\.|"")*+\""""
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_OUTPUT = re.compile(r"@outputs?\s+(.+)", re.IGNORECASE)
_WEIGHT = re.compile(r"(?<=[\s,}])\{ *([-+.\deE]+) *\}$")
_VALUE = re.compile(rf"""({_QUOTED}|(?!['"])[^,\t]*+)\s*?(?:(,|\t)(?:(?<=\t)\s*,)?\s*|$)""")
_WORD = re.compile(rf"{_QUOTED}|\S+")
_ENTRY = re.compile(rf"""\s*(\d{{1,9}})\s+({_QUOTED}|[^,'"][^,]*+)\s*(?:,|$)""")
_ESCAPES = {"n": " ", "r": " ", "t": " "}  # a name is shown on one line


class _Attribute(NamedTuple):
    name: str
    zero: str  # what a sparse row leaves out: 0, or the first of the declared values


def recognises(text: str) -> bool:
    return bool(re.search(r"(?:^|[\r\n])[ \t]*@attribute\s", text, re.IGNORECASE))


def read(text: str) -> RawTable:
    lines = _without_comments(text)
    attributes, output = _header(lines)
    rows: list[Row] = []
    is_weighted = False
    for number, line in lines:
        if weight := _WEIGHT.search(line):
            is_weighted |= not re.fullmatch(r"1(\.0*)?", weight[1])
            line = line[: weight.start()].rstrip().removesuffix(",").rstrip()
        cells = _sparse(number, line, attributes) if line[:1] == "{" else _dense(number, line)
        rows.append(Row(number, cells))
        check_size(len(rows), len(cells))
    names = [attribute.name for attribute in attributes]
    notes = (Message("read.weights"),) if is_weighted else ()
    return RawTable(names, rows, notes, label=names.index(output) if output in names else None)


def _without_comments(text: str) -> Iterator[Line]:
    for number, line in lines_of(text):
        if (found := _BEFORE_COMMENT.match(line)) and found[0].strip():
            yield number, found[0].strip()


def _header(lines: Iterator[Line]) -> tuple[list[_Attribute], str | None]:
    """Reads as far as @data. KEEL may name the label."""
    attributes, output = [], None
    for number, line in lines:
        if found := _ATTRIBUTE.match(line):
            name, kind = found.groups()
            if kind.lower() == "relational":
                raise InputError("file.relational_arff", row=number)
            first = _VALUE.match(kind.strip("{} \t")) if kind.startswith("{") else None
            attributes.append(_Attribute(short(_text(name)), _text(first[1]) if first else "0"))
            check_size(0, len(attributes))
        elif found := _OUTPUT.match(line):
            output = short(_text(found[1]))
        elif line.lower().startswith("@data"):
            return attributes, output
    raise InputError("file.no_arff_data")


def _dense(number: int, line: str) -> list[str]:
    if not re.search("[,\t]", re.sub(_QUOTED, "", line)):  # Weka also takes spaces
        return [_text(word) for word in _WORD.findall(line)]
    cells, place = [], 0
    while found := _VALUE.match(line, place):
        cells.append(_text(found[1]))
        if not found[2]:
            return cells
        place = found.end()
    raise InputError("file.quote", row=number)


def _sparse(number: int, line: str, attributes: list[_Attribute]) -> list[str]:
    cells, entries, place = [each.zero for each in attributes], line[1:-1].strip(), 0
    while (found := _ENTRY.match(entries, place)) and int(found[1]) < len(cells):
        cells[int(found[1])], place = _text(found[2]), found.end()
    if place < len(entries) or not line.endswith("}"):
        raise InputError("file.sparse_arff", row=number, last=len(cells) - 1)
    return cells


def _text(value: str) -> str:
    value = value.strip()
    if re.fullmatch(_QUOTED, value):
        escaped = rf"\\(.)|{value[0]}({value[0]})"
        value = re.sub(escaped, lambda m: m[2] or _ESCAPES.get(m[1], m[1]), value[1:-1])
    return "?" if value == "<null>" else cleaned(value)  # KEEL's missing value
