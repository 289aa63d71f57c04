"""What is chosen on the Homework and Find my mistake pages, and its part of the address."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from svmviz.exercises.homework import Assignment, check_count

# In an address, `case` is one of the gallery's.
_PARAMETERS = {"seed": "seed", "case": "last", "labels": "labels", "steps": "steps"}


@dataclass(frozen=True)
class HomeworkChoice:
    assignment: Assignment = field(default_factory=Assignment)
    sheet: int = 1
    count: int = 30  # of sheets in a whole set
    checks_lab: bool = False  # whether Find my mistake is on the Lab's scene rather than the sheet

    def query(self, page: str) -> dict[str, str]:
        if page == "mistake" and self.checks_lab:
            return {"source": "lab"}
        if page not in ("homework", "mistake"):
            return {}
        chosen = {_PARAMETERS[name]: value for name, value in asdict(self.assignment).items()}
        chosen["sheet"] = self.sheet
        return {name: str(value) for name, value in chosen.items() if value not in (None, "any")}

    def opened(self, page: str, query: Mapping[str, str]) -> "HomeworkChoice":
        if page not in ("homework", "mistake"):
            return self
        given: dict[str, Any] = {
            name: int(text) if text.isdecimal() and len(text) < 16 else text
            for name, key in (_PARAMETERS | {"sheet": "sheet"}).items()
            if (text := query.get(key))
        }
        check_count(sheet := given.pop("sheet", 1), "sheet")
        usual = HomeworkChoice(sheet=sheet, checks_lab=query.get("source") == "lab")
        return replace(usual, assignment=replace(usual.assignment, **given))
