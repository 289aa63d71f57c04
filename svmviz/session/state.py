"""The Session: one visitor's whole state, as one value. Every change makes a new one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from typing import Any

import msgspec

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.core.ensemble import Machine
from svmviz.figures.view import View
from svmviz.io.scene_file import SavedScene
from svmviz.model.display import Display
from svmviz.model.settings import CLASSIFICATION, TASKS
from svmviz.player.protocol import Place
from svmviz.session.history import History
from svmviz.session.homework_choice import HomeworkChoice
from svmviz.session.workspace import Workspace

LAB = "lab"
AT_THE_RESULT = Place()


@cache
def untouched(task: str) -> History:
    return History(Workspace.opening(task))


@dataclass(frozen=True)
class Borrowed:
    """A scene that lies over the visitor's own, such as an edge case. It never changes theirs."""

    history: History
    example: str | None = None  # the lesson, edge case or problem that it belongs to

    @property
    def changes(self) -> tuple[Workspace, ...]:
        """What the visitor has made of it, oldest first."""
        first, *later = *self.history.past, self.history.present
        return tuple(later) if first.is_sample else (first, *later)


@dataclass(frozen=True)
class LessonState:
    part: str
    values: Mapping[str, Any] = field(default_factory=dict)  # of the controls and handles
    view: View | None = None  # None: around the points
    examples: Mapping[str, History] = field(default_factory=dict)  # by part, once edited


@dataclass(frozen=True)
class Attempt:
    """At the problem on a lesson's Check. What has been typed but not checked is the player's."""

    code: str
    choice: str = ""  # the kind or the topic that problems are drawn from, if not all
    to_come: tuple[str, ...] = ()  # the topics that are left in this round
    answers: Mapping[str, str] = field(default_factory=dict)
    stuck_at: str = ""  # the first blank that is not right
    help: int = 0  # the stage on show for it
    was_helped: bool = False


@dataclass(frozen=True)
class Why:
    """The visitor pressed "Why?" at this place of the scene with this digest."""

    lesson: str
    digest: str
    place: Place


@dataclass(frozen=True)
class SourceFile:
    """The last table that was loaded, and how, so that its columns can be chosen again."""

    name: str
    data: bytes
    labels: tuple[str, bytes] | None  # the name and contents of a second file
    tab: str | None
    task: str
    label: int | None  # columns, by their index
    features: tuple[int, ...]
    classes: tuple[str | float, ...] | None


@dataclass(frozen=True)
class Session:
    own: Mapping[str, History] = field(default_factory=lambda: {t: untouched(t) for t in TASKS})
    own_task: str = CLASSIFICATION
    borrowed: Borrowed | None = None
    opening: int = 0  # counts the times that the Lab was given a place to go to
    page: str = LAB
    language: str = DEFAULT_LANGUAGE
    lessons: Mapping[str, LessonState] = field(default_factory=dict)
    attempts: Mapping[str, Attempt] = field(default_factory=dict)  # by lesson
    question: Why | None = None
    source_file: SourceFile | None = None
    homework: HomeworkChoice = field(default_factory=HomeworkChoice)

    @property
    def task(self) -> str:
        """The one that the Lab shows."""
        return self.borrowed.history.present.task if self.borrowed else self.own_task

    def is_borrowing(self, task: str | None = None) -> bool:
        return self.borrowed is not None and task in (None, self.task)

    def history(self, task: str | None = None) -> History:
        """Of the scene on show: a borrowed one, or else the visitor's own."""
        if self.borrowed and self.is_borrowing(task):
            return self.borrowed.history
        return self.own[task or self.own_task]

    @property
    def workspace(self) -> Workspace:
        return self.history().present

    @property
    def display(self) -> Display:
        return self.history().display

    def has_own_work(self, task: str) -> bool:
        own = self.own[task]
        return bool(own.past or own.future or own.present != untouched(task).present)

    def with_history(self, history: History) -> Session:
        """In place of the one on show for its task."""
        task = history.present.task
        if self.borrowed and self.is_borrowing(task):
            if history.present.is_sample or self.has_own_work(task):
                return replace(self, borrowed=replace(self.borrowed, history=history))
            # With nothing underneath to protect, edited points become the visitor's own.
            return replace(self, borrowed=None, own_task=task).with_history(history)
        return replace(self, own={**self.own, task: history})

    def changed(self, workspace: Workspace, continues: bool = False) -> Session:
        history = self.history(workspace.task)
        return self.with_history((history.amended if continues else history.then)(workspace))

    def with_display(self, display: Display | None = None, **changes: Any) -> Session:
        changed = msgspec.structs.replace(display or self.display, **changes)
        return self.with_history(replace(self.history(), display=changed))

    def going_to(self, place: Place) -> Session:
        """The Lab goes there, wherever the player was."""
        moved = self.with_history(replace(self.history(), place=place))
        return replace(moved, opening=self.opening + 1)

    def with_machine(self, machine: Machine | None) -> Session:
        return self.changed(self.workspace.with_machine(machine)).going_to(AT_THE_RESULT)

    def switched_to(self, task: str) -> Session:
        """The visitor's own scene for this task, at the step where they left it."""
        session = self.with_own_scene()
        if task == session.own_task:
            return session
        return replace(session, own_task=task, opening=session.opening + 1)

    def loaded(
        self, task: str, load: Callable[[Workspace], Workspace], place: Place = AT_THE_RESULT
    ) -> Session:
        """A preset or a file replaces the visitor's own scene. A borrowed one has no say."""
        session = self.switched_to(task)
        workspace = load(session.workspace)
        if self.borrowed and self.task == task:  # the first undo brings back what was on show
            session = session.with_history(self._own_then_borrowed())
        return session.changed(workspace).with_display(probe=None).going_to(place)

    def with_file(self, saved: SavedScene) -> Session:
        place = Place(step=saved.step, phase=saved.phase)
        session = self.loaded(saved.scene.settings.task, lambda _: Workspace.of(saved), place)
        return session.with_display(saved.display)

    def borrowing(self, saved: SavedScene, example: str | None = None) -> Session:
        place = Place(step=saved.step, phase=saved.phase)
        history = History(Workspace.of(saved, is_sample=True), place=place, display=saved.display)
        session = self.with_own_scene()
        return replace(session, borrowed=Borrowed(history, example), opening=session.opening + 1)

    def with_own_scene(self) -> Session:
        """Leaves a borrowed scene. If the visitor altered it, one undo brings it back."""
        if self.borrowed is None:
            return self
        own = self.own[self.task]
        history = replace(self._own_then_borrowed().then(own.present), future=own.future)
        return replace(self, borrowed=None, opening=self.opening + 1).with_history(history)

    def _own_then_borrowed(self) -> History:
        """What the visitor did to a borrowed scene is their work, so undo must reach all of it."""
        made = self.borrowed.changes if self.borrowed else ()
        return reduce(History.then, made, self.own[self.task])
