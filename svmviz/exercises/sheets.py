"""What is on a homework sheet and on its solution, in parts that any writer can set."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from svmviz.content import DEFAULT_LANGUAGE, catalogue
from svmviz.exercises.homework_file import Sheet, column_name
from svmviz.exercises.practice_links import link_to
from svmviz.exercises.questions.answers import as_shown
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.diagram import Diagram
from svmviz.exercises.questions.question import Answer, Blank, Section
from svmviz.explain.lines import Line, Sentence, say

ASKED = ("E_i", "E_j", "L", "H", "eta", "alpha_j_new", "alpha_i_new", "b_new")
MOST_ACROSS = 6  # boxes that are not a table's


class Box(NamedTuple):
    column: str  # in responses.csv
    answer: str  # empty on a sheet


class Grid(NamedTuple):
    """Boxes under their labels. A table's rows have labels too."""

    labels: list[Sentence]
    rows: list[tuple[Sentence | None, list[Box]]]

    @property
    def has_row_labels(self) -> bool:
        return self.rows[0][0] is not None


class Problem(NamedTuple):
    title: Sentence
    statement: Sequence[Line]
    diagrams: Sequence[Diagram]
    grids: list[Grid]
    working: Sequence[Section] = ()
    link: str | None = None


class Paper(NamedTuple):
    title: Sentence
    student: str
    note: Sentence
    problems: list[Problem]
    is_solution: bool

    @property
    def owner(self) -> Sentence:
        """For each problem's heading, since pages come apart."""
        return say("homework.owner", number=self.title.values["number"])


def _written(answer: Answer, language: str) -> str:
    """A word is the one that this language's statement asks for."""
    is_translated = isinstance(answer, str) and answer.isalpha() and language != DEFAULT_LANGUAGE
    spellings = catalogue(language).get(f"answer.{answer}") if is_translated else None
    return spellings.split("|")[0] if spellings else as_shown(answer)


def _grids(question: AnyQuestion, answers: Mapping[str, str]) -> Iterator[Grid]:
    def boxes(blanks: list[Blank]) -> list[Box]:
        return [Box(column_name(question, each), answers.get(each.name, "")) for each in blanks]

    rows = [(row, list(blanks)) for row, blanks in groupby(question.blanks, lambda each: each.row)]
    for (is_loose, labels), alike in groupby(
        rows, lambda row: (row[0] is None, [each.label for each in row[1]])
    ):
        if not is_loose:
            yield Grid(labels, [(row, boxes(blanks)) for row, blanks in alike])
            continue
        ((_, loose),) = alike
        across = ceil(len(loose) / ceil(len(loose) / MOST_ACROSS))
        for k in range(0, len(loose), across):
            yield Grid(labels[k : k + across], [(None, boxes(loose[k : k + across]))])


def _problem(question: AnyQuestion, is_solved: bool, language: str) -> Problem:
    key = question.key if is_solved else {}
    return Problem(
        say(f"question.{question.kind}.title"),
        question.statement,
        question.diagrams(is_solved),
        list(_grids(question, {name: _written(key[name], language) for name in key})),
        question.solution if is_solved else (),
    )


def question_paper(sheet: Sheet, language: str, practice: str | None = None) -> Paper:
    """It is not told the seed, from which a student could make every solution."""
    problems = [
        _problem(each, False, language)._replace(
            link=practice and link_to(each, practice, language)
        )
        for each in sheet.questions
    ]
    title = say("homework.practice_sheet" if practice else "homework.sheet", number=sheet.number)
    return Paper(title, sheet.student, say("homework.instruction"), problems, is_solution=False)


def solution_paper(sheet: Sheet, language: str, seed: int) -> Paper:
    problems = [_problem(each, True, language) for each in sheet.questions]
    title, note = (
        say("homework.solution", number=sheet.number),
        say("homework.made_from", seed=seed),
    )
    return Paper(title, sheet.student, note, problems, is_solution=True)
