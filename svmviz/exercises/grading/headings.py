"""Which column of the responses is which, however a form has worded its heading."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from svmviz.content import LANGUAGES, text
from svmviz.errors import InputError
from svmviz.model.scene import short

SHEET, STUDENT = IDENTITIES = "sheet", "student"
_NUMBERING = re.compile(r"^q?\d+\W*_?|(?<![ *:])[ *:]+$")  # as in "3. sheet *" and "Q01_sheet"


def _folded(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().split())


def _bare(heading: str) -> str:
    return _NUMBERING.sub("", _folded(heading))


def _pattern(names: Sequence[str]) -> re.Pattern[str]:
    """Any of them as a whole word, the longest first."""
    choices = map(re.escape, sorted(names, key=len, reverse=True))
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(choices)})(?!_?[a-z0-9])")


def _words_for(identity: str) -> list[str]:
    listed = (text(f"grading.heading.{identity}", language) for language in LANGUAGES)
    return "|".join(listed).split("|")


class Headings:
    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = {column.casefold(): column for column in columns}
        self._values = _pattern([*self._columns])
        self._identities = {each: _pattern(_words_for(each)) for each in IDENTITIES}

    def is_known(self, heading: str) -> bool:
        is_identity = any(each.search(_folded(heading)) for each in self._identities.values())
        return is_identity or bool(self._named_in(heading))

    def _named_in(self, heading: str) -> set[str]:
        # Only a whole heading may have spaces for underscores, or "move a point" would be move_A.
        whole = _bare(heading).replace(" ", "_")
        found = [whole] if whole in self._columns else self._values.findall(_folded(heading))
        return {self._columns[name] for name in found}

    def of_values(self, header: Sequence[str]) -> dict[str, int]:
        """The place of each column that is there."""
        named = [self._named_in(heading) for heading in header]
        alone = {name for names in named if len(names) == 1 for name in names}
        places: dict[str, list[int]] = defaultdict(list)
        for place, names in enumerate(named):
            # A question's text may also mention a value that has a column of its own.
            if len(meant := names if len(names) == 1 else names - alone) == 1:
                places[min(meant)].append(place)
        return {name: _plainest(name, found, header) for name, found in places.items()}

    def of_identity(self, identity: str, header: Sequence[str]) -> tuple[list[int], list[int]]:
        """The places that have its very name, and those that only may be it, such as "Name"."""
        places = [
            place
            for place, heading in enumerate(header)
            if self._identities[identity].search(_folded(heading)) and not self._named_in(heading)
        ]
        sure = [each for each in places if _bare(header[each]) == identity]
        return sure, places


def _plainest(name: str, places: list[int], header: Sequence[str]) -> int:
    """A quiz adds columns such as "Points - HEADING" and "HEADING [Score]" to the answer's own."""
    first, *others = sorted(places, key=lambda place: len(header[place]))
    own = re.escape(_folded(header[first]))
    for other in others:
        if not re.fullmatch(rf"\D+ - {own}|{own} \[\D+\]", _folded(header[other])):
            both = {"first": short(header[first]), "second": short(header[other])}
            raise InputError("grading.column_twice", column=name, **both)
    return first
