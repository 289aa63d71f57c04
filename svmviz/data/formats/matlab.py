"""A .mat file with the points in X and their labels in y."""

import json
import subprocess
import sys
from pathlib import Path

from svmviz.data.cells import tidied
from svmviz.data.sheet import MOST_COLUMNS, Row, Sheet, check_size
from svmviz.errors import InputError, Message
from svmviz.scene import MOST_POINTS, short

_UNPACKER = Path(__file__).with_name("matlab_unpacker.py")
_PATIENCE = 20  # seconds


def read(data: bytes) -> Sheet:
    if data.startswith((b"MATLAB 7.3", b"Octave-1")):
        raise InputError("file.mat_version")
    # SciPy's compiled reader crashes on some damaged files, which must not end the server.
    command = [sys.executable, "-P", str(_UNPACKER), str(MOST_POINTS * MOST_COLUMNS)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_PATIENCE, check=True
        )
    except subprocess.SubprocessError:
        raise InputError("file.not_mat") from None
    found = json.loads(done.stdout)
    shapes, names, values = found["shapes"], found["names"], found["values"]
    if len(names) < 2:
        raise InputError("file.mat_names", found=", ".join(map(short, list(shapes)[:20])) or "–")
    for name in names:
        check_size(max(shapes[name]), min(shapes[name]))

    X, y = _oriented(*values) if len(values) == 2 else ([], [])
    if not X:
        sizes = ["×".join(map(str, shapes[name])) for name in names]
        raise InputError("file.mat_shapes", X=sizes[0], y=sizes[1])
    rows = [
        Row(number, [*point, tidied(label) if isinstance(label, str) else label])
        for number, (point, label) in enumerate(zip(X, y, strict=True), 1)
    ]
    others = ", ".join(short(name) for name in list(shapes)[:20] if name not in names)
    notes = (Message("read.other_variables", others=others),) if others else ()
    return Sheet([""] * (len(X[0]) + 1), rows, notes, label=len(X[0]))


def _oriented(
    X: list[list[float]], y: list[float | str]
) -> tuple[list[list[float]], list[float | str]]:
    """A row for each point, though some courses keep the points in columns."""
    if len(X) != len(y):
        X = [list(column) for column in zip(*X, strict=True)]
    return (X, y) if len(X) == len(y) else ([], [])
