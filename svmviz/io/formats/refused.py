"""Kinds of file that are not read, known by their first bytes so that the reason can be given."""

import re

from svmviz.errors import InputError

_KINDS = {
    "mat_version": rb"MATLAB 7\.3 MAT|MATLAB .{505}\x89HDF|Octave-1-|# Created by Octave",
    "hdf5": rb"\x89HDF\r\n",
    "pickle": rb"\x80[\x02-\x05][\x95(\]}c]",
    "compressed": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\(\xb5/\xfd|.{257}ustar\0",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    "document": rb"%PDF-\d|\{\\rtf",
    "markup": rb"(?i:(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table))",
    "json": rb"(\xef\xbb\xbf)?\s*\[\s*\{",
    "other_program": rb"PAR1\x15|ARROW1\0|SQLite format 3\0|\$FL[23]@|<stata_dta>|RD[XA][23]\n",
}


def check_kind(data: bytes) -> None:
    for key, start in _KINDS.items():
        if re.match(start, data[:1000], re.DOTALL):
            raise InputError(f"file.{key}")
