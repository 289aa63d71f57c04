"""Each student's result. A row in any doubt is reported, and gets no score."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from svmviz.errors import Message
from svmviz.exercises.grading.cells import Answered, answered, unreadable
from svmviz.exercises.grading.register import Claim, Register
from svmviz.exercises.grading.responses import Response, listed, read_responses
from svmviz.exercises.homework_file import SavedSet, Sheet
from svmviz.model.scene import one_line, short

# Of the way from what a neighbour's key would get right to everything. Less suggests another set.
LEAST_ABOVE_CHANCE = 0.2
FEWEST_FOR_A_BLANK_COLUMN = 5  # students, before a value that none of them gave is odd


class Result(NamedTuple):
    """One for each sheet, and one for each row that is nobody's."""

    sheet: str
    student: str
    rows: Sequence[int] = ()
    problems: Sequence[Message] = ()
    cells: Sequence[Answered] = ()  # none unless it was marked

    @property
    def score(self) -> int | None:
        return sum(cell.mark.has_credit for cell in self.cells) if self.cells else None

    @property
    def first_slip(self) -> Answered | None:
        return next((cell for cell in self.cells if cell.is_slip), None)


class Marks(NamedTuple):
    saved: SavedSet
    results: list[Result]
    missing: Message | None  # columns, without which nobody is marked
    warnings: list[Message]
    notes: list[Message]  # on whatever was passed over


def mark_class(saved: SavedSet, data: bytes) -> Marks:
    responses, register = read_responses(data, saved), Register(saved.sheets)
    claims = [(row, register.claim(row.sheet, row.student)) for row in responses.rows]
    settled = {claim.sheet.number for _, claim in claims if claim.sheet and not claim.problem}
    by_sheet: dict[int, list[tuple[Response, Claim]]] = defaultdict(list)
    strays = []
    for row, claim in claims:
        # A student who has a sound row is not held up by another's slip in a sheet's number.
        other = claim.other if claim.other and claim.other.number not in settled else None
        owners = [each for each in (claim.sheet, other) if each]
        for owner in owners:
            by_sheet[owner.number].append((row, claim))
        if not owners:
            problems = _doubts(row, claim)
            strays.append(Result(short(row.sheet), short(row.student), [row.row], problems))

    results = [_result(sheet, by_sheet[sheet.number]) for sheet in saved.sheets]
    missing = None
    if responses.missing:
        key = "other_columns" if responses.missing == saved.columns else "missing"
        missing = Message(f"grading.{key}", columns=listed(responses.missing))
        results = [result._replace(cells=()) for result in results]
    warnings = _warnings(saved, [result.cells for result in results if result.cells])
    return Marks(saved, [*results, *strays], missing, warnings, responses.notes)


def _doubts(row: Response, claim: Claim) -> list[Message]:
    return [each for each in (claim.problem, row.misfit) if each]


def _result(sheet: Sheet, claims: list[tuple[Response, Claim]]) -> Result:
    rows = [row for row, _ in claims]
    name = sheet.student or next((one_line(row.student) for row in rows if row.student), "")
    result = Result(str(sheet.number), name, [row.row for row in rows])
    if not rows:
        return result._replace(problems=[Message("grading.problem.no_row")])
    problems = [problem for each in claims for problem in _doubts(*each)]
    if len(rows) > 1:
        problems.append(Message("grading.problem.duplicate"))
    if problems:
        return result._replace(problems=problems)
    if rows[0].answers and not any(rows[0].answers.values()):
        return result._replace(problems=[Message("grading.problem.blank")])
    cells = answered(sheet, rows[0].answers)
    problems = [*unreadable(cells)]
    return result._replace(problems=problems, cells=() if problems else cells)


def _warnings(saved: SavedSet, marked: list[Sequence[Answered]]) -> list[Message]:
    verdicts = [cell.mark.verdict for cells in marked for cell in cells]
    given, chance = len(verdicts) - verdicts.count("blank"), _share_alike(saved)
    found = []
    if verdicts.count("right") < given * (chance + LEAST_ABOVE_CHANCE * (1 - chance)):
        found.append(Message("grading.other_set", share=f"{verdicts.count('right') / given:.0%}"))
    unanswered = [
        cells[0].column
        for cells in zip(*marked, strict=True)
        if all(cell.mark.verdict == "blank" for cell in cells)
    ]
    if unanswered and len(marked) >= FEWEST_FOR_A_BLANK_COLUMN:
        found.append(Message("grading.blank_columns", columns=listed(unanswered)))
    return found


def _share_alike(saved: SavedSet) -> float:
    """Of the answers on two different sheets. Choices and zeros are often the same."""
    keys = [
        [answer for question in sheet.questions for answer in question.key.values()]
        for sheet in saved.sheets
    ]
    alike = [a == b for one, two in pairwise(keys) for a, b in zip(one, two, strict=True)]
    return sum(alike) / len(alike) if alike else 0.0
