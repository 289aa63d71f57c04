"""What is on a homework sheet and on its solution, as lines that any writer can set."""

from fractions import Fraction
from typing import NamedTuple

from svmviz.core.exact import ExactState
from svmviz.exercises.homework import Assignment, Exercise
from svmviz.explain.lines import Line, Sentence, Table, say
from svmviz.explain.numbers import listed_numbers, signed, written
from svmviz.explain.step import WorkedStep

ASKED = ("E_i", "E_j", "L", "H", "eta", "alpha_j_new", "alpha_i_new", "b_new")


class Section(NamedTuple):
    heading: Sentence | None
    lines: list[Line]
    is_blank: bool = False  # whether its table is to be filled in by hand


class Paper(NamedTuple):
    title: Sentence
    sections: list[Section]


def _vector(values: list[Fraction]) -> str:
    return listed_numbers([written(Fraction(value)) for value in values])


def statement(exercise: Exercise) -> list[Line]:
    state = exercise.steps[0].before
    rows = [
        [str(t), _vector(list(x)), signed(y)]
        for t, (x, y) in enumerate(zip(state.X, state.signs, strict=True), 1)
    ]
    columns = [say(f"closing.column.{name}") for name in ("point", "x", "y")]
    return [say("homework.setting", C=written(state.bounds[0])), Table(columns, rows)]


def _state_line(state: ExactState, key: str) -> Sentence:
    return say(key, alpha=_vector(list(state.alpha)), w=_vector(state.w), b=written(state.b))


def _answers(exercise: Exercise, is_filled: bool) -> Table:
    rows = []
    for number, step in enumerate(exercise.steps, 1):
        quantities = WorkedStep(exercise.run, number, step).quantities
        values = [quantities[name] if is_filled else "" for name in ASKED]
        rows.append([str(number), str(step.i + 1), str(step.j + 1), *values])
    return Table([say(f"homework.column.{name}") for name in ("step", "i", "j", *ASKED)], rows)


def question_paper(exercise: Exercise, number: int) -> Paper:
    """It does not give the seed, from which a student could make the solution."""
    tasks: list[Line] = [
        say("homework.task"),
        say("homework.conventions"),
        _answers(exercise, False),
    ]
    return Paper(
        say("homework.sheet", number=number),
        [
            Section(None, [say("homework.name"), *statement(exercise)]),
            Section(None, tasks, is_blank=True),
            Section(None, [say("homework.last_task")]),
        ],
    )


def solution_paper(exercise: Exercise, number: int, assignment: Assignment) -> Paper:
    sections = [
        Section(None, [say("homework.made_from", seed=assignment.seed), *statement(exercise)]),
        Section(
            say("homework.answers"),
            [_answers(exercise, True), _state_line(exercise.steps[-1].after, "homework.after")],
        ),
    ]
    for k, step in enumerate(exercise.steps, 1):
        worked_step = WorkedStep(exercise.run, k, step)
        lines: list[Line] = [_state_line(step.before, "homework.before")]
        for explanation in worked_step.explanations()[1:-1]:
            lines += [*explanation.caption, *explanation.working]
        sections.append(Section(worked_step.heading(), lines))
    return Paper(say("homework.solution", number=number), sections)
