"""The one reader of tables. It goes by a file's content, since course files lack endings."""

import re

import charset_normalizer

from svmviz.data.formats import arff, delimited, excel, libsvm, matlab
from svmviz.data.sheet import MOST_BYTES, MOST_MEGABYTES, Sheet
from svmviz.errors import InputError

# Left to choose among all encodings, the library takes short Chinese files for Korean.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password


def read_sheet(data: bytes, tab: str | None = None) -> Sheet:
    """`tab` names one of a workbook's worksheets."""
    check_bytes(data)
    if data.startswith(b"PK\x03\x04"):
        return excel.read(data, tab)
    if tab is not None:
        raise InputError("file.not_a_workbook")
    if data.startswith(_OLD_OFFICE):
        raise InputError("file.old_excel")
    if data.startswith((b"MATLAB ", b"Octave-1")):
        return matlab.read(data)
    text = decoded(data)
    if text.startswith("# Created by Octave"):
        raise InputError("file.mat_version")
    if re.search(r"^[ \t]*@attribute\s", text, re.IGNORECASE | re.MULTILINE):
        return arff.read(text)
    return libsvm.read(text) if libsvm.recognises(text) else delimited.read(text)


def check_bytes(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise InputError("file.too_large", most=MOST_MEGABYTES)


def decoded(data: bytes) -> str:
    # A table is mostly signs and digits, which the default threshold takes for a wrong decoding.
    found = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if found is None or "\0" in str(found):
        raise InputError("file.unknown")
    return str(found).lstrip("\ufeff")
