"""Python's end of the conversation with a page's component. See docs/architecture.md."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from svmviz.content import language_for
from svmviz.errors import InputError
from svmviz.explain.verdict import Notice
from svmviz.figures.view import View
from svmviz.model.presets import in_language
from svmviz.player.frames import Json, packed, with_points
from svmviz.player.markup import Markup
from svmviz.session import address, keepsake
from svmviz.session.desk import Desk
from svmviz.session.editing import Edit, Workspace

Request = Mapping[str, Any]

PATIENCE = 0.25  # seconds to wait for the solver before replying with its progress


class Destination(NamedTuple):
    """Another page that the user asked for."""

    page: str
    query: dict[str, str]


class Link(ABC):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.destination: Destination | None = None
        self._ack = 0

    def receive(self, request: Request) -> list[InputError]:
        """Apply each edit once, in order. Returns why any were refused."""
        refusals: list[InputError] = []
        # After a restart the last request comes again, with edits that the keepsake already has.
        if request.get("desk", self.desk.name) != self.desk.name:
            return refusals
        if "keepsake" in request and not self.desk.has_heard_browser:
            self.desk.has_heard_browser, self.desk.awaits_browser = True, False
            with suppress(InputError):  # the address still stands
                self.restore(keepsake.from_text(request["keepsake"]))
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

    def restore(self, kept: keepsake.Keepsake) -> None:
        desk, workspaces = self.desk, [keepsake.revived(each) for each in kept.workspaces]
        desk.workspaces |= {workspace.task: workspace for workspace in workspaces}
        desk.task = kept.task if kept.task in desk.workspaces else desk.task
        desk.speak(language_for(kept.language) or desk.language)
        desk.dismiss_trouble()

    def query(self) -> address.Query:
        """For the address bar."""
        return address.query_of(self.workspace)

    def page_state(self) -> keepsake.KeptPage:
        return keepsake.KeptPage()

    def keep(self, request: Request) -> Json | None:
        """What the browser should put in its address bar and its storage, if it has not yet."""
        desk = self.desk
        workspaces = [keepsake.kept(workspace) for workspace in desk.workspaces.values()]
        text = keepsake.to_text(
            keepsake.Keepsake(desk.task, desk.language, workspaces, self.page_state())
        )
        # A faulty address stays until the visitor has read what is wrong with it.
        query = None if desk.trouble else address.language_query(desk) | self.query()
        stamp = address.digest(f"{query} {text}")
        keep: Json = {"desk": desk.name, "stamp": stamp, "hasHeard": desk.has_heard_browser}
        if (request.get("desk"), request.get("stamp")) != (desk.name, stamp):
            keep |= {
                "language": desk.language,
                "query": query,
                "keepsake": text,
                "awaits": desk.awaits_browser,
            }
        return keep

    @property
    def language(self) -> str:
        return self.desk.language

    @property
    def workspace(self) -> Workspace:
        return self.desk.current

    @property
    def editing(self) -> Workspace:
        """The workspace whose points are on show."""
        return self.workspace

    @property
    def view(self) -> View:
        return self.editing.data.view

    def reply(self, request: Request) -> bytes:
        markup = Markup(self.language)
        reply = self.answer(request, markup) | {
            "id": request.get("id"),
            "ack": self._ack,
            "canUndo": self.editing.can_undo,
            "canRedo": self.editing.can_redo,
            "templates": markup.templates,
            "keep": self.keep(request),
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
        return with_points(
            stage,
            self.editing.task,
            data.points.rows,
            in_language(data.names, self.language),
            self.view,
            notice,
            markup,
        )


class TextLink(Link):
    """For a page without a player, whose address must hold the scene too."""

    def __init__(self, desk: Desk, own: address.Query) -> None:
        super().__init__(desk)
        self._own = own

    def query(self) -> address.Query:
        return self._own | super().query()

    def kit(self) -> Json:
        return {"name": None}

    def answer(self, request: Request, markup: Markup) -> Json:
        return {}
