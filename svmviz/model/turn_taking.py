"""Long runs take turns on the spare cores, so that a few huge Cs cannot slow everybody's edits."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BRIEF = 0.1  # seconds. A run that ends sooner waits for nobody
_cores = threading.Semaphore(max((os.cpu_count() or 1) - 1, 1))


@contextmanager
def taking_turns() -> Iterator[Callable[[], None]]:
    """Gives a function to call between the bursts of a run."""
    start, has_core = time.perf_counter(), False

    def between_bursts() -> None:
        nonlocal has_core
        if has_core:
            _cores.release()
            time.sleep(0.0002)  # for whoever is waiting to take it
        has_core = time.perf_counter() - start > BRIEF and _cores.acquire()

    try:
        yield between_bursts
    finally:
        if has_core:
            _cores.release()
