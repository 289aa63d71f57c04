"""Whether the boundary moves when one point is deleted or moved."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from svmviz.exercises.questions.diagram import Diagram, Dot
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.drawing import (
    margin_lines,
    plot,
    straight_line,
    window_around,
)
from svmviz.exercises.questions.exactly import (
    functional_margin,
    points_table,
    require,
    scene_of,
    shown,
    vector,
)
from svmviz.exercises.questions.point_changes import Change, draw_changes, outcome_of
from svmviz.exercises.questions.question import Answer, Answers, Blank, Given, Question
from svmviz.exercises.questions.separable import (
    HardMargin,
    SeparablePoints,
)
from svmviz.explain.lines import Line, Sentence, say
from svmviz.model.scene import Scene

LETTERS = "ABCDE"


class MoveGiven(Given, frozen=True):
    points: SeparablePoints
    changes: Annotated[tuple[Change, ...], msgspec.Meta(min_length=5, max_length=5)]


class MoveQuestion(Question[MoveGiven]):
    kind, given_type = "move", MoveGiven

    def __init__(self, given: MoveGiven) -> None:
        super().__init__(given)
        self._margin = HardMargin.of(given.points)
        require(len(set(given.changes)) == len(LETTERS))
        self._changes = dict(zip(LETTERS, given.changes, strict=True))
        self._outcomes = {name: outcome_of(self._margin, c) for name, c in self._changes.items()}

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> MoveGiven:
        return MoveGiven(*draw_changes(dice, len(LETTERS)))

    @property
    def statement(self) -> Sequence[Line]:
        points, w, b, _, _ = self._margin
        changes = [
            say("question.move.move", letter=name, t=t, place=vector(place))
            if place
            else say("question.move.delete", letter=name, t=t)
            for name, (t, place) in self._changes.items()
        ]
        setting = say("question.move.setting", w=vector(w), b=shown(b))
        return [setting, points_table(points), say("question.move.task"), *changes]

    def diagrams(self, with_answer: bool) -> Sequence[Diagram]:
        """With the answer, also each change that moves the boundary."""
        points, w, b, _, _ = self._margin
        if not with_answer:
            return [plot(points, (w, b))]
        moved = [name for name, outcome in self._outcomes.items() if outcome.moves]
        return [self._margin.diagram, *map(self._after, moved)]

    def _after(self, name: str) -> Diagram:
        (t, place), outcome = self._changes[name], self._outcomes[name]
        window = window_around([*self.given.points, *outcome.points])
        labels = [str(u) for u in range(1, len(self.given.points) + 1) if place or u != t]
        marks = tuple(
            Dot(point[:2], point[2], label, functional_margin(point, outcome.w, outcome.b) == 1)
            for point, label in zip(outcome.points, labels, strict=True)
        )
        old = straight_line(window, self._margin.w, self._margin.b, style="dotted")
        return Diagram(*window, marks, old + margin_lines(window, outcome.w, outcome.b), name)

    @property
    def blanks(self) -> Sequence[Blank]:
        options = tuple((word, say(f"question.move.option.{word}")) for word in ("yes", "no"))
        return [
            Blank(name, say(f"question.move.label.{name}"), "choice", options) for name in LETTERS
        ]

    def right(self, name: str, earlier: Answers) -> Answer:
        return "yes" if self._outcomes[name].moves else "no"

    def slips(self, name: str, earlier: Answers) -> Answers:
        outcome = self._outcomes[name]
        return {f"move.{outcome.reason}": "no" if outcome.moves else "yes"}

    def hint(self, name: str) -> Sentence:
        return say(f"question.move.hint.{'move' if self._changes[name][1] else 'delete'}")

    def working(self, name: str) -> Sequence[Line]:
        (t, place), (points, w, b, moves, reason) = self._changes[name], self._outcomes[name]
        point = points[t - 1] if place else self.given.points[t - 1]
        margin = shown(functional_margin(point, self._margin.w, self._margin.b))
        line = {"w": vector(w), "b": shown(b)} if moves else {}
        lines = [say(f"question.move.working.{reason}", letter=name, t=t, margin=margin, **line)]
        return [*lines, say("question.move.working.plots")] if name == LETTERS[-1] else lines

    @property
    def scene(self) -> Scene:
        return scene_of(self.given.points)


QUESTION = MoveQuestion
