"""The visitor's lecture in the making. Their browser keeps its text, for all its tabs."""

from functools import lru_cache

from svmviz.errors import InputError
from svmviz.io.lecture import Lecture
from svmviz.io.lecture_file import to_file
from svmviz.player.protocol import KeptLecture, LectureNews
from svmviz.session.lectures import read_lecture

MOST_UNDOS = 30


@lru_cache(maxsize=4)
def _read(text: str) -> Lecture:
    return read_lecture(text.encode()) if text else Lecture()


class OwnLecture:
    def __init__(self) -> None:
        self.text = ""
        self.past: list[str] = []
        self._heard: str | None = None
        self._version = 0

    @property
    def is_known(self) -> bool:
        return self._heard is not None

    @property
    def lecture(self) -> Lecture:
        """Raises InputError if it cannot be read, as when a newer release wrote it."""
        return _read(self.text)

    def take(self, kept: KeptLecture) -> None:
        if kept.id != self._heard:
            if kept.text != self.text:  # or an undo would lose what another tab has added
                self.past = []
            self._heard, self.text = kept.id, kept.text

    def change(self, lecture: Lecture) -> None:
        text = to_file(lecture).decode()
        if not self.is_known:  # it would write over one that it has not seen
            raise InputError("lecture.changed")
        if text != self.text:
            self.past = [*self.past, self.text][-MOST_UNDOS:]
            self.text, self._version = text, self._version + 1

    def undo(self) -> None:
        if self.past:
            self.text, self._version = self.past.pop(), self._version + 1

    def news(self, held_version: int) -> LectureNews:
        text = self.text if held_version < self._version else None
        return LectureNews(heard=self._heard, version=self._version, text=text)
