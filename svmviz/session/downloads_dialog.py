"""Export, in a host that has no process to make a video in: a picture, and the table of steps."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.course.lectures import SHIPPED
from svmviz.errors import InputError
from svmviz.export.options import Options
from svmviz.export.table import write_csv
from svmviz.player.protocol import OpenExport
from svmviz.session.dialog import DialogForm
from svmviz.session.export_plans import VARIED_MODES, Planner, formats_for, planner
from svmviz.session.form import Entry
from svmviz.session.pages import is_lesson
from svmviz.session.visit import Visit


class DownloadsDialog(DialogForm):
    title = "export.dialog"

    def __init__(self, visit: Visit, edit: OpenExport, other_formats: str) -> None:
        """`other_formats` is the key of the sentence that says where those are to be had."""
        super().__init__(visit)
        self._edit, self._other_formats = edit, other_formats

    def __iter__(self) -> Iterator[Entry]:
        plan, mode, stem = None, self.session.display.mode, self.workspace.file_stem
        with suppress(InputError):  # the Lab behind it says why
            plan = planner(self.visit)
        if plan:
            yield self.paragraph(
                "downloads.about_pictures" if mode in VARIED_MODES else "downloads.about"
            )
            if mode not in ("train", *VARIED_MODES):
                yield self.paragraph("export.own_run")
            for ending in ("png", "svg"):
                picture = partial(self._picture, plan)
                yield self.download_button(f"downloads.{ending}", f"{stem}.{ending}", picture)
            if "csv" in formats_for(mode):
                yield self.download_button(
                    "downloads.csv", f"{stem}-steps.csv", partial(_table, plan)
                )
        yield self.paragraph(self._other_formats)

    def _picture(self, plan: Planner) -> dict[str, Any]:
        from svmviz.export.drawing import drawing  # the Lab starts without it

        step, phase = self._edit.place.step, self._edit.place.phase
        if step is not None:  # until its last phase, a step shows the model of the one before
            step = min(
                max(step - (phase not in (None, "bias")), 0), plan("svg", Options()).step_count
            )
        options = Options(step=step, theme=self._edit.theme, language=self.session.language)
        return {"figure": drawing(plan("svg", options))}


class SlidesElsewhereDialog(DialogForm):
    """What a lesson or a lecture can give here, and how to get its slides."""

    title = "export.dialog"

    def __iter__(self) -> Iterator[Entry]:
        session, is_of_a_lesson = self.session, is_lesson(self.session)
        subject = f"--lesson {session.page}" if is_of_a_lesson else f"--lecture {SHIPPED[0]}"
        language = f" --lang {session.language}" * (session.language != DEFAULT_LANGUAGE)
        outcomes = [self.words("share.copied"), self.words("slides.elsewhere.not_copied")]
        yield self.paragraph("slides.elsewhere.here")
        yield self.paragraph("slides.elsewhere.app")
        yield self.entry(
            "link", "command", "slides.elsewhere.copy", texts=outcomes,
            value=f"svmviz export {subject}{language} -o slides.pptx",
        )  # fmt: skip
        if not is_of_a_lesson:
            yield self.paragraph("slides.elsewhere.file")


def _table(plan: Planner) -> dict[str, Any]:
    table = plan("csv", Options())
    with TemporaryDirectory() as folder:
        list(write_csv(table, path := Path(folder, "steps.csv")))
        return {"text": path.read_bytes().decode()}
