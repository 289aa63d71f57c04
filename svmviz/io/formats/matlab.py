"""A .mat file, up to version 7.2."""

from svmviz.errors import InputError
from svmviz.io.formats import arrays, npy
from svmviz.io.formats.unpackers import MOST_MEMORY, unpack
from svmviz.io.raw_table import MOST_COLUMNS, RawTable
from svmviz.model.scene import IN_BROWSER, MOST_POINTS


def read(data: bytes, tab: str | None) -> RawTable:
    if IN_BROWSER:  # SciPy would double the download
        raise InputError("site.matlab")
    unpacked = unpack("mat_to_npz", data, MOST_POINTS * MOST_COLUMNS)
    if unpacked.is_too_costly:
        raise InputError("file.unpacks", most=MOST_MEMORY)
    if unpacked.has_failed:
        raise InputError("file.not_mat")
    return arrays.read(npy.arrays_in(unpacked.output), tab)
