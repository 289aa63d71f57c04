"""A session as text, which the browser tab keeps and hands back after a reload or a restart.

It is sent after every edit, so it has to stay small. Each undo holds only the rows that differ
from the one before, and anything large is a part of its own, which the tab is sent once.
Unlike a link or a scene file, a snapshot is not meant for another release.
"""

import base64
import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from svmviz.errors import InputError
from svmviz.figures.view import View
from svmviz.io import scene_file
from svmviz.io.raw_table import MOST_BYTES
from svmviz.model.display import Display
from svmviz.model.scene import Points
from svmviz.model.settings import TASKS
from svmviz.player.protocol import Place
from svmviz.session.history import History
from svmviz.session.homework_choice import HomeworkChoice
from svmviz.session.state import (
    Attempt,
    Borrowed,
    LessonState,
    Session,
    SourceFile,
    Why,
    untouched,
)
from svmviz.session.workspace import Workspace

MOST_CHARACTERS = 4_500_000  # a browser gives a tab about five million
LONGEST_INLINE = 2000  # bytes
ROOT = "session-"  # begins the name of the part that names the others

Parts = dict[str, str]


class _Bytes(msgspec.Struct, array_like=True):
    inline: bytes = b""
    part: str | None = None


class _Workspace(msgspec.Struct, array_like=True):
    scene: bytes  # as in a scene file, without its points
    same_first: int  # how many rows at each end are those of the workspace before
    same_last: int
    rows: _Bytes  # those between
    view: View
    is_sample: bool
    soft_C: float
    given: frozenset[str]


class _History(msgspec.Struct):
    workspaces: list[_Workspace]
    present: int
    place: Place
    display: Display


class _Lesson(msgspec.Struct):
    part: str
    values: dict[str, Any]
    view: View | None
    examples: dict[str, _History]


class SessionSnapshot(msgspec.Struct):
    own: dict[str, _History]
    own_task: str
    borrowed: tuple[_History, str | None] | None
    opening: int
    page: str
    language: str
    lessons: dict[str, _Lesson]
    attempts: dict[str, Attempt]
    question: Why | None
    source_file: tuple[SourceFile, _Bytes, _Bytes] | None  # with its two files' contents taken out
    homework: HomeworkChoice


def _as_text(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 1)).decode()


def _from_text(text: str) -> bytes:
    return zlib.decompressobj().decompress(base64.b64decode(text), 2 * MOST_BYTES)


def _name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _same_ends(before: Points, after: Points) -> tuple[int, int]:
    def common(first: Any, second: Any) -> int:
        n = min(len(first), len(second))
        differs = np.flatnonzero((first[:n] != second[:n]).any(axis=1))
        return int(differs[0]) if len(differs) else n

    first = common(before.rows, after.rows)
    return first, common(before.rows[first:][::-1], after.rows[first:][::-1])


class SnapshotWriter:
    """Keeps what it made for the last snapshot, since the next shares most of it."""

    def __init__(self) -> None:
        self._last: tuple[Session | None, Parts] = None, {}
        # By the ids of what they were made from, which they hold on to so that the ids stay theirs.
        self._made: dict[tuple[int, ...], tuple[object, Any, Parts]] = {}
        self._earlier = self._made
        self._parts: Parts = {}

    def parts(self, session: Session) -> Parts:
        """If they would not fit in the tab, the file goes first, and then the oldest undos."""
        if session is not self._last[0]:
            self._earlier, self._made = self._made, {}
            for has_file, undos in ((True, None), *((False, n) for n in (None, 50, 10, 3, 1, 0))):
                self._write(session if has_file else replace(session, source_file=None), undos)
                if sum(map(len, self._parts.values())) <= MOST_CHARACTERS:
                    break
            self._last, self._earlier = (session, self._parts), {}
        return self._last[1]

    def _write(self, session: Session, undos: int | None) -> None:
        def history(whole: History) -> _History:
            past = whole.past if undos is None else whole.past[max(len(whole.past) - undos, 0) :]
            every = [*past, whole.present, *whole.future[:undos]]
            pairs = zip([None, *every], every, strict=False)
            workspaces = [self._workspace(*pair) for pair in pairs]
            return _History(workspaces, len(past), whole.place, whole.display)

        self._parts = {}
        borrowed, file = session.borrowed, session.source_file
        snapshot = SessionSnapshot(
            own={t: history(each) for t, each in session.own.items() if each is not untouched(t)},
            own_task=session.own_task,
            borrowed=(history(borrowed.history), borrowed.example) if borrowed else None,
            opening=session.opening,
            page=session.page,
            language=session.language,
            lessons={
                name: _Lesson(
                    state.part,
                    dict(state.values),
                    state.view,
                    {part: history(each) for part, each in state.examples.items()},
                )
                for name, state in session.lessons.items()
            },
            attempts=dict(session.attempts),
            question=session.question,
            source_file=self._reused((file,), _file) if file else None,
            homework=session.homework,
        )
        root = msgspec.msgpack.encode(snapshot)
        self._parts[ROOT + _name(root)] = _as_text(root)

    def _workspace(self, before: Workspace | None, workspace: Workspace) -> _Workspace:
        made: _Workspace = self._reused((before, workspace), _workspace)
        return made

    def _reused(self, sources: tuple[Any, ...], make: Any) -> Any:
        key = tuple(map(id, sources))
        found = self._made.get(key) or self._earlier.get(key)
        if found is None:
            parts: Parts = {}
            found = sources, make(*sources, parts), parts
        self._made[key] = found
        self._parts |= found[2]
        return found[1]


def _stored(data: bytes, parts: Parts) -> _Bytes:
    if len(data) <= LONGEST_INLINE:
        return _Bytes(data)
    parts[_name(data)] = _as_text(data)
    return _Bytes(part=_name(data))


def _workspace(before: Workspace | None, workspace: Workspace, parts: Parts) -> _Workspace:
    points = workspace.scene.points
    first, last = _same_ends(before.scene.points, points) if before else (0, 0)
    saved = scene_file.SavedScene(
        replace(workspace.scene, points=Points()), preset=workspace.preset, recipe=workspace.recipe
    )
    rows = _stored(points.rows[first : len(points) - last].tobytes(), parts)
    state = workspace.view, workspace.is_sample, workspace.soft_C, workspace.given
    return _Workspace(scene_file.to_json(saved), first, last, rows, *state)


def _file(file: SourceFile, parts: Parts) -> tuple[SourceFile, _Bytes, _Bytes]:
    name, labels = file.labels or ("", b"")
    bare = replace(file, data=b"", labels=(name, b"") if file.labels else None)
    return bare, _stored(file.data, parts), _stored(labels, parts)


def session_from(parts: Mapping[str, str]) -> Session:
    """Raises InputError if the parts are damaged, or come from another release."""
    try:
        return _session(parts)
    except (msgspec.DecodeError, LookupError, ValueError, zlib.error):
        raise InputError("link.damaged") from None


def _session(parts: Mapping[str, str]) -> Session:
    def contents(stored: _Bytes) -> bytes:
        return _from_text(parts[stored.part]) if stored.part else stored.inline

    def history(saved: _History) -> History:
        every, rows = list[Workspace](), Points().rows
        for each in saved.workspaces:
            between = np.frombuffer(contents(each.rows)).reshape(-1, 3)
            rows = np.vstack([rows[: each.same_first], between, rows[len(rows) - each.same_last :]])
            found = scene_file.from_json(each.scene, Points(rows))
            state = each.is_sample, each.soft_C, each.given
            every.append(Workspace(found.scene, each.view, found.preset, found.recipe, *state))
        past, (present, *future) = every[: saved.present], every[saved.present :]
        return History(present, tuple(past), tuple(future), saved.place, saved.display)

    (root,) = (text for name, text in parts.items() if name.startswith(ROOT))
    snapshot = msgspec.msgpack.decode(_from_text(root), type=SessionSnapshot)
    own, file, borrowed = snapshot.own, None, snapshot.borrowed
    if snapshot.source_file:
        bare, data, labels = snapshot.source_file
        second = (bare.labels[0], contents(labels)) if bare.labels else None
        file = replace(bare, data=contents(data), labels=second)
    return Session(
        own={task: history(own[task]) if task in own else untouched(task) for task in TASKS},
        own_task=snapshot.own_task,
        borrowed=Borrowed(history(borrowed[0]), borrowed[1]) if borrowed else None,
        opening=snapshot.opening,
        page=snapshot.page,
        language=snapshot.language,
        lessons={
            name: LessonState(
                each.part,
                each.values,
                each.view,
                {part: history(saved) for part, saved in each.examples.items()},
            )
            for name, each in snapshot.lessons.items()
        },
        attempts=snapshot.attempts,
        question=snapshot.question,
        source_file=file,
        homework=snapshot.homework,
    )
