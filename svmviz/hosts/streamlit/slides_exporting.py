"""One visitor's export of a lesson or a lecture: what it is of, their choices, and the file."""

from typing import Any, NamedTuple

from svmviz.hosts.streamlit.exporting import Downloading
from svmviz.io.lecture import Lecture, LessonStop

OF_ONE_SOURCE = ("title", "stop", "figure", "slider")  # choices that mean nothing for another


class NamedLecture(NamedTuple):
    name: str
    lecture: Lecture


Source = LessonStop | NamedLecture  # a lesson's is what its page had on show


class SlidesExporting(Downloading):
    """It needs nothing of `decks`, which is loaded only once the dialog opens."""

    def __init__(self) -> None:
        self.page: str | None = None  # that the dialog is open on
        self.source: Source | None = None
        self.format = "pptx"
        self.choices: dict[str, Any] = {}
        self.surveys: dict[object, Any] = {}  # of the source, for as long as the dialog is open

    def open(self, page: str, source: Source, theme: str) -> None:
        if self.source is None or _place(source) != _place(self.source):
            self._forget(*OF_ONE_SOURCE)
        elif source != self.source:  # it may have other figures now
            self._forget("stop", "figure", "slider")
        self.page, self.source, self.surveys = page, source, {}
        self.choices.setdefault("theme", theme)

    def close(self) -> None:
        self.page, self.surveys = None, {}

    def choose(self, name: str, value: object) -> None:
        """What depends on it starts afresh."""
        if name in ("format", "stop"):
            self._forget("figure", "slider")
        if name == "format":
            self.format = str(value)
        else:
            self.choices[name] = value

    def _forget(self, *names: str) -> None:
        self.choices = {name: value for name, value in self.choices.items() if name not in names}


def _place(source: Source) -> object:
    return source.name if isinstance(source, NamedLecture) else (source.lesson, source.part)
