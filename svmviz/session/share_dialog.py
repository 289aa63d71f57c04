"""The scene on show, to take away: as a link, a scene file or a table of points."""

import re
from dataclasses import replace
from pathlib import PurePath
from urllib.parse import urlencode

from svmviz.io.files import points_as_csv
from svmviz.io.scene_file import to_file
from svmviz.model.presets import in_language
from svmviz.player.protocol import OpenShare
from svmviz.session.address import language_query, scene_query
from svmviz.session.visit import Visit


class Sharing:
    def __init__(self, visit: Visit, edit: OpenShare) -> None:
        self._session, self._usual_language = visit.session, visit.usual_language
        self.page, self._place = edit.page, edit.place

    @property
    def fits_a_link(self) -> bool:
        return "kept" not in scene_query(self._session)

    def link(self, presents: bool = False) -> str:
        """The scene comes last, so that its checksum tells of any cut."""
        place = {
            "step": self._place.step,
            "phase": self._place.phase,
            "present": int(presents) or None,
        }
        query = {name: str(value) for name, value in place.items() if value is not None}
        query |= language_query(self._session, self._usual_language) | scene_query(self._session)
        return f"{self.page}?{urlencode(query)}".removesuffix("?")

    def scene_file(self) -> bytes:
        saved = self._session.workspace.saved
        return to_file(replace(saved, step=self._place.step, phase=self._place.phase))

    def points_file(self) -> bytes:
        scene = self._session.workspace.scene
        return points_as_csv(replace(scene, names=in_language(scene.names, self._session.language)))

    @property
    def file_stem(self) -> str:
        workspace = self._session.workspace
        words = re.findall(
            r"[^\W_]+", workspace.preset or PurePath(workspace.scene.names.source).stem
        )
        return "-".join(words) or "svmviz"
