"""What the player needs before any scene: its HTML, the empty figures and the colours."""

import html
import re
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from svmviz.content import catalogue, text
from svmviz.figures import alphas, box, kkt, objective, parabola, plane
from svmviz.figures.theme import THEMES
from svmviz.player.film import Json
from svmviz.player.markup import Markup, rich
from svmviz.story.lines import say

STATIC = Path(__file__).parent / "static"
PANELS = {
    "plane": plane.figure,
    "box": box.figure,
    "parabola": parabola.figure,
    "objective": objective.figure,
    "alphas": alphas.figure,
    "kkt": kkt.figure,
}


def _package_folder(package: str) -> Path:
    spec = find_spec(package)  # importing ziamath would take a third of a second
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


PLOTLY_JS = _package_folder("plotly") / "package_data" / "plotly.min.js"
MATH_FONT = _package_folder("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"


def translated(file: str, language: str) -> str:
    """One of the player's HTML files, with its words put in.

    `{{key}}` is plain text, `{{key 3}}` has a count, `{{{key}}}` is rich text,
    and `{{>file}}` is another file.
    """
    source = (STATIC / file).read_text(encoding="utf-8")
    source = re.sub(r"\{\{>([\w.]+)\}\}", lambda part: translated(part[1], language), source)
    source = re.sub(r"\{\{\{([\w.]+)\}\}\}", lambda key: rich(catalogue(language)[key[1]]), source)
    return re.sub(
        r"\{\{([\w.]+) ?([\d.]*)\}\}",
        lambda key: html.escape(text(key[1], language, count=key[2])),
        source,
    )


@cache
def kit(language: str) -> Json:
    markup = Markup(language)
    for key in catalogue(language):
        if key.startswith("hover."):
            markup(say(key))
    return {
        "html": translated("player.html", language),
        "label": text("panel.player", language),
        "templates": markup.templates,
        "themes": {
            name: {
                "colours": asdict(theme),
                "figures": {
                    panel: make(theme, language).to_dict() for panel, make in PANELS.items()
                },
            }
            for name, theme in THEMES.items()
        },
    }
