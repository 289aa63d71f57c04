"""The one reader of tables. It goes by a file's content, since course files lack endings."""

import io
import math
import re
import zipfile

import charset_normalizer

from svmviz.errors import InputError
from svmviz.io.formats import arff, arrays, delimited, libsvm, matlab, npy, tuples, workbook
from svmviz.io.formats.refused import check_kind
from svmviz.io.named_table import UnderNames
from svmviz.io.raw_table import MOST_BYTES, MOST_MEGABYTES, Layout, RawTable, under_heading

# Left to choose among all encodings, the library takes short Chinese files for Korean.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
# In GBK, as in a name among English headings. No Western word has four such letters in a row.
_TWO_HANZI = re.compile(rb"(?:[\xb0-\xf7][\xa1-\xfe]){2}")
MOST_UNPACKED = 5 * MOST_BYTES
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls and .doc, and any workbook with a password


def read_raw_table(data: bytes, tab: str | None = None, layout: Layout = under_heading) -> RawTable:
    """`tab` names one of a workbook's worksheets, or one of several matrices."""
    check_bytes(data)
    check_kind(data)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, tab, layout)
    if data.startswith(_OLD_OFFICE):
        if "WordDocument".encode("utf-16-le") in data:
            raise InputError("file.document")
        return workbook.read(data, tab, layout)
    if re.match(rb"MATLAB \d\.\d MAT-file", data):
        return matlab.read(data, tab)
    if tab is not None:
        raise InputError("file.not_a_workbook")
    if data.startswith(npy.MAGIC):
        return arrays.read({"": npy.array_in(data)}, None)
    text = decoded(data)
    if isinstance(layout, UnderNames):
        return delimited.read_named(text, layout)
    if arff.recognises(text):
        return arff.read(text)
    if libsvm.recognises(text):
        return libsvm.read(text)
    return tuples.read(text, layout) if tuples.recognises(text) else delimited.read(text, layout)


def _read_archive(data: bytes, tab: str | None, layout: Layout) -> RawTable:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        is_npz = b".npy" in data[:200]
        raise InputError("file.not_npy" if is_npz else "file.damaged_workbook") from None
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise InputError("file.unpacks", most=MOST_UNPACKED // 2**20)
    names = [part.filename for part in parts]
    if all(name.endswith(".npy") for name in names):
        return arrays.read(npy.arrays_in(data), tab)
    if (
        any(name.startswith(("word/", "ppt/")) for name in names)
        or b"opendocument.text" in data[:99]
    ):
        raise InputError("file.document")
    if any(name.endswith(".iwa") for name in names):
        raise InputError("file.other_program")
    if not any(re.match(r"xl[/\\]|content\.xml", name) for name in names):
        raise InputError("file.compressed")
    return workbook.read(data, tab, layout)


def check_bytes(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise InputError("file.too_large", most=MOST_MEGABYTES)


def decoded(data: bytes) -> str:
    # A table is mostly signs and digits, which a threshold takes for a wrong decoding.
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # Its ranking goes by language, of which a table has too little to outweigh valid UTF-8.
    likely = ["utf_8", "gb18030"] if _TWO_HANZI.search(data) else ["utf_8"]
    found = min(
        matches,
        key=lambda each: [n not in each.could_be_from_charset for n in likely],
        default=None,
    )
    if found is None or "\0" in str(found):
        raise InputError("file.unknown")
    return str(found).lstrip("\ufeff")
