"""A set of homework, and the file that keeps it for marking."""

from typing import Annotated, NamedTuple

import msgspec

from svmviz.content import LANGUAGES
from svmviz.errors import InputError
from svmviz.exercises.homework import MOST_SHEETS
from svmviz.exercises.questions.bank import KINDS, AnyQuestion, code_of, from_code
from svmviz.exercises.questions.question import Blank
from svmviz.io.formats import check_bytes

PLACE = "solutions/homework.json"
FORMAT, VERSION = "svmviz homework", 1


class Sheet(NamedTuple):
    number: int  # from 1
    student: str  # empty without a roster
    questions: tuple[AnyQuestion, ...]  # one of each kind


class SavedSet(NamedTuple):
    seed: int
    language: str
    sheets: tuple[Sheet, ...]

    @property
    def columns(self) -> list[str]:
        """Of the values asked, which are the same on every sheet."""
        return _columns(self.sheets[0])


def column_name(question: AnyQuestion, blank: Blank) -> str:
    return f"{question.kind}_{blank.name}"


def _columns(sheet: Sheet) -> list[str]:
    return [column_name(each, blank) for each in sheet.questions for blank in each.blanks]


class _Heading(msgspec.Struct):
    format: str
    version: int


class _Sheet(msgspec.Struct):
    sheet: Annotated[int, msgspec.Meta(ge=1, le=MOST_SHEETS)]
    student: str
    problems: Annotated[list[str], msgspec.Meta(min_length=1, max_length=len(KINDS))]


class _File(_Heading):
    seed: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,400}$")]  # readers round a long number
    language: str
    sheets: Annotated[list[_Sheet], msgspec.Meta(min_length=1, max_length=MOST_SHEETS)]


def to_file(saved: SavedSet) -> bytes:
    """It holds the problems themselves, so that marking never depends on drawing them again."""
    sheets = [
        _Sheet(number, student, [*map(code_of, questions)])
        for number, student, questions in saved.sheets
    ]
    file = _File(FORMAT, VERSION, str(saved.seed), saved.language, sheets)
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def read_set(data: bytes) -> SavedSet:
    check_bytes(data)
    data = data.removeprefix(b"\xef\xbb\xbf")  # which an editor may have added
    try:
        heading = msgspec.json.decode(data, type=_Heading)
        if heading.format != FORMAT:
            raise InputError("homework.not_a_set", name=PLACE)
        if heading.version > VERSION:
            raise InputError("homework.newer_set")
        file = msgspec.json.decode(data, type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError("homework.not_a_set", name=PLACE) from None
    if file.language not in LANGUAGES:
        raise InputError("homework.not_a_set", name=PLACE)
    sheets: dict[int, Sheet] = {}
    for each in file.sheets:
        try:
            sheet = Sheet(each.sheet, each.student, tuple(map(from_code, each.problems)))
        except InputError:
            raise InputError("homework.damaged_set", sheet=each.sheet) from None
        first = next(iter(sheets.values()), sheet)
        if sheet.number in sheets or _columns(sheet) != _columns(first):
            raise InputError("homework.damaged_set", sheet=each.sheet)
        sheets[sheet.number] = sheet
    return SavedSet(int(file.seed), file.language, tuple(sheets.values()))
