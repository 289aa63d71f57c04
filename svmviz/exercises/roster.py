"""The names of a class, from a bare list or from what an LMS or a registrar exports."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from svmviz.errors import InputError, Listed, Message
from svmviz.exercises.homework import MOST_SHEETS
from svmviz.io.cells import Cell, written
from svmviz.io.formats import check_bytes, decoded, delimited, read_raw_table
from svmviz.io.formats.refused import check_kind
from svmviz.io.raw_table import RawTable, Row, filled
from svmviz.model.scene import one_line, short

LONGEST_NAME, MOST_TITLE_ROWS, MOST_LISTED = 100, 20, 8
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Of headings without their spaces and marks, the likeliest first.
_HEADINGS = {
    "first": ["(student)?(first|given|fore)names?|first|名|名字|vorname|prénom"],
    "last": ["(student)?(last|family|sur)names?|last|姓|姓氏|nachname|nom"],
    "name": ["(student)?s?(full|display|sortable)?names?(lastfirst)?|(学生|学员)?姓名(name)?|全名",
             "students?|participants?|learners?|学生|学员|(学生|班级)?名单|roster"],
    "id": ["(sisuser|student|orgdefined)(id|no|number)|idnumber|(学生)?学工?号",
           "(user|net|sislogin)?id|username|login|用户名|编号",
           "e?mail(address)?|电子邮件(地址)?|(电子)?邮箱"],
}  # fmt: skip
_ONE_NAME = re.compile(r"[^,]*|[^\d,][^,@]*(, [^\d,][^,@]*)+")  # such as "Family, Given"
_NOT_A_STUDENT = re.compile(
    r"pointspossible|studenttest|teststudent|学生测试|测试学生|可能得分|总分|满分|[合总]计.*"
)


class Roster(NamedTuple):
    students: tuple[str, ...]
    notes: list[Message]  # on what was taken, and what was left out


def _bare(cell: Cell) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", written(cell))).casefold()


def _column(cells: Sequence[Cell], part: str) -> list[int]:
    """Every one whose heading says that it holds this, the likeliest first."""
    bare = list(map(_bare, cells))
    return [c for p in _HEADINGS[part] for c, name in enumerate(bare) if re.fullmatch(p, name)]


def _heading(rows: Sequence[Row]) -> tuple[int, int]:
    """How many kinds of heading the likeliest row has, and its index."""

    def count(k: int) -> int:
        # A word that a neighbouring row repeats is part of the names.
        near = {
            each for n in (k - 1, k + 1) if 0 <= n < len(rows) for each in enumerate(rows[n][1])
        }
        cells = [cell for c, cell in enumerate(rows[k].cells) if (c, cell) not in near]
        return sum(bool(_column(cells, part)) for part in _HEADINGS)

    best = max(range(min(len(rows), MOST_TITLE_ROWS)), key=count, default=0)
    return (count(best) if rows else 0), best


def _rows(data: bytes) -> tuple[Sequence[Row], tuple[Message, ...]]:
    if data.startswith(_WORKBOOKS):
        raw = read_raw_table(data, layout=_as_it_is)
        return raw.rows, raw.notes
    # The reader of points picks the delimiter that frees most numbers, and a roster may have none.
    check_bytes(data)
    check_kind(data)
    lines = list(islice(delimited.lines_of(decoded(data)), 10 * MOST_SHEETS))
    if not lines:
        raise InputError("roster.empty")

    def fit(delimiter: str) -> tuple[int, bool]:
        with suppress(InputError):
            rows = list(delimited.split(lines[:MOST_TITLE_ROWS], delimiter))
            is_in_names = delimiter == "," and all(_ONE_NAME.fullmatch(s) for _, s in lines)
            splits = 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)
            return _heading(rows)[0], splits and not is_in_names
        return -1, False

    delimiter = max(delimited.DELIMITERS[:-1], key=fit)
    if fit(" ")[0] > max(fit(delimiter)[0], 1) and _is_chinese(lines[0][1].replace(" ", "")):
        delimiter = " "  # which stands within other names
    return _as_it_is(filled(delimited.split(lines, delimiter)), ()).rows, ()


def _as_it_is(rows: list[Row], comment: Sequence[Cell]) -> RawTable:
    width = max((len(row.cells) for row in rows), default=0)
    padded = [Row(n, [*cells, *[""] * (width - len(cells))]) for n, cells in rows]
    return RawTable([""] * width, padded)


def _is_chinese(words: str) -> bool:
    return all(unicodedata.east_asian_width(each) == "W" for each in words)


def _name_columns(heading: Sequence[Cell], body: Sequence[Row]) -> list[int]:
    """One, or those of the given name and the family name."""
    first, last, name, ids = (_column(heading, part) for part in _HEADINGS)
    if first and last:
        return [first[0], last[0]]
    if first and name and _bare(heading[name[0]]) == "name":  # as in Vorname, Name
        return [first[0], name[0]]
    if found := name or first or last:
        return found[:1]

    def is_names(c: int) -> bool:
        cells = [written(row.cells[c]) for row in body]
        wordy = {cell for cell in cells if re.fullmatch(r"[^\W\d][^@\d]*( \d+)?", cell)}
        return c not in ids and 2 * len(wordy) > len(cells)

    width = len(body[0].cells)
    wordy = [c for c in range(width) if is_names(c)]
    is_in_two = len(wordy) > 1 and wordy[1] == wordy[0] + 1 and not heading
    if is_in_two and not any(
        " " in (w := written(r.cells[wordy[0]])) or _is_chinese(w) for r in body
    ):
        return wordy[:2]
    return wordy[:1] or ids[:1] or [next(c for c in range(width) if body[0].cells[c] != "")]


def _name(cells: Sequence[Cell], columns: list[int]) -> str:
    parts = [" ".join(one_line(written(cells[c])).split()) for c in columns]
    return "".join(reversed(parts)) if _is_chinese("".join(parts)) else " ".join(parts).strip()


def read_roster(data: bytes) -> Roster:
    rows, notes_on_file = _rows(data)
    has_heading, index = _heading(rows)
    top = rows[index]
    heading, start = (top.cells, index + 1) if has_heading else ((), 0)
    if not (body := rows[start:]):
        raise InputError("roster.empty")
    columns = _name_columns(heading, body)
    ids = [c for c in _column(heading, "id") if c not in columns]
    # A register may set its list in several blocks, side by side.
    twins = [c for c, cell in enumerate(heading) if cell == heading[columns[0]]] or columns[:1]
    found: list[tuple[str, list[str]]] = []
    used: set[int] = set()
    for shift in (c - columns[0] for c in twins if c + max(columns) - columns[0] < len(top.cells)):
        for number, cells in body:
            name = _name(cells[shift:], columns)
            if len(name) > LONGEST_NAME:
                raise InputError("roster.long_name", row=number, most=LONGEST_NAME)
            if _bare(name) and cells != heading and not _NOT_A_STUDENT.fullmatch(_bare(name)):
                own = cells[shift:]
                found.append((name, [short(written(own[c])) for c in ids if c < len(own)]))
                used.add(number)
    if not found:
        raise InputError("roster.empty")
    if len(found) > MOST_SHEETS:
        raise InputError("roster.too_many", most=MOST_SHEETS)
    students = _told_apart(found)
    called = Listed(
        short(written(heading[c])) if heading and heading[c] else c + 1 for c in columns
    )
    ends = {"first": students[0], "last": students[-1]}
    notes = [Message("roster.taken", count=len(students), columns=called, **ends), *notes_on_file]
    if left := [row for row in rows if row.number not in used and not (heading and row is top)]:
        notes.append(Message("roster.left_out", rows=_some([*map(_described, left)])))
    if renamed := [new for new, (old, _) in zip(students, found, strict=True) if new != old]:
        notes.append(Message("roster.told_apart", names=_some(renamed)))
    return Roster(students, notes)


def _described(row: Row) -> Message:
    words = next(written(cell) for cell in row.cells if cell != "")
    return Message("roster.row", row=row.number, words=short(words))


def _some(items: Sequence[object]) -> Listed:
    rest = len(items) - MOST_LISTED
    return Listed([*items[:MOST_LISTED], *[Message("roster.more", count=rest)] * (rest > 0)])


def _told_apart(found: list[tuple[str, list[str]]]) -> tuple[str, ...]:
    """Equal names get their ids, or else their sheets' numbers."""
    names = [name for name, _ in found]
    counts = Counter(map(_bare, names))
    for same in (bare for bare, count in counts.items() if count > 1):
        places = [k for k, (name, _) in enumerate(found) if _bare(name) == same]
        choices = [*zip(*(found[k][1] for k in places), strict=False)]
        marks = next((c for c in choices if all(c) and len(set(c)) == len(c)), None)
        for k, mark in zip(places, marks or [f"#{k + 1}" for k in places], strict=True):
            names[k] = f"{names[k]} ({mark})"
    return tuple(names)
