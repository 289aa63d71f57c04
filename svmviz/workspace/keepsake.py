"""All of a desk as text, which the browser tab keeps and hands back after a reload or a restart.

It has more than the address does: the other task, points set aside, and scenes of any size.
"""

from dataclasses import replace
from typing import Any

import msgspec

from svmviz.data import links
from svmviz.errors import InputError
from svmviz.lessons.course import NAMES
from svmviz.settings import Settings, checked
from svmviz.workspace.address import packed
from svmviz.workspace.editing import Data, Workspace


class KeptWorkspace(msgspec.Struct):
    scene: str
    set_aside: list[str]
    is_sample: bool
    lesson: str | None
    soft_C: float
    loads: int


class KeptPage(msgspec.Struct):
    """What a lesson's page has of its own."""

    part: str = ""
    values: dict[str, Any] = {}
    examples: dict[str, KeptWorkspace] = {}


class Keepsake(msgspec.Struct):
    task: str
    workspaces: list[KeptWorkspace]
    page: KeptPage


def kept(workspace: Workspace) -> KeptWorkspace:
    data = workspace.data
    return KeptWorkspace(
        packed(data.stored(workspace.settings)),
        [packed(aside.stored(settings)) for aside, settings in workspace.set_aside],
        data.is_sample,
        data.lesson,
        workspace.soft_C,
        workspace.loads,
    )


def _opened(text: str) -> tuple[Data, Settings]:
    stored = links.unpacked(text)
    return Data.of(stored), stored.scene.settings


def revived(old: KeptWorkspace) -> Workspace:
    data, settings = _opened(old.scene)
    workspace = Workspace(task=settings.task)
    lesson = old.lesson if old.lesson in NAMES else None
    workspace.resume(replace(data, is_sample=old.is_sample, lesson=lesson), settings)
    workspace.set_aside = [_opened(text) for text in old.set_aside]
    workspace.soft_C, workspace.loads = checked("soft_C", old.soft_C), old.loads
    return workspace


def to_text(keepsake: Keepsake) -> str:
    return msgspec.json.encode(keepsake, enc_hook=lambda number: number.tolist()).decode()


def from_text(text: str) -> Keepsake:
    try:
        return msgspec.json.decode(text, type=Keepsake)
    except msgspec.DecodeError:
        raise InputError("link.damaged") from None
