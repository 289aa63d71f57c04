"""Export, in a host that has no process to make a video in: a picture, and the table of steps."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from svmviz.export.options import Options
from svmviz.export.plan import Plan
from svmviz.export.table import write_csv
from svmviz.player.protocol import OpenExport
from svmviz.session.dialog import DialogForm
from svmviz.session.form import Entry
from svmviz.session.visit import Visit


class DownloadsDialog(DialogForm):
    title = "export.dialog"

    def __init__(self, visit: Visit, edit: OpenExport, other_formats: str) -> None:
        """`other_formats` is the key of the sentence that says where those are to be had."""
        super().__init__(visit)
        self._edit, self._other_formats = edit, other_formats

    def __iter__(self) -> Iterator[Entry]:
        if run := self.visit.runs.solved(self.scene).run:
            plan = partial(Plan, run, view=self.workspace.view, scene=self.scene)
            stem = self.workspace.file_stem
            yield self.paragraph("downloads.about")
            for ending in ("png", "svg"):
                picture = partial(self._picture, plan, len(run.steps))
                yield self.download_button(f"downloads.{ending}", f"{stem}.{ending}", picture)
            yield self.download_button("downloads.csv", f"{stem}-steps.csv", partial(_table, plan))
        yield self.paragraph(self._other_formats)

    def _picture(self, plan: partial[Plan], steps: int) -> dict[str, Any]:
        from svmviz.export.figure import figure  # Plotly is slow to import

        step, phase = self._edit.place.step, self._edit.place.phase
        if step is not None:  # until its last phase, a step shows the model of the one before
            step = min(max(step - (phase not in (None, "bias")), 0), steps)
        options = Options(step=step, theme=self._edit.theme, language=self.session.language)
        return {"figure": figure(plan("png", options), "plane").to_dict()}


def _table(plan: partial[Plan]) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        list(write_csv(plan("csv", Options()), path := Path(folder, "steps.csv")))
        return {"text": path.read_bytes().decode()}
