"""The address bar: the query that stands for a scene, and the desk that a query opens."""

import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache

from svmviz.content import DEFAULT_LANGUAGE, language_for
from svmviz.errors import InputError
from svmviz.explain.step import PHASES
from svmviz.io import links
from svmviz.io.scene_file import SavedScene
from svmviz.model.presets import OPENING_PRESETS, PRESETS
from svmviz.model.settings import CLASSIFICATION
from svmviz.session.desk import Desk
from svmviz.session.editing import Workspace, stored_preset
from svmviz.session.errands import ERRANDS, errand, parameter_of

Query = dict[str, str]

# Every request for frames asks again whether the scene has changed.
packed = lru_cache(maxsize=64)(links.packed)
_preset = lru_cache(maxsize=None)(stored_preset)


def query_of(workspace: Workspace) -> Query:
    """`kept` takes the place of a scene that is too long. Only the tab that made it can open it."""
    data, stored = workspace.data, workspace.stored
    if data.preset and stored == _preset(data.preset):
        is_opening = data.is_sample and data.preset == OPENING_PRESETS[CLASSIFICATION]
        return {} if is_opening else {"preset": data.preset}
    if data.errand and stored == SavedScene(errand(data.errand).scene):
        return {parameter_of(data.errand): data.errand}
    text = packed(stored)
    return {"scene": text} if len(text) <= links.LONGEST else {"kept": digest(text)}


def language_query(desk: Desk) -> Query:
    """English goes unsaid, unless a reload would then bring the browser's language back."""
    return (
        {} if desk.language == desk.usual_language == DEFAULT_LANGUAGE else {"lang": desk.language}
    )


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def desk_at(query: Mapping[str, str], usual_language: str | None = None) -> Desk:
    """A faulty address gives as much as can be opened, and the desk says what was wrong."""
    preset = query.get("preset", "").lower()
    desk = Desk(preset if preset in PRESETS else None)
    desk.usual_language = usual_language or DEFAULT_LANGUAGE
    desk.speak(language_for(query.get("lang")) or desk.usual_language)
    try:
        if "scene" in query:
            stored = links.from_link(query["scene"])
            desk.switch(stored.scene.settings.task)
            desk.current.resume(stored)
        elif "kept" in query:
            desk.awaits_browser = True
            raise InputError("link.not_kept")
        elif name := query.get("lesson") or query.get("case"):
            if name not in ERRANDS:
                raise InputError("link.errand", choices=", ".join(ERRANDS))
            desk.send_on(name)
        elif preset and preset not in PRESETS:
            raise InputError("link.preset", choices=", ".join(PRESETS))
        is_step = re.fullmatch("[0-9]+", query.get("step", "0"))
        if not is_step or query.get("phase", PHASES[0]) not in PHASES:
            raise InputError("link.step", choices=", ".join(PHASES))
    except InputError as error:
        desk.trouble = error
    return desk
