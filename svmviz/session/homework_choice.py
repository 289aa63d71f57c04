"""What is chosen on the Homework and Find my mistake pages, and its part of the address.

The two share nothing, since Find my mistake's address is sent to classes.
"""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from svmviz.errors import InputError
from svmviz.exercises.homework import USUAL_COUNT, Assignment, Exercise, check_count, exercise
from svmviz.model.scene import short

SEED_DIGITS = 19  # so that a snapshot can hold it
NO_SEED = Assignment(seed=None)
# In an address, `case` is one of the gallery's.
_PARAMETERS = {"seed": "seed", "case": "last", "labels": "labels", "steps": "steps"}


def read_seed(words: str) -> int:
    if not re.fullmatch(rf"\d{{1,{SEED_DIGITS}}}", digits := "".join(words.split())):
        raise InputError("homework.seed", most=SEED_DIGITS, value=short(words))
    return int(digits)


@dataclass(frozen=True)
class SetChoice:
    """On the Homework page, which draws a seed if there is none. No address ever holds it."""

    assignment: Assignment = NO_SEED
    sheet: int = 1  # on show
    count: int = USUAL_COUNT  # without a roster
    kinds: tuple[str, ...] = ("step",)
    students: tuple[str, ...] = ()
    is_practice: bool = False
    address: str = ""  # for a practice sheet's links. Empty: the app's own


@dataclass(frozen=True)
class HomeworkChoice:
    assignment: Assignment = NO_SEED
    sheet: int = 1
    problem: str | None = None  # the code of one that takes the place of the sheet
    checks_lab: bool = False  # whether Find my mistake is on the Lab's scene rather than the sheet
    whole_set: SetChoice = SetChoice()

    @property
    def exercise(self) -> Exercise:
        return _posed(self.problem) if self.problem else exercise(self.assignment, self.sheet)

    def query(self, page: str) -> dict[str, str]:
        if page != "mistake":
            return {}
        if self.checks_lab:
            return {"source": "lab"}
        if self.problem:
            return {"problem": self.problem}
        chosen = {_PARAMETERS[name]: value for name, value in asdict(self.assignment).items()}
        chosen["sheet"] = self.sheet
        return {name: str(value) for name, value in chosen.items() if value not in (None, "any")}

    def opened(self, page: str, query: Mapping[str, str]) -> "HomeworkChoice":
        if page == "mistake":
            if problem := query.get("problem") or None:
                _posed(problem)
            checks_lab = query.get("source") == "lab"
            return HomeworkChoice(*_sheet_in(query), problem, checks_lab, self.whole_set)
        if page != "homework" or not query.keys() & {*_PARAMETERS.values(), "sheet"}:
            return self
        (assignment, sheet), before = _sheet_in(query), self.whole_set
        if assignment.seed is None:
            assignment = replace(assignment, seed=before.assignment.seed)
        chosen = replace(before, assignment=assignment, sheet=sheet, count=max(before.count, sheet))
        return replace(self, whole_set=chosen)


def _sheet_in(query: Mapping[str, str]) -> tuple[Assignment, int]:
    given: dict[str, Any] = {
        name: int(text) if text.isdecimal() and len(text) < 16 else text
        for name, key in (_PARAMETERS | {"sheet": "sheet"}).items()
        if (text := query.get(key))
    }
    check_count(sheet := given.pop("sheet", 1), "sheet")
    given["seed"] = read_seed(query["seed"]) if "seed" in given else None
    return Assignment(**given), sheet


def _posed(code: str) -> Exercise:
    from svmviz.exercises.questions.bank import from_code  # the Lab starts without the bank
    from svmviz.exercises.questions.kinds.step import StepQuestion

    question = from_code(code)
    if not isinstance(question, StepQuestion) or question.scene is None:
        raise InputError("homework.not_steps")
    return Exercise(question.scene, tuple(question.steps))
