"""What the player needs before any scene: its HTML, the empty figures and the colours."""

import html
import re
from collections.abc import Callable
from dataclasses import asdict
from functools import cache

import plotly.graph_objects as go

from svmviz.content import catalogue, text
from svmviz.explain.lines import say
from svmviz.explain.notation import Notation
from svmviz.figures import alphas, box, kkt, objective, parabola
from svmviz.figures.tasks import PICTURES
from svmviz.figures.theme import THEMES, Theme
from svmviz.player.files import STATIC
from svmviz.player.markup import Markup, rich
from svmviz.player.protocol import Json

MakeFigure = Callable[[Theme, str], "go.Figure"]  # in quotes, as Plotly is slow to load it


def panels(task: str) -> dict[str, MakeFigure]:
    return {
        "plane": PICTURES[task].plane,
        "box": box.figure,
        "parabola": parabola.figure,
        "objective": objective.figure,
        "alphas": alphas.figure,
        "kkt": kkt.figure,
    }


def translated(file: str, language: str, notation: Notation) -> str:
    """One of the player's HTML files, with its words put in.

    `{{key}}` is plain text, `{{key 3}}` has a count, `{{{key}}}` is rich text,
    and `{{>file}}` is another file.
    """
    strings = catalogue(language)
    source = (STATIC / file).read_text(encoding="utf-8")
    source = re.sub(
        r"\{\{>([\w.]+)\}\}", lambda part: translated(part[1], language, notation), source
    )
    source = re.sub(
        r"\{\{\{([\w.]+)\}\}\}", lambda key: rich(strings[notation.key(key[1], strings)]), source
    )
    return re.sub(
        r"\{\{([\w.]+) ?([\d.]*)\}\}",
        lambda key: html.escape(text(notation.key(key[1], strings), language, count=key[2])),
        source,
    )


def assets_name(language: str, task: str) -> str:
    return f"{language} {task}"


def _assets(
    file: str, label: str, figures: dict[str, MakeFigure], language: str, task: str
) -> Json:
    markup, notation = Markup(language), Notation(task)
    hover = {key: markup(say(key, notation))[0] for key in catalogue() if key.startswith("hover.")}
    return {
        "name": assets_name(language, task),
        "language": language,
        "task": task,
        "hover": hover,
        "html": translated(file, language, notation),
        "label": text(label, language),
        "templates": markup.templates,
        "themes": {
            name: {
                "colours": asdict(theme),
                "figures": {
                    panel: make(theme, language).to_dict() for panel, make in figures.items()
                },
            }
            for name, theme in THEMES.items()
        },
    }


@cache
def lab_assets(language: str, task: str) -> Json:
    return _assets("player.html", "panel.player", panels(task), language, task)


@cache
def lesson_assets(language: str, task: str) -> Json:
    return _assets("lesson.html", "course.label", {"plane": panels(task)["plane"]}, language, task)
