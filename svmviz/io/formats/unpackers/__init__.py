"""Compiled readers run in a process of their own, since a small file can crash or swamp them.

The programs in this folder import nothing from svmviz, so that they start at once.
"""

import io
import subprocess
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from svmviz.io.formats.unpackers.memory_guard import OUT_OF_MEMORY
from svmviz.model.scene import IN_BROWSER

MOST_MEMORY = 250  # MB
_PATIENCE = 20  # seconds
_FOLDER = Path(__file__).parent


class Unpacked(NamedTuple):
    output: bytes  # as far as it got
    has_failed: bool
    is_too_costly: bool


def unpack(program: str, data: bytes, *arguments: object) -> Unpacked:
    return (_in_this_process if IN_BROWSER else _in_a_process)(program, data, arguments)


def _in_this_process(program: str, data: bytes, arguments: tuple[object, ...]) -> Unpacked:
    """A browser has no other. If the reader crashes Python there, the page offers a restart."""
    output = io.StringIO()
    try:
        with redirect_stdout(output):
            import_module(f"{__name__}.{program}").main(data, *map(str, arguments))
    except BaseException as error:  # a panic in Rust is no Exception
        return Unpacked(output.getvalue().encode(), True, isinstance(error, MemoryError))
    return Unpacked(output.getvalue().encode(), has_failed=False, is_too_costly=False)


def _in_a_process(program: str, data: bytes, arguments: tuple[object, ...]) -> Unpacked:
    guard = [sys.executable, "-P", _FOLDER / "memory_guard.py", MOST_MEMORY]
    command = [str(word) for word in (*guard, _FOLDER / f"{program}.py", *arguments)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired as late:
        return Unpacked(late.stdout or b"", has_failed=True, is_too_costly=True)
    return Unpacked(done.stdout, done.returncode != 0, done.returncode == OUT_OF_MEMORY)
