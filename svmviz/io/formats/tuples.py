"""Points as a book writes them: (3, 3) +1, or x1 = (3, 3), y1 = +1, or [3, 3, 1]."""

import re
from collections.abc import Iterator
from itertools import islice

from svmviz.io.cells import cleaned, identity, is_number
from svmviz.io.formats.delimited import data_lines
from svmviz.io.raw_table import SAMPLE, Layout, RawTable, Row, filled

_AS_ASCII = str.maketrans("[]\uff08\uff09\uff0c\uff1a\uff1b", "()(),:;")
_POINT = re.compile(r"([^()]*+)\([(\s]*+([^()]*+)\)([^(]*+)")
_AROUND = re.compile(r"\b\w++\s*+=|-+>|=>|[→)\"]")
_SEPARATORS = " \t,;:'"


def _parts(line: str) -> tuple[list[str], list[str], list[str]] | None:
    """The cells before, within and after the brackets."""
    if not (found := _POINT.fullmatch(line.translate(_AS_ASCII))):
        return None
    before, within, after = found.groups()
    separator = next((mark for mark in ";," if mark in within), None)
    cells = [cleaned(cell.strip(" '\"")) for cell in within.split(separator)]
    return _outside(before), cells, _outside(after)


def _outside(words: str) -> list[str]:
    bare = _AROUND.sub("", words).strip(_SEPARATORS)
    return [cleaned(cell) for cell in re.split("[,;\t]", bare)] if bare else []


def _is_point(line: str) -> bool:
    """With more numbers beside the brackets, they are only one cell of an ordinary table."""
    before, within, after = _parts(line) or ([], [], [])
    numbers = [sum(map(is_number, " ".join(side).split())) for side in (before, after)]
    is_numbered = numbers == [1, 1] and len(before + after) == 2
    return sum(map(is_number, within)) > 1 and (
        is_numbered or (sum(numbers) <= 1 and len(before) <= 1)
    )


def recognises(text: str) -> bool:
    sample = [_is_point(line[:1000]) for _, line in islice(data_lines(text), 100)]
    return any(sample) and 2 * sum(sample) >= len(sample[sample.index(True) :])


def read(text: str, layout: Layout) -> RawTable:
    return layout(filled(_rows(text)), ())


def _is_label_first(text: str) -> bool:
    """As in +1: (3, 3). What stands there may also be each point's name or number."""
    lines = (line for _, line in islice(data_lines(text), SAMPLE) if _is_point(line))
    points = [parts for line in lines if (parts := _parts(line))]
    firsts = {identity(cell) for before, _, _ in points for cell in before}
    return len(firsts) <= 2 and all(len(within + after) == 2 for _, within, after in points)


def _rows(text: str) -> Iterator[Row]:
    is_title, is_label_first = True, _is_label_first(text)
    for number, line in data_lines(text):
        if parts := _parts(line):
            is_title = is_title and not _is_point(line)
            before, within, after = parts
            yield Row(
                number, within + after + before if is_label_first else before + within + after
            )
        elif is_title and not re.search(r"[()]", line):
            yield Row(number, [line])
        elif line.strip("[](), "):
            yield Row(number, [cleaned(cell) for cell in re.split(r"[\s,;]+", line)])
