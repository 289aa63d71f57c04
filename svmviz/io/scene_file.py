"""A scene as JSON, for files and links. docs/formats.md describes it.

What users have saved must open in every later release: a change to the meaning of any entry
needs a new version, and a migration from this one.
"""

from __future__ import annotations

import math
import re
from dataclasses import asdict, dataclass, fields, replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from svmviz.core.ensemble import Machine, machines_for
from svmviz.core.manual_pairs import ManualPairs
from svmviz.errors import InputError
from svmviz.model.blueprint import FAMILIES, Basic, Blueprint, family_of
from svmviz.model.defaults import FOLLOW_THE_DATA
from svmviz.model.display import USUAL_DISPLAY, Display
from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import FARTHEST, Names, Points, Scale, Scene, short
from svmviz.model.settings import TASKS, Settings, check_choice, checked
from svmviz.model.tasks import Task, task_named

FORMAT, VERSION = "svmviz scene", 2
LECTURE_FORMAT = "svmviz lecture"
_SETTINGS_OF_VERSION_2 = "class_weight", "nu", "multiclass"

Phase = Literal["choose", "errors", "bounds", "peak", "clip", "bias"]
Window = tuple[float, float, float, float]  # its centre, half its width and half its height
_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_TaskName = Annotated[str, msgspec.Meta(pattern=rf"^({'|'.join(TASKS)})\Z")]


@dataclass(frozen=True)
class SavedScene:
    """A scene, and where in it the user was."""

    scene: Scene
    step: int | None = None  # None: at the result
    phase: Phase | None = None
    window: Window | None = None  # None: around the points
    preset: str | None = None  # that the points came from
    recipe: Recipe | None = None
    display: Display = USUAL_DISPLAY

    @property
    def version(self) -> int:
        """The oldest that can hold it, so that as many releases as possible open it."""
        is_new = any(getattr(self.scene.settings, name) for name in _SETTINGS_OF_VERSION_2)
        return VERSION if is_new or self.display != USUAL_DISPLAY else 1


class Entries(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt entry is refused, since ignoring it would give another scene."""


class _Part(Entries):
    family: str
    gamma: float | None = None
    degree: int | None = None
    coef0: float | None = None


class _Built(Entries):
    way: str
    first: _Part
    second: _Part
    a1: float
    a2: float
    gamma: float


class _Settings(Entries):
    kernel: str | _Built
    C: float | Literal["inf"]
    gamma: float
    degree: int
    coef0: float
    rule: str
    tol: float
    seed: int
    epsilon: float | None = None
    class_weight: Literal["balanced"] | tuple[float, ...] | None = None
    nu: float | None = None
    multiclass: str | None = None


class _Names(Entries):
    source: str = ""
    across: str = ""
    up: str = ""
    positive: str = ""
    negative: str = ""
    classes: tuple[str, ...] = ()


class _Scale(Entries):
    mean: tuple[float, ...]
    deviation: tuple[float, ...]


class _Recipe(Entries):
    size: int
    noise: float
    seed: int


class Stamp(msgspec.Struct):
    format: str = ""
    version: int = 0


class _Document(Entries, kw_only=True):
    format: str
    version: int
    task: _TaskName
    settings: _Settings
    names: _Names = msgspec.field(default_factory=_Names)
    standardise: _Scale | None = None
    automatic: list[str] = []
    machine: tuple[_Count, _Count] | None = None
    pairs: list[tuple[_Count, _Count, _Count]] = []
    pause_after: _Count | None = None
    fractions: bool = False
    preset: str | None = None
    recipe: _Recipe | None = None
    view: Window | None = None
    step: _Count | None = None
    phase: Phase | None = None
    display: Display | None = None
    points: list[list[float]]


def to_json(saved: SavedScene) -> bytes:
    """On one line, for a link."""
    return msgspec.json.encode(_document(saved))


def to_file(saved: SavedScene) -> bytes:
    """A line for each entry and for each point."""

    def line(value: object) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    entries = msgspec.to_builtins(_document(saved))
    points = b",".join(b"\n    " + line(point) for point in entries.pop("points"))
    head = b"".join(b"  %s: %s,\n" % (line(name), line(value)) for name, value in entries.items())
    return b'{\n%s  "points": [%s\n  ]\n}\n' % (head, points)


def from_json(text: str | bytes, points: Points | None = None) -> SavedScene:
    """`points` are for a document that was written without its own."""
    try:
        stamp = msgspec.json.decode(text, type=Stamp)
        if stamp.format != FORMAT:
            is_lecture = stamp.format == LECTURE_FORMAT
            raise InputError("lecture.not_a_scene" if is_lecture else "scene.other_json")
        check_version(stamp.version)
        document = msgspec.json.decode(text, type=_Document)
    except msgspec.ValidationError as error:
        raise InputError("scene.entry", entry=short(faulty_entry(error)) or "format") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise InputError("scene.damaged") from None
    return _saved_scene(document, points)


def faulty_entry(error: msgspec.ValidationError) -> str:
    return ".".join(reversed(re.findall(r"(?:field |at )`\$?\.?([^`]+)`", str(error))))


def check_window(window: Window | None) -> None:
    if window and not (max(map(abs, window)) <= 10 * FARTHEST and min(window[2:]) > 0):
        raise InputError("scene.entry", entry="view")


def check_version(version: int) -> None:
    if version > VERSION:
        raise InputError("scene.newer", version=version, known=VERSION)
    if version < 1:
        raise InputError("scene.entry", entry="version")


def _document(saved: SavedScene) -> _Document:
    scene, settings = saved.scene, saved.scene.settings
    values = {name: getattr(settings, name) for name in _Settings.__struct_fields__}
    if built := Blueprint().matching(settings.kernel):
        parts: dict[str, Any] = {"first": _part(built.first), "second": _part(built.second)}
        values["kernel"] = _Built(**vars(built) | parts)
    if math.isinf(settings.C):
        values["C"] = "inf"
    rows, width = scene.points.rows.tolist(), len(task_named(settings.task).columns)
    return _Document(
        format=FORMAT,
        version=saved.version,
        task=settings.task,
        settings=_Settings(**values),
        names=_Names(**asdict(scene.names)),
        standardise=_Scale(**asdict(scene.scale)) if scene.scale else None,
        automatic=sorted(scene.automatic),
        machine=scene.machine,
        pairs=[(k + 1, i + 1, j + 1) for k, i, j in scene.manual_pairs.pairs],
        pause_after=scene.manual_pairs.pause_at,
        fractions=scene.in_fractions,
        preset=saved.preset,
        recipe=_Recipe(**asdict(saved.recipe)) if saved.recipe else None,
        view=saved.window,
        step=saved.step,
        phase=saved.phase,
        display=None if saved.display == USUAL_DISPLAY else saved.display,
        points=[[x1, x2, int(y)][:width] for x1, x2, y in rows],
    )


def _part(kernel: Basic) -> _Part:
    return _Part(family_of(kernel), **asdict(kernel))


def _basic(part: _Part) -> Basic:
    check_choice("family", part.family, tuple(FAMILIES))
    family = FAMILIES[part.family]
    values: dict[str, Any] = {
        each.name: checked(each.name, getattr(part, each.name)) for each in fields(family)
    }
    return family(**values)


def _manual_pairs(document: _Document, variables: int) -> ManualPairs:
    """The document counts from 1, as the screen does."""
    before = 0
    for t, (step, i, j) in enumerate(document.pairs):
        if not (step > before and i != j and 1 <= min(i, j) <= max(i, j) <= variables):
            raise InputError("scene.entry", entry=f"pairs[{t}]")
        before = step
    return ManualPairs(
        tuple((k - 1, i - 1, j - 1) for k, i, j in document.pairs), document.pause_after
    )


def _settings(values: dict[str, Any], task: Task) -> Settings:
    for name in ("epsilon", "multiclass"):
        if (values[name] is None) == (name in task.own_settings):
            raise InputError("scene.entry", entry=f"settings.{name}")
    if values["nu"] is None and task.trade_off == "nu":
        raise InputError("scene.entry", entry="settings.nu")
    weights = values["class_weight"]
    if weights and not (
        task.classes and (weights == "balanced" or len(weights) == len(task.classes))
    ):
        raise InputError("scene.entry", entry="settings.class_weight")
    return Settings(**{**task.usual_settings, **values})


def _machine(document: _Document, task: Task) -> Machine | None:
    if document.machine is None:
        return None
    machine, labels = Machine(*document.machine), np.array(task.classes, float)
    if not (task.has_machines and machine in machines_for(labels, document.settings.multiclass)):
        raise InputError("scene.entry", entry="machine")
    return machine


def _saved_scene(document: _Document, points: Points | None) -> SavedScene:
    entries = msgspec.structs.asdict
    values: dict[str, Any] = entries(document.settings) | {"C": float(document.settings.C)}
    if isinstance(built := document.settings.kernel, _Built):
        parts: dict[str, Any] = {"first": _basic(built.first), "second": _basic(built.second)}
        values["kernel"] = Blueprint(**entries(built) | parts).build()
    task = task_named(document.task)
    settings = _settings(values, task)
    for t, point in enumerate(document.points):
        if len(point) != len(task.columns) or not set(point[2:]).issubset(task.classes):
            raise InputError("scene.entry", entry=f"points[{t}]")
    if points is None:  # with no label, the sign is 1
        points = Points([(*point, 1)[:3] for point in document.points])
    scale = Scale(**entries(document.standardise)) if document.standardise else None
    if scale and not len(scale.mean) == len(scale.deviation) == task.features:
        raise InputError("scene.entry", entry="standardise")
    if not FOLLOW_THE_DATA.issuperset(document.automatic):
        raise InputError("scene.entry", entry="automatic")
    machine = _machine(document, task)
    paired = machine.rows(points.y) if machine else () if task.has_machines else points
    if task.has_machines and not machine and document.pause_after is not None:
        raise InputError("scene.entry", entry="pause_after")
    manual_pairs = _manual_pairs(document, variables=len(paired) * len(task.variables))
    names = Names(**entries(document.names))
    scene = Scene(
        points,
        settings,
        scale,
        names,
        manual_pairs,
        document.fractions,
        frozenset(document.automatic),
        machine,
    )

    check_window(window := document.view)
    display = document.display or USUAL_DISPLAY
    saved = SavedScene(scene, document.step, document.phase, window, display=display)
    # The points are all here, so a preset that this release lacks costs only its name.
    preset = PRESETS.get(document.preset or "")
    if preset is None or preset.model.task != document.task:
        return saved
    recipe = Recipe(**entries(document.recipe)) if preset.recipe and document.recipe else None
    return replace(saved, preset=document.preset, recipe=recipe)
