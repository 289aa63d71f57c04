"""Python's end of one view of a notebook's Lab."""

from collections.abc import Iterator
from contextlib import contextmanager

from svmviz.hosts.direct import DirectLabEndpoint, take_upload
from svmviz.model.scene import PlanelessPoints
from svmviz.player.protocol import Edit, Reply, Request, SetControl
from svmviz.session import display_form
from svmviz.session.dialog import PREFIX
from svmviz.session.form import Entry, Form
from svmviz.session.lab_settings import LabForm
from svmviz.session.model_form import ModelForm
from svmviz.session.visit import Visit


class NotebookForm(LabForm):
    """The model comes first, since the points have come from Python."""

    def __iter__(self) -> Iterator[Entry]:
        yield from ModelForm(self.visit)
        if isinstance(self.scene.points, PlanelessPoints):
            return
        yield from self._data()
        yield from self._own_data()


class ViewEndpoint(DirectLabEndpoint):
    """The views of one Lab share its visit, but a dialog opens only in the view that asked."""

    keeps_session = False

    def __init__(self) -> None:
        super().__init__("notebook.other_formats")
        self._dialog: object = None
        self._file = bytearray()

    def settings_form(self, visit: Visit) -> Form:
        return NotebookForm(visit)

    def apply(self, visit: Visit, edit: Edit) -> None:
        if isinstance(edit, SetControl) and not edit.name.startswith((PREFIX, display_form.PREFIX)):
            visit.session = NotebookForm(visit).after(edit)
        else:
            super().apply(visit, edit)

    def respond(self, visit: Visit, request: Request) -> Reply:
        with self._own_dialog(visit):
            return super().respond(visit, request)

    def add_to_file(self, piece: memoryview) -> None:
        self._file += piece

    def take_file(self, visit: Visit, name: str, count: int) -> None:
        """The one whose pieces have come."""
        data, self._file = bytes(self._file), bytearray()
        with self._own_dialog(visit):
            take_upload(visit, data, name, count)

    @contextmanager
    def _own_dialog(self, visit: Visit) -> Iterator[None]:
        visit.dialog = self._dialog
        try:
            yield
        finally:
            self._dialog, visit.dialog = visit.dialog, None
