"""A workspace with its undo and redo, and how the Lab was showing it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from svmviz.io.scene_file import SavedScene
from svmviz.model.display import USUAL_DISPLAY, Display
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
    display: Display = USUAL_DISPLAY

    @property
    def saved(self) -> SavedScene:
        return replace(self.present.saved, display=self.display)

    def then(self, workspace: Workspace) -> History:
        """One more step that can be undone."""
        if workspace == self.present:
            return self
        past = (*self.past, self.present)[-MOST_UNDOS:]
        while sum(len(each.scene.points) for each in past) > MOST_ROWS:
            past = past[1:]
        return replace(self, present=workspace, past=past, future=())

    def amended(self, workspace: Workspace) -> History:
        """With no undo of its own: the rest of a drag, or only another view."""
        return replace(self, present=workspace)

    def undone(self) -> History:
        if not self.past:
            return self
        future = self.present, *self.future
        return replace(self, present=self.past[-1], past=self.past[:-1], future=future)

    def redone(self) -> History:
        if not self.future:
            return self
        past = *self.past, self.present
        return replace(self, present=self.future[0], past=past, future=self.future[1:])
