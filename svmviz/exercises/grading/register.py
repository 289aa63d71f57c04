"""Whose sheet a row is about."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from svmviz.errors import Listed, Message
from svmviz.exercises.homework_file import Sheet
from svmviz.io.cells import Cell, cleaned, identity
from svmviz.model.scene import one_line, short

_SHEET_NUMBER = re.compile(r"(?:[^\W\d]+[-. ]*)?[#№]? ?([0-9]{1,6})(?:[.,]0+)?")  # 7, or "Sheet 07"
_TOLD_APART = re.compile(r"(.+) \([^()]+\)")  # a roster adds an id to names that are alike


class Claim(NamedTuple):
    sheet: Sheet | None  # whose score waits on the row
    problem: Message | None = None
    other: Sheet | None = None  # that the row could also be about


def _comparable(name: str) -> Cell:
    """A roster of students' numbers also matches once a spreadsheet has dropped their zeros."""
    plain = cleaned(one_line(unicodedata.normalize("NFKC", name))).replace("’", "'")
    return identity(plain.replace(" ", ""))


class Register:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._by_number = {sheet.number: sheet for sheet in sheets}
        self._by_name: dict[Cell, list[Sheet]] = defaultdict(list)
        self._by_own_name: dict[Cell, list[Sheet]] = defaultdict(list)
        for sheet in sheets:
            if sheet.student:
                self._by_name[_comparable(sheet.student)].append(sheet)
            if told_apart := _TOLD_APART.fullmatch(sheet.student):
                self._by_own_name[_comparable(told_apart[1])].append(sheet)
        self.has_names = bool(self._by_name)

    def numbered(self, words: str) -> Sheet | None:
        found = _SHEET_NUMBER.fullmatch(unicodedata.normalize("NFKC", words))
        return self._by_number.get(int(found[1])) if found else None

    def named(self, name: str) -> list[Sheet]:
        key = _comparable(name)
        return self._by_name.get(key) or self._by_own_name.get(key, [])

    def could_name(self, name: str) -> bool:
        return bool(self.named(name) if self.has_names else name)

    def claim(self, number: str, name: str) -> Claim:
        """From a row's two cells. Without a roster, the name is whatever the row says."""
        name = name if self.has_names else ""
        sheet, named = self.numbered(number), self.named(name)
        only = named[0] if len(named) == 1 else None

        def problem(key: str, **more: object) -> Message:
            said = {"sheet": short(number), "student": short(name)}
            return Message(f"grading.problem.{key}", **said, **more)

        if not number and not name:
            return Claim(None, problem("nobody"))
        if number and sheet is None:
            return Claim(only, problem("unknown_sheet"))
        if name and not named:
            if sheet is None:
                return Claim(None, problem("unknown_student"))
            return Claim(None, problem("stranger", owner=short(sheet.student)), sheet)
        theirs = Listed(each.number for each in named)
        if sheet is None:
            return Claim(only, None if only else problem("namesakes", sheets=theirs))
        if name and sheet not in named:
            return Claim(
                only, problem("disagree", owner=short(sheet.student), sheets=theirs), sheet
            )
        return Claim(sheet)
