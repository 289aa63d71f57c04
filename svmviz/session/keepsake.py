"""All of a desk as text, which the browser tab keeps and hands back after a reload or a restart.

It has more than the address does: the other task, points set aside, and scenes of any size.
"""

from dataclasses import replace
from typing import Any

import msgspec

from svmviz.errors import InputError
from svmviz.io import links
from svmviz.model.settings import checked
from svmviz.session.address import packed
from svmviz.session.editing import Data, Workspace
from svmviz.session.errands import ERRANDS


class KeptWorkspace(msgspec.Struct):
    scene: str
    set_aside: list[str]
    is_sample: bool
    errand: str | None
    soft_C: float
    loads: int
    given: list[str] = []


class KeptPage(msgspec.Struct):
    """What a lesson's page has of its own."""

    part: str = ""
    values: dict[str, Any] = {}
    examples: dict[str, KeptWorkspace] = {}


class Keepsake(msgspec.Struct):
    task: str
    language: str
    workspaces: list[KeptWorkspace]
    page: KeptPage


def kept(workspace: Workspace) -> KeptWorkspace:
    data = workspace.data
    return KeptWorkspace(
        packed(workspace.stored),
        [packed(aside.stored(settings)) for aside, settings in workspace.set_aside],
        data.is_sample,
        data.errand,
        workspace.soft_C,
        workspace.loads,
        sorted(workspace.given),
    )


def revived(old: KeptWorkspace) -> Workspace:
    stored, *aside = map(links.unpacked, [old.scene, *old.set_aside])
    workspace = Workspace(task=stored.scene.settings.task)
    workspace.resume(stored)
    errand = old.errand if old.errand in ERRANDS else None
    workspace.data = replace(workspace.data, is_sample=old.is_sample, errand=errand)
    workspace.set_aside = [(Data.of(each), each.scene.settings) for each in aside]
    workspace.soft_C, workspace.loads = checked("soft_C", old.soft_C), old.loads
    workspace.given = frozenset(old.given)
    return workspace


def to_text(keepsake: Keepsake) -> str:
    return msgspec.json.encode(keepsake, enc_hook=lambda number: number.tolist()).decode()


def from_text(text: str) -> Keepsake:
    try:
        return msgspec.json.decode(text, type=Keepsake)
    except msgspec.DecodeError:
        raise InputError("link.damaged") from None
