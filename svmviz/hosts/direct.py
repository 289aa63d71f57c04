"""What the static site and the notebook share: one visitor, whose requests come one at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from svmviz.errors import Message
from svmviz.player.markup import Markup
from svmviz.player.protocol import OpenExport, Request
from svmviz.session.downloads_dialog import DownloadsDialog
from svmviz.session.import_dialog import take_file
from svmviz.session.lab_endpoint import LabEndpoint
from svmviz.session.runs import URGENT_FRAMES, Scheduler
from svmviz.session.visit import Visit

# Seconds of solving before a reply. The first is longer, or the solution would blink during a drag.
FIRST_TRY, LATER_TRIES = 0.5, 0.1
FRAME_TIME = 0.03  # seconds to spend on frames that the player wants ahead of time


def take_upload(visit: Visit, data: bytes, name: str, count: int) -> None:
    """`count` is how many files the user chose."""
    if count > 1:
        visit.tell([Message("upload.too_many")], is_refusal=True)
    else:
        take_file(visit, data, name)


class BriefScheduler(Scheduler):
    """An edit waits for the reply before it, so no reply takes long."""

    def work(self, burst: Callable[[], bool], is_new: bool) -> None:
        self.patience = FIRST_TRY if is_new else LATER_TRIES
        super().work(burst, is_new)

    def in_time(self, frames: Sequence[int]) -> Iterator[int]:
        deadline = time.perf_counter() + FRAME_TIME
        for count, k in enumerate(frames):
            if count >= URGENT_FRAMES and time.perf_counter() > deadline:
                return
            yield k


class DirectLabEndpoint(LabEndpoint):
    """Its Export button opens the downloads that need no other process."""

    def __init__(self, other_formats: str) -> None:
        super().__init__()
        self._other_formats = other_formats

    def answer(self, visit: Visit, request: Request, markup: Markup) -> dict[str, Any]:
        wanted, visit.for_host = visit.for_host, []
        for edit in wanted:
            if isinstance(edit, OpenExport):
                visit.dialog = DownloadsDialog(visit, edit, self._other_formats)
        return super().answer(visit, request, markup)
