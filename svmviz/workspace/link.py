"""Python's end of the conversation with a page's component. See docs/architecture.md."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.errors import InputError
from svmviz.player.film import Json, furnished, packed
from svmviz.player.markup import Markup
from svmviz.story.verdict import Notice
from svmviz.workspace.desk import Desk
from svmviz.workspace.editing import Edit, Workspace

Request = Mapping[str, Any]

PATIENCE = 0.25  # seconds to wait for the solver before replying with its progress
FRAME_TIME = 0.25  # seconds to spend on frames that the player wants ahead of time


def in_time(wanted: Sequence[int]) -> Iterator[int]:
    """The first three in any case, since they make the picture on show; then as time allows."""
    deadline = time.perf_counter() + FRAME_TIME
    for count, k in enumerate(wanted):
        if count >= 3 and time.perf_counter() > deadline:
            return
        yield k


class Destination(NamedTuple):
    """Another page that the user asked for."""

    page: str
    query: dict[str, str]


class Link(ABC):
    def __init__(self, desk: Desk, language: str = DEFAULT_LANGUAGE) -> None:
        self.desk, self.language = desk, language
        self.destination: Destination | None = None
        self._ack = 0

    def receive(self, request: Request) -> list[InputError]:
        """Apply each edit once, in order. Returns why any were refused."""
        refusals = []
        for edit in request.get("edits", ()):
            if edit["seq"] > self._ack:
                self._ack = edit["seq"]
                try:
                    self.apply(edit)
                except InputError as error:
                    refusals.append(error)
        return refusals

    def apply(self, edit: Edit) -> None:
        if edit["kind"] == "open":
            self.destination = Destination(edit["page"], edit["query"])
        elif edit.get("task", self.workspace.task) == self.workspace.task:
            self.editing.apply(edit)
        else:  # the task was switched while this was on its way
            self.desk.workspaces[edit["task"]].apply(edit)

    @property
    def workspace(self) -> Workspace:
        return self.desk.current

    @property
    def editing(self) -> Workspace:
        """The workspace whose points are on show."""
        return self.workspace

    def reply(self, request: Request) -> bytes:
        markup = Markup(self.language)
        reply = self.answer(request, markup) | {
            "id": request.get("id"),
            "ack": self._ack,
            "canUndo": self.editing.can_undo,
            "canRedo": self.editing.can_redo,
            "templates": markup.templates,
        }
        if request.get("kit") != self.kit()["name"]:
            reply["kit"] = self.kit()
        return packed(reply)

    @abstractmethod
    def kit(self) -> Json:
        """What the component needs once."""

    @abstractmethod
    def answer(self, request: Request, markup: Markup) -> Json:
        """`rev` and `busy`, with a `stage` if the component's `rev` is another."""

    def with_points(self, stage: Json, notice: Notice | None, markup: Markup) -> Json:
        data = self.editing.data
        return furnished(stage, data.points.rows, data.view, notice, markup)
