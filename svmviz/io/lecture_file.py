"""A lecture as JSON. docs/formats.md describes it.

As with scenes, what users have saved must open in every later release.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec

from svmviz.errors import InputError
from svmviz.io import scene_file
from svmviz.io.lecture import (
    Camera,
    Click,
    LabStop,
    Lecture,
    LessonStop,
    Showing,
    Stop,
    Value,
    Vector,
)
from svmviz.io.scene_file import Entries, SavedScene, Stamp, Window, check_window, faulty_entry
from svmviz.model.scene import short

FORMAT, VERSION = scene_file.LECTURE_FORMAT, 1
MOST_MEGABYTES = 2  # a browser keeps about five for a site
MOST_BYTES = MOST_MEGABYTES * 2**20

_NO_SCENE = msgspec.Raw(b"null")
_Panel = Annotated[str, msgspec.Meta(pattern=r"^\w{1,20}\Z")]


class _Camera(Entries):
    figure: Annotated[int, msgspec.Meta(ge=1, le=3)]
    eye: Vector
    center: Vector
    up: Vector


class _Stop(Entries, kw_only=True, tag_field="kind"):
    title: str = ""
    note: str = ""
    showing: Showing = "both"


class _LabStop(_Stop, kw_only=True, tag="lab"):
    click: Click | None = None
    last_step: Annotated[int, msgspec.Meta(ge=1, le=10**9)] | None = None
    shows_working: bool = False
    enlarged: _Panel | None = None
    log_scale: bool = False
    scene: msgspec.Raw


class _LessonStop(_Stop, kw_only=True, tag="lesson"):
    lesson: str
    part: str
    line: str | None = None
    last_line: str | None = None
    controls: dict[str, Value] = msgspec.field(default_factory=dict)
    view: Window | None = None
    cameras: tuple[_Camera, ...] = ()
    scene: msgspec.Raw = _NO_SCENE
    why: msgspec.Raw = _NO_SCENE


class _Document(Entries):
    format: str
    version: int
    stops: list[msgspec.Raw]
    title: str = ""


def to_file(lecture: Lecture) -> bytes:
    """A line for each entry of each stop. Raises InputError if it could not be opened again."""

    def entries(struct: msgspec.Struct, indent: bytes) -> bytes:
        found = msgspec.json.decode(msgspec.json.encode(struct), type=dict[str, msgspec.Raw])
        order = sorted(found, key=lambda name: name not in ("kind", "title", "note"))
        lines = (
            b'%s"%s": %s' % (indent, name.encode(), msgspec.json.format(found[name], indent=0))
            for name in order
        )
        return b",\n".join(lines)

    stops = b",".join(b"\n    {\n%s\n    }" % entries(_entry(s), b" " * 6) for s in lecture.stops)
    head = FORMAT.encode(), VERSION, msgspec.json.encode(lecture.title)
    data = b'{\n  "format": "%s",\n  "version": %d,\n  "title": %s,\n' % head
    data += b'  "stops": [%s\n  ]\n}\n' % stops
    if len(data) > MOST_BYTES:
        raise InputError("lecture.would_be_large", most=MOST_MEGABYTES)
    return data


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError("lecture.too_large", most=MOST_MEGABYTES)


def from_json(text: str) -> Lecture:
    """It does not know the course, so the names of lessons are still to be checked."""
    if not re.match(r"\s*\{", text):
        raise InputError("lecture.other_file")
    with _reading():
        stamp = msgspec.json.decode(text, type=Stamp)
        if stamp.format != FORMAT:
            is_scene = stamp.format == scene_file.FORMAT
            raise InputError("lecture.is_a_scene" if is_scene else "lecture.other_file")
        if stamp.version > VERSION:
            raise InputError("lecture.newer", version=stamp.version, known=VERSION)
        if stamp.version < 1:
            raise InputError("lecture.entry", entry="version")
        document = msgspec.json.decode(text, type=_Document)
    Lecture.check_count(len(document.stops))
    stops = []
    for number, entry in enumerate(document.stops, 1):
        with in_stop(number), _reading():
            stops.append(_stop(msgspec.json.decode(entry, type=_LabStop | _LessonStop)))
    return Lecture(document.title, tuple(stops))


@contextmanager
def in_stop(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("lecture.in_stop", number=number, reason=error) from None


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise InputError("lecture.entry", entry=short(faulty_entry(error)) or "kind") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise InputError("lecture.damaged") from None


def _written(saved: SavedScene | None) -> msgspec.Raw:
    return msgspec.Raw(scene_file.to_json(saved)) if saved else _NO_SCENE


def _read(entry: msgspec.Raw) -> SavedScene | None:
    return None if entry == _NO_SCENE else scene_file.from_json(bytes(entry))


def _entry(stop: Stop) -> _Stop:
    if isinstance(stop, LabStop):
        return _LabStop(
            title=stop.title, note=stop.note, showing=stop.showing,
            click=stop.click, last_step=stop.last_step, shows_working=stop.shows_working,
            enlarged=stop.enlarged, log_scale=stop.is_log_scale, scene=_written(stop.saved),
        )  # fmt: skip
    return _LessonStop(
        title=stop.title, note=stop.note, showing=stop.showing,
        lesson=stop.lesson, part=stop.part, line=stop.line, last_line=stop.last_line,
        controls=dict(stop.values), view=stop.window,
        cameras=tuple(_Camera(index + 1, *camera) for index, camera in stop.cameras.items()),
        scene=_written(stop.points), why=_written(stop.asked),
    )  # fmt: skip


def _stop(entry: _LabStop | _LessonStop) -> Stop:
    if isinstance(entry, _LabStop):
        return LabStop(
            title=entry.title, note=entry.note, showing=entry.showing,
            click=entry.click, last_step=entry.last_step, shows_working=entry.shows_working,
            enlarged=entry.enlarged, is_log_scale=entry.log_scale,
            saved=scene_file.from_json(bytes(entry.scene)),
        )  # fmt: skip
    check_window(entry.view)
    return LessonStop(
        title=entry.title, note=entry.note, showing=entry.showing,
        lesson=entry.lesson, part=entry.part, line=entry.line, last_line=entry.last_line,
        values=entry.controls, window=entry.view,
        cameras={c.figure - 1: Camera(c.eye, c.center, c.up) for c in entry.cameras},
        points=_read(entry.scene), asked=_read(entry.why),
    )  # fmt: skip
