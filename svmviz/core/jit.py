"""How the core is compiled, and the array types that it works on."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Records = NDArray[np.void]

LAST_BIT = 2.0**-53  # the relative error of one float64 operation
ROUNDING = 2.0**-44  # and of a few hundred

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code here never makes an array: its callers do. That lets Numba's reference
# counting (NRT) be off, which otherwise costs more than a whole step on a small problem.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_SOURCE_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:12]


def jitable(function: F) -> F:
    """Leave `function` as plain Python, and let compiled code call it too."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def compiled(function: F) -> F:
    """Compile `function` on its first call, and keep the machine code on disk."""
    # Numba's cache watches only the function's own file. The cache is filed under this
    # name, so an edit to any file of the core, such as the pair update, takes effect.
    function.__qualname__ += f"_{_SOURCE_DIGEST}"
    # Without the GIL, one visitor's long run does not hold up the others.
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder can be written to: compile at every start
        return cast(F, numba.njit(nogil=True, **_OPTIONS)(function))
