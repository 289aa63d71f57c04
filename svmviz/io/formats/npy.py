"""NumPy's .npy and .npz. Nothing is ever unpickled."""

import io
import math
import zipfile
from functools import partial
from typing import Any

from numpy.lib import format as npy_format
from numpy.typing import NDArray

from svmviz.errors import InputError
from svmviz.io.formats.arrays import Array

MAGIC = b"\x93NUMPY"


def array_in(data: bytes) -> Array:
    """Only its header is read, until it is known to be wanted and of a fit size."""
    file = io.BytesIO(data)
    try:
        is_first_version = npy_format.read_magic(file) == (1, 0)
        if is_first_version:
            shape, _, dtype = npy_format.read_array_header_1_0(file)
        else:
            shape, _, dtype = npy_format.read_array_header_2_0(file)
    except Exception:  # the header is Python source, and its parser has many errors
        raise InputError("file.not_npy") from None
    is_cut_off = math.prod(shape) * dtype.itemsize > len(data) - file.tell()
    if min(shape, default=0) < 0 or (is_cut_off and not dtype.hasobject):
        raise InputError("file.not_npy")
    return Array(shape, dtype, partial(_values, data))


def arrays_in(data: bytes) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Unlike read(), this stops at the size that the archive states.
            parts = {
                part.filename.removesuffix(".npy"): archive.open(part).read(part.file_size)
                for part in archive.infolist()
            }
    except Exception:  # whatever the archive's decompressor raises
        raise InputError("file.not_npy") from None
    return {name: array_in(part) for name, part in parts.items()}


def _values(data: bytes) -> NDArray[Any]:
    try:
        return npy_format.read_array(io.BytesIO(data), allow_pickle=False)
    except ValueError:
        raise InputError("file.not_npy") from None
