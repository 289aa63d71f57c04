"""One server for a whole class: an edit comes before all work that can wait."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

URGENT_FRAMES = 2  # they make the picture on show
FRAME_TIME = 0.2  # seconds to spend on the others, which the player wants ahead of time

_ahead = threading.Lock()  # Python runs one thread at a time, so several would only slow an edit
_edits: set[object] = set()


@contextmanager
def urgently() -> Iterator[None]:
    """While anybody's edit is being answered, frames for later give way."""
    _edits.add(token := object())
    try:
        yield
    finally:
        _edits.discard(token)


def in_time(wanted: Sequence[int]) -> Iterator[int]:
    """The first few in any case; then as time and the other visitors allow."""
    deadline = time.perf_counter() + FRAME_TIME
    yield from wanted[:URGENT_FRAMES]
    if len(wanted) <= URGENT_FRAMES or not _ahead.acquire(timeout=FRAME_TIME):
        return
    try:
        for k in wanted[URGENT_FRAMES:]:
            while _edits and time.perf_counter() < deadline:
                time.sleep(0.002)
            if time.perf_counter() > deadline:
                return
            yield k
    finally:
        _ahead.release()
