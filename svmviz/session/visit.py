"""What a host holds for one browser tab: its session, and all that can be made again from that."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.errors import InputError, Message
from svmviz.model.blueprint import Blueprint
from svmviz.model.scene import Points
from svmviz.player.protocol import Download, HostEdit, Request, Restore, Saved
from svmviz.session import address, pages
from svmviz.session.driving import HalfPair
from svmviz.session.own_lecture import OwnLecture
from svmviz.session.runs import Runs, Scheduler
from svmviz.session.snapshot import SnapshotWriter, session_from
from svmviz.session.state import LAB, Session


class Visit:
    def __init__(
        self,
        page: str = LAB,
        query: Mapping[str, str] | None = None,
        usual_language: str | None = None,
        scheduler: Scheduler | None = None,
    ) -> None:
        """The address is read once, on arrival. `usual_language` is the browser's."""
        self.name = secrets.token_hex(8)  # by which the tab can tell that it is not known here
        self.usual_language = usual_language or DEFAULT_LANGUAGE
        self._arrival = page, dict(query or {})
        self.session, self.fault = self._opened(Session(language=self.usual_language))
        self.has_restored = False
        self.runs = Runs(scheduler or Scheduler())
        self.own_lecture = OwnLecture()
        self._snapshots = SnapshotWriter()

        # These last for a moment, and a reload may forget them.
        self.for_host: list[HostEdit] = []
        self.dialog: object = None  # the DialogForm that is open
        self.confirmation: Message | None = None
        self.download: Download | None = None
        self.searched = ""  # in the course
        self.pasted = ""  # in the dialog for that
        self.presses: list[str] = []  # a lesson's buttons that have yet to be shown
        self.half_pair: HalfPair | None = None
        self.has_stopped_map = False
        self.blueprint = Blueprint()  # with the choices that the kernel in use has no need of
        self._report: tuple[Points | None, list[Message], bool] = None, [], False

    def _opened(self, session: Session) -> tuple[Session, InputError | None]:
        session, fault = address.opened(session, *self._arrival)
        return pages.at_page(session, session.page), fault

    def go_to(self, page: str, part: str | None = None) -> None:
        if page != self.session.page:
            self.session = pages.at_page(self.session, page, part)
            self.runs.keep_only("scene")
            self.dialog = None

    def restore(self, restore: Restore) -> None:
        if self.has_restored:
            return
        self.has_restored = True
        with suppress(InputError):  # the address still stands
            kept, page = session_from(restore.parts), self.session.page
            if restore.is_same_address:
                self.session, self.fault = replace(kept, page=self._arrival[0]), None
            else:
                self.session, self.fault = self._opened(kept)
            self.go_to(page)

    @property
    def needs_restore(self) -> bool:
        return "kept" in self._arrival[1] and not self.has_restored

    def saved(self, request: Request) -> Saved:
        """Without the parts that the tab holds."""
        parts, held = self._snapshots.parts(self.session), request.parts
        return Saved(
            visit=self.name,
            has_restored=self.has_restored,
            needs_restore=self.needs_restore,
            language=self.session.language,
            query=None if self.fault else address.query_of(self.session, self.usual_language),
            parts={name: None if name in held else text for name, text in parts.items()},
            lecture=self.own_lecture.news(request.lecture_version),
        )

    def release(self) -> None:
        """Give back the memory of its runs."""
        self.runs.keep_only()
        self.half_pair = None

    def tell(self, messages: list[Message], is_refusal: bool = False) -> None:
        self._report = self.session.workspace.scene.points, messages, is_refusal

    @property
    def report(self) -> tuple[list[Message], bool]:
        """On the last file, and whether it was refused. It lasts until the points change."""
        points, messages, is_refusal = self._report
        is_current = points is self.session.workspace.scene.points
        return (messages, is_refusal) if is_current else ([], False)
