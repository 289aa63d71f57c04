"""A lesson's end of the conversation: the open part, its controls, and whose points it shows."""

from dataclasses import replace
from functools import cache
from typing import Any

from svmviz.course.board import Board
from svmviz.course.lesson import Lesson, Part
from svmviz.course.page_data import page_data, unsuitable_notice
from svmviz.explain.lines import say
from svmviz.figures.theme import THEMES
from svmviz.figures.view import View, aspect_for
from svmviz.model.presets import PRESETS
from svmviz.player.assets import lesson_assets
from svmviz.player.frames import Json
from svmviz.player.markup import Markup
from svmviz.session import address, keepsake
from svmviz.session.desk import Desk
from svmviz.session.editing import Edit, Workspace
from svmviz.session.job import Job
from svmviz.session.link import PATIENCE, Link, Request


@cache
def _first_solve() -> Job:
    """Gets Numba's compiling done off the page's own thread."""
    return Job(PRESETS["textbook"].scene())


class LessonLink(Link):
    def __init__(self, desk: Desk, lesson: Lesson) -> None:
        super().__init__(desk)
        self.lesson, self.part = lesson, lesson.parts[0]
        self.theme = "light"  # until the page says otherwise
        self._values: dict[str, Any] = {}  # of the controls and handles
        self._presses: list[str] = []
        self._changes = 0
        self._own: dict[str, Workspace] = {}  # for the parts that have points of their own
        self._staged: tuple[str, Json, dict[str, str]] | None = None

    def open(self, name: str | None) -> None:
        """Go to a part, or stay if there is none of that name."""
        part = next((part for part in self.lesson.parts if part.name == name), self.part)
        if part is not self.part:
            # Each part's text describes its own opening settings. Only handles, such as those
            # of the learner's line, stay where they were put.
            self._values = {key: v for key, v in self._values.items() if isinstance(v, list)}
            self.part = part
        # A sample is nobody's work, so each part may put up the one that shows its point best.
        if self.part.is_shared and self.workspace.data.is_sample:
            self.workspace.lend(self.part.points)
        # Its plane has another shape than the last one, so a point in a corner might be cut off.
        self.editing.apply({"kind": "fit"})

    @property
    def workspace(self) -> Workspace:
        return self.desk.workspaces[self.lesson.task]

    @property
    def editing(self) -> Workspace:
        if self.part.is_shared:
            return self.workspace
        if self.part.name not in self._own:
            self._own[self.part.name] = Workspace(task=self.lesson.task)
            self._own[self.part.name].lend(self.part.points)
        return self._own[self.part.name]

    @property
    def view(self) -> View:
        """Lessons take the points as they stand, even where the Lab standardises them."""
        return replace(super().view, aspect=aspect_for(self.lesson.task))

    def query(self) -> address.Query:
        # Each part puts up its own sample.
        return {"part": self.part.name} | ({} if self.workspace.data.is_sample else super().query())

    def page_state(self) -> keepsake.KeptPage:
        examples = {name: keepsake.kept(workspace) for name, workspace in self._own.items()}
        return keepsake.KeptPage(self.part.name, self._values, examples)

    def restore(self, kept: keepsake.Keepsake) -> None:
        self.open(kept.page.part)
        super().restore(kept)
        self._values = kept.page.values
        self._own = {name: keepsake.revived(each) for name, each in kept.page.examples.items()}
        self._changes += 1

    def apply(self, edit: Edit) -> None:
        self._changes += 1
        match edit["kind"], edit.get("name"):
            case "part", name:
                self.open(name)
            case "set", str(name):
                self._values[name] = edit["value"]
            case "press", str(name):
                self._presses.append(name)
            case "remedy", "fitting_set" | "start_again":
                self.editing.lend(self.part.points)
            case "open", _ if "lesson" in edit["query"]:
                self.desk.send_on(self.lesson.name)
                super().apply({**edit, "query": {}})
            case "remedy", "undo":
                self.editing.apply({"kind": "undo"})
            case _:
                super().apply(edit)

    def kit(self) -> Json:
        return lesson_assets(self.language, self.lesson.task)

    def answer(self, request: Request, markup: Markup) -> Json:
        if request.get("theme") in THEMES:
            self.theme = request["theme"]
        busy = _first_solve().result(PATIENCE) is None
        data = self.editing.data
        state = self.part.name, self._changes, data.points.rows.tobytes(), data.view, self.theme
        rev = f"{self.desk.name} {hash(state)} {self.language} {busy}"
        answer: Json = {"rev": rev, "busy": markup(say("busy.compiling")) if busy else None}
        if request.get("rev") != rev:
            if self._staged is None or self._staged[0] != rev:
                fresh = Markup(self.language)
                self._staged = rev, self._stage(self.part, busy, fresh), fresh.templates
            answer["stage"] = self._staged[1]
            markup.templates |= self._staged[2]
        return answer

    def _stage(self, part: Part, busy: bool, markup: Markup) -> Json:
        workspace = self.editing
        while True:  # each press of a button gets a showing of its own, so none is lost
            pressed = self._presses.pop(0) if self._presses else None
            board = Board(
                self.lesson.name, self.lesson.task, workspace.data.points, self.view,
                THEMES[self.theme], self.language, self._values, pressed,
            )  # fmt: skip
            trouble = None if busy else part.play(board)
            if not self._presses:
                break
        notice = unsuitable_notice(trouble, part, workspace.can_undo) if trouble else None
        stage = page_data(self.lesson, part, board, markup) | {
            "theme": self.theme,
            "status": "solving" if busy else "unsuitable" if trouble else "ready",
            "offers": self._offers(trouble is None),
        }
        return self.with_points(stage, notice, markup)

    def _offers(self, is_suitable: bool) -> list[str]:
        """The notes on whose points these are, each with a button that swaps them."""
        is_changed = is_suitable and self.part.uses_points and not self.editing.data.is_sample
        if not self.part.is_shared:
            return ["changed_example"] if is_changed else []
        offers = {"lent": bool(self.workspace.set_aside), "own": is_changed}
        return [name for name, applies in offers.items() if applies]
