"""A widget lives as long as its kernel, so only those used lately hold on to their runs."""

import threading
from typing import Protocol

MOST_HOLDERS = 30
MOST_BYTES = 256 * 2**20

# JupyterLab hands a widget its messages in another thread than the one that runs the cells.
LOCK = threading.RLock()


class Holder(Protocol):
    @property
    def nbytes(self) -> int: ...
    def release(self) -> None: ...


_holders: list[Holder] = []  # the last was used last


def note_use(holder: Holder) -> None:
    forget(holder)
    _holders.append(holder)
    while len(_holders) > 1 and (
        len(_holders) > MOST_HOLDERS or sum(each.nbytes for each in _holders) > MOST_BYTES
    ):
        _holders.pop(0).release()


def forget(holder: Holder) -> None:
    if holder in _holders:
        _holders.remove(holder)
