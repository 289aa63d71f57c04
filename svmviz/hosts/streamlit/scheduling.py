"""One server for a whole class: an edit comes before all work that can wait."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from svmviz.session.runs import URGENT_FRAMES, Scheduler

BRIEF = 0.1  # seconds. A new run that ends sooner waits for nobody
FRAME_TIME = 0.2  # seconds to spend on frames that the player wants ahead of time


class SharedScheduler(Scheduler):
    """Streamlit answers each visitor on a thread of their own. All of them share one of these."""

    def __init__(self, cores: int = os.cpu_count() or 1) -> None:
        # Long runs leave a core free, so that a few huge Cs cannot slow everybody's edits.
        self._spare_cores = threading.Semaphore(max(cores - 1, 1))
        # Python runs one thread at a time, so several making frames would only slow an edit.
        self._frames_ahead = threading.Lock()
        self._urgent: set[object] = set()

    def work(self, burst: Callable[[], bool], is_new: bool) -> None:
        start = time.perf_counter()
        with self.urgently() if is_new else nullcontext():
            while is_new and time.perf_counter() - start < BRIEF:
                if burst():
                    return
        while (left := start + self.patience - time.perf_counter()) > 0:
            if not self._spare_cores.acquire(timeout=left):
                return
            try:
                if burst():
                    return
            finally:
                self._spare_cores.release()
            time.sleep(0.0002)  # for whoever is waiting to take it

    @contextmanager
    def urgently(self) -> Iterator[None]:
        self._urgent.add(token := object())
        try:
            yield
        finally:
            self._urgent.discard(token)

    def in_time(self, frames: Sequence[int]) -> Iterator[int]:
        """The first few in any case; then as time and the other visitors allow."""
        deadline = time.perf_counter() + FRAME_TIME
        yield from frames[:URGENT_FRAMES]
        if len(frames) <= URGENT_FRAMES or not self._frames_ahead.acquire(timeout=FRAME_TIME):
            return
        try:
            for k in frames[URGENT_FRAMES:]:
                while self._urgent and time.perf_counter() < deadline:
                    time.sleep(0.002)
                if time.perf_counter() > deadline:
                    return
                yield k
        finally:
            self._frames_ahead.release()
