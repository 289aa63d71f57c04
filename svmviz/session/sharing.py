"""The scene on show, to take away: as a link, a scene file or a table of points."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode

from svmviz.io.files import points_as_csv
from svmviz.io.scene_file import to_file
from svmviz.model.presets import in_language
from svmviz.session.address import language_query, query_of
from svmviz.session.desk import Desk


class Sharing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.page: str | None = None  # the Lab's address as the browser has it, while this is open
        self._place: dict[str, Any] = {}  # the step and the phase, where there are any

    def open(self, page: str, place: Mapping[str, Any]) -> None:
        self.page = page
        self._place = {name: place[name] for name in ("step", "phase") if name in place}

    def close(self) -> None:
        self.page = None

    @property
    def fits_a_link(self) -> bool:
        return "kept" not in query_of(self._desk.current)

    def link(self, presents: bool = False) -> str:
        """The scene comes last, so that its checksum tells of any cut."""
        query = self._place | ({"present": 1} if presents else {}) | language_query(self._desk)
        query |= query_of(self._desk.current)
        return f"{self.page}?{urlencode(query)}".removesuffix("?")

    def scene_file(self) -> bytes:
        workspace, place = self._desk.current, self._place if self.page else {}
        return to_file(replace(workspace.stored, **place))

    def points_file(self) -> bytes:
        scene = self._desk.current.scene
        return points_as_csv(replace(scene, names=in_language(scene.names, self._desk.language)))

    @property
    def file_stem(self) -> str:
        data = self._desk.current.data
        words = re.findall(r"[^\W_]+", data.preset or PurePath(data.names.source).stem)
        return "-".join(words) or "svmviz"
