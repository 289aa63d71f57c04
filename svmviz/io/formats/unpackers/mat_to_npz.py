"""Turns a .mat file on its input into an .npz. Its argument limits the cells that are unpacked."""

import io
import math
import sys
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse


def _arrays(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A struct gives its fields, and a cell array the text in its cells."""
    value = value.toarray() if issparse(value) else np.asarray(value)
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _arrays(f"{name}.{field}", value[field].item())
    elif value.dtype.kind == "O" and all(np.size(cell) <= 1 for cell in value.flat):
        words = ["".join(map(str, np.ravel(cell))) for cell in value.flat]
        yield name, np.array(words, dtype=str).reshape(value.shape)
    else:
        yield name, value if value.dtype.kind in "fiubU" else _blank(value.shape)


def _blank(shape: tuple[int, ...]) -> Any:
    """Takes no room, and lets a message name the variable and its size."""
    return np.empty(shape, dtype="V0")


def main() -> None:
    file, room = io.BytesIO(sys.stdin.buffer.read()), int(sys.argv[1])
    shapes = {name: tuple(map(int, shape)) for name, shape, _ in whosmat(file)}
    wanted = []
    for name in sorted(
        shapes, key=lambda name: (name.lower() not in "xy", math.prod(shapes[name]))
    ):
        if math.prod(shapes[name]) <= room:
            room -= math.prod(shapes[name])
            wanted.append(name)
    values = loadmat(file, variable_names=wanted)
    with zipfile.ZipFile(sys.stdout.buffer, "w") as archive:
        for name, shape in shapes.items():
            for part, array in _arrays(name, values.get(name, _blank(shape))):
                with archive.open(f"{part}.npy", "w") as member:
                    if array.itemsize:
                        np.save(member, array, allow_pickle=False)
                    else:
                        header = np.lib.format.header_data_from_array_1_0(array)
                        np.lib.format.write_array_header_1_0(member, header)


if __name__ == "__main__":
    main()
