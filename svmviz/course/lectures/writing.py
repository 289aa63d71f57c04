"""What the shipped lectures are written with."""

from dataclasses import replace
from typing import Any

from svmviz.content import catalogue
from svmviz.io.lecture import LabStop, Lecture, Stop
from svmviz.io.scene_file import SavedScene
from svmviz.model.display import USUAL_DISPLAY, Display
from svmviz.model.presets import PRESETS


def on_preset(
    name: str, step: int | None = None, display: Display = USUAL_DISPLAY, **settings: Any
) -> SavedScene:
    preset = PRESETS[name]
    scene = preset.scene().with_settings(**settings)
    return SavedScene(scene, step, preset=name, recipe=preset.recipe, display=display)


def worded_lecture(name: str, language: str, stops: dict[str, Stop]) -> Lecture:
    """Each stop's words are under `lectures.<name>.<its key>`. A lesson's may have no title."""
    strings = catalogue(language)

    def worded(key: str, stop: Stop) -> Stop:
        table = f"lectures.{name}.{key}"
        has_title = isinstance(stop, LabStop) or f"{table}.title" in strings
        title = strings[f"{table}.title"] if has_title else ""
        return replace(stop, title=title, note=strings[f"{table}.note"])

    return Lecture(strings[f"lectures.{name}.title"], tuple(map(worded, stops, stops.values())))
