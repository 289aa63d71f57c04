"""Hands the core to Numba. Only `fast.load` imports this, and Numba with it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from svmviz.core.fast.overloads import OVERLOADS, fill_basic_row
from svmviz.core.fast.row_cache import compute_row, subtract_batch
from svmviz.core.fast.shrinking import relabel
from svmviz.core.jit import JITABLE
from svmviz.core.kernel_rows import add_rows
from svmviz.core.kernels import Linear
from svmviz.core.loop import take_steps
from svmviz.core.optimality import most_violating_pair
from svmviz.core.problem import classification
from svmviz.core.record import RECORD, record_step
from svmviz.core.rules import largest_gain
from svmviz.core.state import initial_state

Function = Callable[..., Any]

# Compiled code here never makes an array: its callers do. That lets Numba's reference
# counting (NRT) be off, which otherwise costs more than a whole step on a small problem.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# A call copies all of the State, which takes longer than a short function does, so those are
# inlined. Loops that Numba puts in lanes itself are not: optimised twice, they ran at half speed.
_NOT_INLINED = {*OVERLOADS, compute_row, fill_basic_row} - {largest_gain, record_step}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
_SOURCE_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:12]


def _overload(plain: Function, body: Function) -> None:
    options = _OPTIONS | {"forceinline": plain not in _NOT_INLINED}
    overload(plain, jit_options=options, strict=False)(lambda *arguments: body)


for _function in (*JITABLE, *OVERLOADS):
    _overload(_function, OVERLOADS.get(_function, _function))


def compile_all() -> dict[Function, Function]:
    """Each function that Python calls through `fastest`, with its compiled form."""
    compiled = {}
    for function, arguments in _sample_calls().items():
        compiled[function] = _jit(OVERLOADS.get(function, function))
        compiled[function](*arguments)  # Numba compiles on the first call, for these types
    return compiled


def _sample_calls() -> dict[Function, tuple[Any, ...]]:
    problem = classification(np.eye(2), np.array([1.0, -1.0]), Linear(), 1.0)
    state, rng, no_pairs = initial_state(problem), np.random.default_rng(0), np.empty((0, 2))
    points, rows, values, scratch = state.points, np.arange(2), np.zeros(2), np.empty((3, 2))
    return {
        take_steps: (state, 0, no_pairs.astype(np.int64), 0.0, rng, np.zeros(1, RECORD)),
        subtract_batch: (points, state.cache, rows, state.y, values, True),
        add_rows: (points, rows, state.y, points, values, scratch),
        most_violating_pair: (values, state.I_up[0], state.I_low[0]),
        relabel: (np.zeros(1, RECORD), rows, 0, 0.0),
    }


def _jit(function: Function) -> Any:
    # Numba's cache watches only the function's own file. The cache is filed under this
    # name, so an edit to any file of the core, such as the pair update, takes effect.
    renamed = FunctionType(function.__code__, function.__globals__)
    renamed.__qualname__ += f"_{_SOURCE_DIGEST}"
    # Without the GIL, one visitor's long run does not hold up the others.
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(renamed)
    except RuntimeError:  # no folder can be written to: compile at every start
        return numba.njit(nogil=True, **_OPTIONS)(renamed)
