"""A form in a window of its own, which the player draws in every host."""

import secrets
from collections.abc import Callable, Iterator
from typing import Any

from svmviz.player.protocol import Dialog, Download
from svmviz.session.form import COLOURS, Entry, Form
from svmviz.session.visit import Visit

PREFIX = "dialog."  # of its controls' names


class DialogForm(Form):
    title: str  # a key of the catalogue

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._download: Download | None = None

    def described(self) -> Dialog:
        return Dialog(
            title=self.words(self.title),
            controls=[entry.control for entry in self],
            close_label=self.words("table.close"),
            colours=COLOURS,
            download=self._download,
        )

    def close(self) -> None:
        self.visit.dialog = None

    def entry(
        self,
        kind: str,
        name: str,
        key: str,
        change: Callable[[Any], None] | None = None,
        **more: Any,
    ) -> Entry:
        return Entry(self.control(kind, PREFIX + name, key, **more), change)

    def paragraph(self, key: str) -> Entry:
        return self.entry("words", key, key)

    def download_button(self, key: str, name: str, make: Callable[[], dict[str, Any]]) -> Entry:
        """`make` gives the file's `text`, or its `figure`."""

        def press(_: object) -> None:
            self._download = Download(id=secrets.token_hex(4), name=name, **make())

        return self.entry("button", key, key, press, row="files")


class BadLinkDialog(DialogForm):
    """Says what is wrong with the address, lest an example be taken for its scene."""

    title = "app.bad_link"

    def __iter__(self) -> Iterator[Entry]:
        yield from self.note("fault", [self.visit.fault] if self.visit.fault else [])
        yield self.entry("button", "go_on", "app.go_on", lambda _: self.close(), is_main=True)

    def close(self) -> None:
        self.visit.fault = None


def open_dialog(visit: Visit) -> DialogForm | None:
    if visit.fault and not visit.needs_restore:
        return BadLinkDialog(visit)
    return visit.dialog if isinstance(visit.dialog, DialogForm) else None
