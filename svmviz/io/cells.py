"""What a cell of a table holds: a number, however it is written, a name, or nothing."""

import math
import re
import unicodedata

Cell = str | float  # text as it was written, or a number from a format that has numbers

POINT, COMMA = MARKS = ".", ","  # the two decimal marks
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}
_SPACES = " \u00a0\u202f'’"  # which group digits, whatever the decimal mark
_LOOK_ALIKES = str.maketrans("−\uff0d\uff0e", "--.")  # the last two from a Chinese keyboard


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{other}{_SPACES}]\d{{3}})+"
    fraction = r"\.\d*" if mark == POINT else r",\d+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:{fraction})?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_WRITTEN = {POINT: _pattern(POINT, COMMA), COMMA: _pattern(COMMA, POINT)}
_AS_PYTHON = {
    POINT: str.maketrans("", "", COMMA + _SPACES),
    COMMA: str.maketrans(COMMA, POINT, POINT + _SPACES),
}


def tidied(cell: str) -> str:
    # The apostrophe is how spreadsheets, and our own CSV, mark text that looks like a formula.
    return re.sub(r"^'(?=[=+@-])", "", cell.strip().translate(_LOOK_ALIKES))


def cleaned(cell: str) -> str:
    """One spelling for text that looks the same, such as é, or a dash before digits."""
    if not cell.isascii():
        cell = re.sub("[\u200b\u2060\ufeff]", "", unicodedata.normalize("NFC", cell))
        cell = re.sub(r"^\s*[\u2010-\u2015\ufe63](?=[\d.,])", "-", cell).replace("\uff0b", "+")
    return tidied(cell)


def is_missing(cell: Cell) -> bool:
    return math.isnan(cell) if isinstance(cell, float) else cell.casefold() in _MISSING


def is_number(cell: Cell) -> bool:
    if isinstance(cell, float):
        return not math.isnan(cell)
    return bool(_WRITTEN[POINT].fullmatch(cell) or _WRITTEN[COMMA].fullmatch(cell))


def readings(cell: Cell) -> dict[str, float]:
    """Its value under each decimal mark that makes it a number. 1,250 has two that differ."""
    if isinstance(cell, float):
        return dict.fromkeys(MARKS, cell) if is_number(cell) else {}
    return {
        mark: float(cell.translate(_AS_PYTHON[mark]))
        for mark in MARKS
        if _WRITTEN[mark].fullmatch(cell)
    }


def plain_value(cell: Cell) -> float | None:
    """For labels and row numbers, which have no thousands."""
    values = readings(cell)
    return min(values.values(), key=abs) if values else None


def identity(cell: Cell) -> Cell:
    """Equal for two spellings of one label: 1 and 1.0, or Yes and yes."""
    value = plain_value(cell)
    return " ".join(str(cell).casefold().split()) if value is None else value


def class_name(cell: Cell) -> str:
    """As it is written, but 1 for a program's 1.000000e+00."""
    value = plain_value(cell)
    is_padded = value is not None and re.search(r"\.(0*|\d+[eE].*)$", written(cell))
    return written(value if value is not None and is_padded else cell)


def written(cell: Cell) -> str:
    """A number gets the shortest text that reads back as itself."""
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")
