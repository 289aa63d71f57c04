"""A program that turns a .mat file on its input into JSON. Its argument limits the cells."""

import io
import json
import math
import sys
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse


def _values(X: Any, y: Any) -> list[Any]:
    """Nothing, unless X is a real matrix and y is a vector of numbers or names."""
    X, y = (each.toarray() if issparse(each) else each for each in (X, y))
    if X.ndim != 2 or X.dtype.kind not in "fiub" or y.size not in y.shape:
        return []
    if y.dtype.kind in "fiub":
        return [X.astype(float).tolist(), y.astype(float).ravel().tolist()]
    names = ["".join(map(str, np.ravel(cell))) for cell in y.ravel()]
    return [X.astype(float).tolist(), names] if y.dtype.kind in "UO" else []


def main() -> None:
    file = io.BytesIO(sys.stdin.buffer.read())
    shapes = {name: [int(side) for side in shape] for name, shape, _ in whosmat(file)}
    spellings = [[name for name in pair if name in shapes] for pair in ("Xx", "yY")]
    names, values = [found[0] for found in spellings if found], []
    if len(names) == 2 and all(math.prod(shapes[name]) <= int(sys.argv[1]) for name in names):
        variables = loadmat(file, variable_names=names)
        values = _values(*(variables[name] for name in names))
    print(json.dumps({"shapes": shapes, "names": names, "values": values}))


if __name__ == "__main__":
    main()
