"""Opens any file that a user may bring, and writes their points for a spreadsheet."""

import csv
import io

from svmviz.data.cells import is_number, written
from svmviz.data.choosing import Table
from svmviz.data.formats import check_bytes, decoded, read_sheet
from svmviz.data.stored import Stored, from_json
from svmviz.scene import Scene
from svmviz.settings import REGRESSION


def open_file(data: bytes, name: str = "", tab: str | None = None) -> Stored | Table:
    """A scene, or a table whose columns are still to be chosen."""
    check_bytes(data)
    # After any byte order mark, and in UTF-16 too, a scene starts with a brace.
    if data[:100].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return from_json(decoded(data))
    return Table(read_sheet(data, tab), name)


def points_as_csv(scene: Scene) -> bytes:
    """In the user's units and names, at full precision."""
    names, file = scene.names, io.StringIO()
    rows = scene.points.rows.tolist()
    if scene.settings.task == REGRESSION:
        header = [names.across or "x", names.up or "y"]
        table = [[written(x), written(y)] for x, y, _ in rows]
    else:
        header = [names.across or "x1", names.up or "x2", "label"]
        is_named = names.positive and names.negative
        classes = {1: names.positive, -1: names.negative} if is_named else {1: "1", -1: "-1"}
        table = [[written(x1), written(x2), _as_text(classes[y])] for x1, x2, y in rows]
    # A name that is a number would read back as a point.
    header = [f"x{c} ({name})" if is_number(name) else name for c, name in enumerate(header, 1)]
    csv.writer(file).writerows([map(_as_text, header), *table])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads 密度


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) and not is_number(name) else name
