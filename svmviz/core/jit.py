"""The types that the core works on, and the mark on code that Numba may compile."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Records = NDArray[np.void]

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# A long computation that gives a T. It yields every few milliseconds, so that it can be paused.
Pausable = Generator[None, None, T]

LAST_BIT = 2.0**-53  # the relative error of one float64 operation
ROUNDING = 2.0**-44  # and of a few hundred

JITABLE: list[Callable[..., Any]] = []


def jitable(function: F) -> F:
    """Leave `function` as plain Python, and let compiled code call it too.

    It must make no array. It may call other such functions, and those in `fast/overloads.py`.
    """
    JITABLE.append(function)
    return function
