"""A workspace with its undo and redo, and the step that the Lab was at."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from svmviz.player.protocol import Place
from svmviz.session.workspace import Workspace

MOST_UNDOS = 200
MOST_ROWS = 1_000_000  # of points in all the undos, which is 24 MB


@dataclass(frozen=True)
class History:
    present: Workspace
    past: tuple[Workspace, ...] = ()  # oldest first
    future: tuple[Workspace, ...] = ()  # next first
    place: Place = field(default_factory=Place)

    def then(self, workspace: Workspace) -> History:
        """One more step that can be undone."""
        if workspace == self.present:
            return self
        past = (*self.past, self.present)[-MOST_UNDOS:]
        while sum(len(each.scene.points) for each in past) > MOST_ROWS:
            past = past[1:]
        return History(workspace, past, (), self.place)

    def amended(self, workspace: Workspace) -> History:
        """With no undo of its own: the rest of a drag, or only another view."""
        return replace(self, present=workspace)

    def undone(self) -> History:
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (self.present, *self.future), self.place)

    def redone(self) -> History:
        if not self.future:
            return self
        return History(self.future[0], (*self.past, self.present), self.future[1:], self.place)
