"""Steps of SMO with given pairs: up to three from α = 0 and then w, or one from a given α."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from svmviz.core.exact import ExactState, ExactStep
from svmviz.core.manual_pairs import ManualPairs
from svmviz.exercises.questions import step_working
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exact_run import worked_steps
from svmviz.exercises.questions.exactly import (
    Point,
    dot,
    numbers_in,
    points_table,
    scene_of,
    shown,
    vector,
)
from svmviz.exercises.questions.own_step import OwnStep
from svmviz.exercises.questions.question import Answer, Answers, Blank, Question, Section, Sign
from svmviz.exercises.questions.step_problems import (
    CASES,
    QUARTER,
    StepGiven,
    single_step,
    steps_of,
)
from svmviz.exercises.sheets import ASKED
from svmviz.explain.lines import Line, Sentence, Table, say
from svmviz.explain.numbers import signed
from svmviz.explain.step import WorkedStep
from svmviz.model.scene import Scene

W = ("w_1", "w_2")


def _place_of(name: str) -> tuple[int, str]:
    """The step, from 0, and the quantity."""
    number, _, quantity = name.partition("_")
    return int(number) - 1, quantity


class StepQuestion(Question[StepGiven]):
    kind, given_type, cases = "step", StepGiven, CASES

    def __init__(self, given: StepGiven) -> None:
        super().__init__(given)
        self.steps = steps_of(given)

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> StepGiven:
        return single_step(dice, case)

    @cached_property
    def _worked(self) -> list[WorkedStep]:
        return worked_steps(self.steps)

    @property
    def _points(self) -> list[Point]:
        return [(x[0], x[1], y) for x, y in zip(self.given.rows, self.given.signs, strict=True)]

    @property
    def statement(self) -> list[Line]:
        pairs = ", ".join(vector([step.i + 1, step.j + 1]) for step in self.steps)
        count = "one" if len(self.steps) == 1 else "several"
        task = say(f"question.step.task.{count}", pairs=pairs)
        last = [] if self.given.alpha else [say("question.step.task.w")]
        return [
            *self._setting(),
            task,
            *last,
            say("question.step.conventions"),
            say("question.step.edge_cases"),
        ]

    def _setting(self) -> list[Line]:
        given, start = self.given, self.steps[0].before
        C, b, alpha = shown(start.bounds[0]), shown(start.b), [*map(shown, start.alpha)]
        if not given.alpha:
            return [say("question.step.from_zero", C=C), points_table(self._points)]
        if not given.is_kernel:
            column = say("closing.column.alpha"), alpha
            return [say("question.step.from_points", C=C, b=b), points_table(self._points, column)]
        headings = [say(f"closing.column.{name}") for name in ("point", "y", "alpha")]
        headings += [say(f"question.step.column.K_{t + 1}") for t in range(len(alpha))]
        rows = [
            [str(t + 1), signed(given.signs[t]), alpha[t], *map(shown, row)]
            for t, row in enumerate(given.rows)
        ]
        return [say("question.step.from_kernel", C=C, b=b), Table(headings, rows)]

    @cached_property
    def blanks(self) -> list[Blank]:
        found = [
            Blank(
                f"{k}_{quantity}",
                say(f"question.step.column.{quantity}"),
                row=self._heading(k, step),
            )
            for k, step in enumerate(self.steps, 1)
            for quantity in ASKED
        ]
        return found + [
            Blank(name, say(f"question.step.column.{name}")) for name in W if not self.given.alpha
        ]

    @staticmethod
    def _heading(number: int, step: ExactStep) -> Sentence:
        return say("question.step.row", number=number, i=step.i + 1, j=step.j + 1)

    def _state_after(self, count: int, earlier: Answers) -> ExactState:
        state = self.steps[0].before
        alpha, b = list(state.alpha), state.b
        for k, step in enumerate(self.steps[:count], 1):
            names = f"{k}_alpha_i_new", f"{k}_alpha_j_new", f"{k}_b_new"
            alpha[step.i], alpha[step.j], b = numbers_in(earlier, *names)
        return replace(state, alpha=tuple(alpha), b=b)

    def _own(self, name: str, earlier: Answers) -> OwnStep:
        k, quantity = _place_of(name)
        before = ASKED[: ASKED.index(quantity)]
        values = numbers_in(earlier, *(f"{k + 1}_{each}" for each in before))
        found = dict(zip(before, values, strict=True))
        return OwnStep(self._worked[k], self._state_after(k, earlier), found)

    def right(self, name: str, earlier: Answers) -> Answer:
        if name in W:
            value: Answer = self._state_after(len(self.steps), earlier).w[W.index(name)]
        else:
            value = self._own(name, earlier).right(_place_of(name)[1])
        self._check_not_guessed({**earlier, name: value})
        return value

    def _check_not_guessed(self, answers: Answers) -> None:
        """Any two equal errors stop a step and make the rest trivial, so η must show some work."""
        for k, step in enumerate(self.steps):
            eta, alpha_j = f"{k + 1}_eta", f"{k + 1}_alpha_j_new"
            if alpha_j not in answers or answers[eta] == step.update.eta or not step.update.gain:
                continue
            is_stopped = answers[alpha_j] == self._state_after(k, answers).alpha[step.j]
            if is_stopped and answers[eta] not in self.slips(eta, answers).values():
                raise ValueError("this step was not worked out")

    def slips(self, name: str, earlier: Answers) -> Answers:
        if name not in W:
            return self._own(name, earlier).slips(_place_of(name)[1])
        axis, count = W.index(name), len(self.steps)
        state = self._state_after(count, earlier)
        found = {
            "step.w_no_labels": dot(state.alpha, [x[axis] for x in state.X]),
            "step.w_sign": -state.w[axis],
        }
        if count > 1:
            found["step.w_old"] = self._state_after(count - 1, earlier).w[axis]
        return {cause: value for cause, value in found.items() if value != state.w[axis]}

    def hint(self, name: str) -> Sentence:
        if name in W:
            return say("question.step.hint.w")
        quantity = _place_of(name)[1]
        return say("question.step.hint.b_new") if quantity == "b_new" else say(f"hint.{quantity}")

    def working(self, name: str) -> list[Line]:
        if name in W:
            return [step_working.of_w(self.steps[-1].after, W.index(name))]
        k, quantity = _place_of(name)
        return step_working.of_quantity(quantity, self.steps[k], self._worked[k])

    @property
    def solution(self) -> list[Section]:
        sections = []
        for k, step in enumerate(self.steps):
            lines = [
                self._state_line(step.before, "before"),
                *step_working.whole(step, self._worked[k]),
            ]
            sections.append(Section(self._heading(k + 1, step), lines))
        last = [line for name in W if not self.given.alpha for line in self.working(name)]
        sections[-1].lines.extend([*last, self._state_line(self.steps[-1].after, "after")])
        return sections

    def _state_line(self, state: ExactState, key: str) -> Sentence:
        values = {"alpha": vector(state.alpha), "b": shown(state.b)}
        if self.given.is_kernel:
            return say(f"question.step.{key}.kernel", **values)
        return say(f"question.step.{key}.points", w=vector(state.w), **values)

    @property
    def scene(self) -> Scene | None:
        """The Lab's runs all start from α = 0."""
        if self.given.alpha:
            return None
        scene = scene_of(self._points, float(self.given.C * QUARTER))
        return replace(scene, manual_pairs=ManualPairs.opening(self.given.pairs, pauses=True))


class Exercise(Protocol):
    """As `homework` makes them."""

    @property
    def steps(self) -> Sequence[ExactStep]: ...


def of_exercise(exercise: Exercise) -> StepQuestion:
    start = exercise.steps[0].before
    signs: tuple[Sign, ...] = tuple(1 if y > 0 else -1 for y in start.signs)
    rows = tuple(tuple(map(int, x)) for x in start.X)
    pairs = tuple((step.i, step.j) for step in exercise.steps)
    return StepQuestion(StepGiven(signs, rows, int(start.bounds[0] / QUARTER), pairs))


QUESTION = StepQuestion
