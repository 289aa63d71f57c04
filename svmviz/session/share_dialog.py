"""The scene on show, to take away: as a link, a scene file or a table of points."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

from svmviz.io.files import points_as_csv
from svmviz.io.scene_file import to_file
from svmviz.model.presets import in_language
from svmviz.player.protocol import OpenShare
from svmviz.session.address import language_query, scene_query
from svmviz.session.dialog import DialogForm
from svmviz.session.form import Entry
from svmviz.session.visit import Visit

THIS_COMPUTER = ("127.0.0.1", "localhost")


class ShareDialog(DialogForm):
    title = "share.dialog"

    def __init__(self, visit: Visit, edit: OpenShare) -> None:
        super().__init__(visit)
        self._page, self._place, self._presents = edit.page, edit.place, False

    def __iter__(self) -> Iterator[Entry]:
        if self._page.startswith("http"):  # a notebook's Lab has no address
            yield from self._linking()
        stem = self.workspace.file_stem
        yield self.paragraph("share.files")
        yield self.download_button("share.scene", f"{stem}.json", self._scene_file)
        yield self.download_button("share.points", f"{stem}-points.csv", self._points_file)

    def _linking(self) -> Iterator[Entry]:
        if "kept" in scene_query(self.session):
            yield self.paragraph("share.too_many")
            return
        outcomes = [self.words("share.copied"), self.words("share.not_copied")]
        yield self.paragraph("share.link")
        yield self.entry("link", "link", "share.copy", value=self._link(), texts=outcomes)
        yield self.entry(
            "toggle", "presents", "share.presents", self._present, value=self._presents
        )
        if urlsplit(self._page).hostname in THIS_COMPUTER:
            yield self.paragraph("share.is_local")

    def _present(self, is_on: object) -> None:
        self._presents = bool(is_on)

    def _link(self) -> str:
        """The scene comes last, so that its checksum tells of any cut."""
        place = {
            "step": self._place.step,
            "phase": self._place.phase,
            "present": int(self._presents) or None,
        }
        query = {name: str(value) for name, value in place.items() if value is not None}
        query |= language_query(self.session, self.visit.usual_language) | scene_query(self.session)
        return f"{self._page}?{urlencode(query)}".removesuffix("?")

    def _scene_file(self) -> dict[str, str]:
        saved = replace(
            self.session.history().saved, step=self._place.step, phase=self._place.phase
        )
        return {"text": to_file(saved).decode()}

    def _points_file(self) -> dict[str, str]:
        scene = replace(self.scene, names=in_language(self.scene.names, self.session.language))
        return {"text": points_as_csv(scene).decode()}
