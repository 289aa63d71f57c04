"""What the instructor gets: marks.csv, and a summary for the terminal or the page."""

import statistics
from collections import Counter
from typing import NamedTuple

from svmviz.content import text
from svmviz.errors import Message
from svmviz.exercises.grading.feedback import cause_of, feedback, plain
from svmviz.exercises.grading.responses import listed
from svmviz.exercises.grading.results import Marks, Result
from svmviz.explain.lines import say
from svmviz.io.spreadsheet import csv_bytes
from svmviz.model.scene import short

FIRST_COLUMNS = ("sheet", "student", "score", "out_of", "first_slip", "feedback")
MOST_RANKED = 5
MOST_PROBLEMS = 3  # that are spelt out for one student


class Ranked(NamedTuple):
    students: int
    subject: str  # a kind's title, or a column's name
    words: str


def marks_csv(marks: Marks, language: str) -> bytes:
    kinds = [question.kind for question in marks.saved.sheets[0].questions]
    between = text("grading.between_sentences", language)
    notes = between.join(each.told(language) for each in (*marks.warnings, *marks.notes))
    missing = [marks.missing.told(language)] if marks.missing else []
    out_of = len(marks.saved.columns)

    def row(result: Result) -> list[object]:
        credit = Counter(cell.question.kind for cell in result.cells if cell.mark.has_credit)
        problems = [problems_of(result, language)] if result.problems else []
        if result.problems and _has_dates(result):
            problems.append(text("grading.about_dates", language))
        return [
            result.sheet,
            result.student,
            "" if result.score is None else result.score,
            out_of,
            _first_slip(result, language),
            feedback(result, language),
            between.join([*problems, *missing]),
            *(credit[kind] if result.cells else "" for kind in kinds),
            notes,
        ]

    header = [*FIRST_COLUMNS, "problem", *(f"score_{kind}" for kind in kinds), "note"]
    return csv_bytes([header, *map(row, marks.results)])


def _first_slip(result: Result, language: str) -> str:
    if (cell := result.first_slip) is None:
        return ""
    return f"{cell.column}: {plain(cause, language)}" if (cause := cause_of(cell)) else cell.column


def _has_dates(result: Result) -> bool:
    return any(problem.key == "grading.problem.date" for problem in result.problems)


def problems_of(result: Result, language: str) -> str:
    """With the rows of the responses that they are in."""
    problems = [*result.problems[:MOST_PROBLEMS]]
    if more := len(result.problems[MOST_PROBLEMS:]):
        problems.append(Message("grading.problem.more", count=more))
    words = text("grading.between_sentences", language).join(p.told(language) for p in problems)
    if not result.rows:
        return words
    key = "grading.at_row" if len(result.rows) == 1 else "grading.at_rows"
    return Message(key, rows=listed(result.rows), words=words).told(language)


def who(result: Result, language: str) -> str:
    sheet = text("grading.sheet", language, number=result.sheet) if result.sheet else ""
    return " · ".join(each for each in (sheet, short(result.student)) if each)


def warnings_of(marks: Marks) -> list[Message]:
    """About the responses as a whole."""
    dates = [Message("grading.about_dates")] if any(map(_has_dates, marks.results)) else []
    return [*([marks.missing] if marks.missing else []), *marks.warnings, *dates]


def overview(marks: Marks) -> list[Message]:
    scores = [result.score for result in marks.results if result.score is not None]
    lines = [Message("grading.marked", count=len(scores), total=len(marks.saved.sheets))]
    if scores:
        figures = {
            "mean": f"{statistics.mean(scores):.1f}",
            "deviation": f"{statistics.pstdev(scores):.1f}",
            "median": f"{statistics.median(scores):g}",
            "out_of": len(marks.saved.columns),
        }
        lines.append(Message("grading.scores", **figures, low=min(scores), high=max(scores)))
    return lines


def commonest_slips(marks: Marks, language: str) -> list[Ranked]:
    """A student who makes the same slip twice counts once."""
    counts: Counter[tuple[str, str]] = Counter()
    for result in marks.results:
        causes = ((cell.question.kind, cause_of(cell)) for cell in result.cells if cell.is_slip)
        counts.update([*dict.fromkeys((kind, cause.key) for kind, cause in causes if cause)])
    return [
        Ranked(count, plain(say(f"question.{kind}.title"), language), plain(say(key), language))
        for (kind, key), count in counts.most_common(MOST_RANKED)
    ]


def most_often_wrong(marks: Marks, language: str) -> list[Ranked]:
    slips = [cell for result in marks.results for cell in result.cells if cell.is_slip]

    def label(column: str) -> str:
        """Empty if it differs from sheet to sheet."""
        labels = {plain(cell.mark.blank.label, language) for cell in slips if cell.column == column}
        return labels.pop() if len(labels) == 1 else ""

    counts = Counter(cell.column for cell in slips)
    return [Ranked(count, name, label(name)) for name, count in counts.most_common(MOST_RANKED)]
