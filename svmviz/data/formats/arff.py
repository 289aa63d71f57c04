"""Weka's ARFF, and KEEL's variant of it, which the ARFF libraries refuse."""

import re

from svmviz.data.formats.delimited import lines_of, split
from svmviz.data.sheet import Sheet, filled
from svmviz.errors import InputError
from svmviz.scene import short

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)
_OUTPUT = re.compile(r"@outputs?\s+(.+)", re.IGNORECASE)


def read(text: str) -> Sheet:
    lines = ((n, line.strip()) for n, line in lines_of(text) if not line.lstrip().startswith("%"))
    names, output = [], None
    for _, line in lines:
        if found := _ATTRIBUTE.match(line):
            names.append(short(found[1] or found[2] or found[3] or ""))
        elif found := _OUTPUT.match(line):
            output = found[1]
        elif line.lower().startswith("@data"):
            break
    rows = filled(split(((n, line.replace('"', "'")) for n, line in lines), ",", quote="'"))
    if rows and str(rows[0].cells[0]).startswith("{"):
        raise InputError("file.sparse_arff")
    return Sheet(names, rows, label=names.index(output) if output in names else None)
