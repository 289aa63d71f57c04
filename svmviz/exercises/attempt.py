"""A learner working through a run by hand: the step, their answers, and their hints."""

from svmviz.exercises import hints
from svmviz.exercises.marking import Carried, Mark, carried_on, mark, start_of
from svmviz.exercises.sheets import ASKED
from svmviz.explain.explainer import Explainer
from svmviz.explain.lines import Line, Table, say
from svmviz.explain.model import problem_phrases
from svmviz.explain.notation import variable_name
from svmviz.explain.numbers import listed_numbers, significant
from svmviz.explain.step import WorkedStep
from svmviz.explain.tasks import wording_of
from svmviz.model.scene import Scene

MOST_POINTS = 30
DIGITS = 6


class Attempt:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.run = scene, scene.solve()
        self._explainer = Explainer(self.run, in_fractions=True)
        self.go_to(1)

    def go_to(self, step: int, carried: Carried | None = None) -> None:
        self.step, self._carried = min(max(step, 1), len(self.run.steps)), carried
        self.answers: dict[str, str] = {}
        self.mark: Mark | None = None
        self._help: dict[str, int] = {}

    @property
    def worked_step(self) -> WorkedStep:
        return self._explainer.step(self.step)

    @property
    def wanted(self) -> str | None:
        """The first quantity that is not yet right."""
        return self.mark.name if self.mark else ASKED[0]

    @property
    def help_level(self) -> int:
        return self._help.get(self.wanted or "", 0)

    def check(self, answers: dict[str, str]) -> None:
        self.answers, self.mark = answers, mark(self.worked_step, answers, self._carried)

    def ask_for_help(self) -> None:
        if self.wanted:
            self._help[self.wanted] = self.help_level + 1

    def go_on(self) -> None:
        self.go_to(self.step + 1, carried_on(self.worked_step, self.answers, self._carried))

    def statement(self) -> list[Line]:
        """The problem as it stands before this step."""
        worked_step, problem = self.worked_step, self.run.problem
        exact = worked_step.exact.before if worked_step.exact else None
        alpha, b = (exact.alpha, exact.b) if exact else start_of(worked_step)
        wording = wording_of(problem)
        rows = [
            [
                variable_name(problem, t),
                listed_numbers([significant(x, DIGITS) for x in problem.X[point]]),
                wording.output(problem.y[point], lambda y: significant(y, DIGITS)),
                significant(alpha[t], DIGITS),
            ]
            for t, point in enumerate(problem.point_of)
        ]
        columns = [
            say(f"closing.column.{name}", worked_step.notation)
            for name in ("point", "x", "y", "alpha")
        ]
        before = say("mistake.before", b=significant(b, DIGITS), C=worked_step.quantities["C"])
        return [
            *problem_phrases(problem),
            before,
            Table(columns, rows),
            say("homework.conventions", worked_step.notation),
        ]

    def feedback(self) -> list[Line]:
        lines = hints.verdict(self.mark) if self.mark else [say("mistake.instruction")]
        return lines + (
            hints.help_with(self.wanted, self.worked_step, self.help_level) if self.wanted else []
        )
