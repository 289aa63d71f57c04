"""One cache, bounded in bytes, for the runs and arrays that all the lessons work out."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from svmviz.core.run import Run

MOST_CACHED_BYTES = 50_000_000
# For a result's key, its points and its small objects. This also keeps the entries few.
BYTES_PER_ENTRY = 200_000
# A run's records have room to grow, and it may later work out one more column of them.
RECORD_OVERHEAD = 1.2

F = TypeVar("F", bound=Callable[..., Any])


class _Entry(NamedTuple):
    result: object
    size: int


# From the least to the most recently used. It is replaced whole and never changed, so threads need
# no lock: when two race, one's entry is lost and is worked out again, and the bound still holds.
_entries: dict[Hashable, _Entry] = {}


def cached(function: F) -> F:
    """Like `functools.cache`, for a function that is called with positional arguments."""

    @wraps(function)
    def with_cache(*arguments: Hashable) -> object:
        key = function, arguments
        if (entry := _entries.get(key)) is None:
            result = function(*arguments)
            entry = _Entry(result, BYTES_PER_ENTRY + _array_bytes(result))
        _keep(key, entry)
        return entry.result

    return cast(F, with_cache)


def _keep(key: Hashable, entry: _Entry) -> None:
    global _entries
    if entry.size > MOST_CACHED_BYTES:
        return
    entries = _entries.copy()
    entries.pop(key, None)
    entries[key] = entry
    total = sum(each.size for each in entries.values())
    while total > MOST_CACHED_BYTES:
        total -= entries.pop(next(iter(entries))).size
    _entries = entries


def _array_bytes(result: object) -> int:
    if isinstance(result, Run):
        return int(RECORD_OVERHEAD * result.steps.records.nbytes)
    if isinstance(result, np.ndarray):
        return result.nbytes
    if isinstance(result, dict):
        return _array_bytes(list(result.values()))
    return sum(map(_array_bytes, result)) if isinstance(result, tuple | list) else 0
