"""The saved set, from its own file or from the zip that holds it."""

import zipfile
import zlib
from pathlib import PurePosixPath
from typing import BinaryIO

from svmviz.errors import InputError
from svmviz.exercises.homework_file import PLACE, SavedSet, read_set
from svmviz.io.raw_table import MOST_BYTES

NAME = PurePosixPath(PLACE).name


def set_in(file: BinaryIO) -> SavedSet:
    """A zip's PDFs are never read, so it may be of any size, and may have been packed again."""
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    if not is_zip:
        return read_set(file.read(MOST_BYTES + 1))
    try:
        with zipfile.ZipFile(file) as archive:
            found = [name for name in archive.namelist() if PurePosixPath(name).name == NAME]
            if len(found) != 1:
                raise InputError("grading.several_sets" if found else "grading.no_set", name=PLACE)
            with archive.open(found[0]) as packed:
                return read_set(packed.read(MOST_BYTES + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError("grading.damaged_zip", name=PLACE) from None
