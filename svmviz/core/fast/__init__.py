"""All that exists only for speed. This file decides whether NumPy or compiled code does the work.

A process starts with NumPy, because a small problem is solved long before Numba is imported.
It moves to compiled code when `load` is called, or by itself once NumPy has had its share of time.
The two give the same bits, so the move can come in the middle of a run.
"""

import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

NUMPY_SECONDS = 0.5  # of processor time: about what loading from Numba's cache takes

# A batch of steps, or of rows of K, takes some milliseconds. These are its limits, as a number of
# kernel values and as a count.
COMPILED_BATCH = 2_500_000, 5000
NUMPY_BATCH = 8000, 64

_loading = threading.Lock()
_compiled: dict[Any, Any] | None = None  # by plain function. Empty if there is no Numba
_numpy_seconds = 0.0


def load() -> None:
    """Block until all is compiled, or read from Numba's cache. Without Numba, do nothing.

    Meanwhile other threads go on with NumPy.
    """
    with _loading:
        _load()


def is_compiled() -> bool:
    """Whether compiled code is doing the work."""
    return bool(_compiled)


def fastest(function: F) -> F:
    """The compiled form of `function` if that is ready or now worth the wait; else NumPy's."""
    if _compiled is None and _numpy_seconds > NUMPY_SECONDS and _loading.acquire(blocking=False):
        try:
            _load()
        finally:
            _loading.release()
    if _compiled is None:
        return cast(F, lambda *arguments: _timed(function, arguments))
    return cast(F, _compiled[function]) if _compiled else function


def batch_size(row_cost: int) -> int:
    """How many steps to take, or rows to compute, in one call."""
    values, count = COMPILED_BATCH if _compiled else NUMPY_BATCH
    return min(values // (row_cost + 1) + 1, count)


def _timed(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    global _numpy_seconds
    start = time.process_time()
    result = function(*arguments)
    _numpy_seconds += time.process_time() - start
    return result


def _load() -> None:
    global _compiled
    if _compiled is None:
        has_numba = _numba_works()
        _compiled = import_module(f"{__name__}.compiling").compile_all() if has_numba else {}


def _numba_works() -> bool:
    try:
        return not import_module("numba").config.DISABLE_JIT
    except (ImportError, OSError):  # the second, if LLVM's library cannot be loaded
        return False
