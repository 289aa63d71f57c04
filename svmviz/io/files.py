"""Opens any file that a user may bring, and writes their points for a spreadsheet."""

import csv
import io

from svmviz.io.cells import is_number, written
from svmviz.io.choosing import Table
from svmviz.io.formats import check_bytes, decoded, read_raw_table
from svmviz.io.formats.refused import check_kind
from svmviz.io.headings import names_an_id
from svmviz.io.label_file import with_labels
from svmviz.io.scene_file import SavedScene, from_json
from svmviz.io.spreadsheet import as_text
from svmviz.io.tasks import TABLE_READERS
from svmviz.model.scene import Scene
from svmviz.model.tasks import task_named


def open_file(data: bytes, name: str = "", tab: str | None = None) -> SavedScene | Table:
    """A scene, or a table whose columns are still to be chosen."""
    check_bytes(data)
    # After any byte order mark, and in UTF-16 too, a scene starts with a brace.
    if data[:100].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        check_kind(data)
        return from_json(decoded(data))
    return Table(read_raw_table(data, tab), name)


def labelled(table: Table, data: bytes, name: str) -> Table:
    """With the labels from a second file."""
    return Table(with_labels(table.raw, data, name), table.source)


def points_as_csv(scene: Scene) -> bytes:
    """In the user's units and names, at full precision."""
    names, file = scene.names, io.StringIO()
    rows = scene.points.rows.tolist()
    across, up, *label = task_named(scene.settings.task).columns
    header = [names.across or across, names.up or up, *label]
    is_named = names.positive and names.negative
    classes = {1: names.positive, -1: names.negative} if is_named else {1: "1", -1: "-1"}
    if (task := task_named(scene.settings.task)).has_machines:
        classes = {label: names.called(label) for label in task.classes}
    table = [[written(x1), written(x2), as_text(classes[y])][: len(header)] for x1, x2, y in rows]
    reader = TABLE_READERS[task.flag]
    for c, name in enumerate(header[:2]):
        # Such a name would read back as a point, or give its column another part.
        is_misleading = reader.is_misleading(name, c, [row[c] for row in rows])
        if is_number(name) or names_an_id(name) or is_misleading:
            header[c] = f"x{c + 1} ({name})"
    is_like_comment = header[0].startswith(("#", "%"))
    heading = csv.writer(file, quoting=csv.QUOTE_ALL if is_like_comment else csv.QUOTE_MINIMAL)
    heading.writerow(map(as_text, header))
    csv.writer(file).writerows(table)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads 密度
