"""What the player needs before any scene: its HTML, the empty figures and the colours."""

import html
import re
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import NamedTuple

import plotly.graph_objects as go

from svmviz.content import catalogue, text
from svmviz.explain.lines import say
from svmviz.explain.notation import Notation
from svmviz.figures import alphas, box, distance, errors, kkt, objective, parabola, paths
from svmviz.figures.class_colours import swaps_colours
from svmviz.figures.tasks import PICTURES
from svmviz.figures.theme import THEMES, Theme
from svmviz.model.scene import Names
from svmviz.player.files import STATIC
from svmviz.player.markup import Markup, rich
from svmviz.player.protocol import Json

MakeFigure = Callable[[Theme, str], "go.Figure"]  # in quotes, as Plotly is slow to load it


class Look(NamedTuple):
    """All that a page's assets depend on."""

    language: str
    task: str
    swaps_colours: bool = False  # those of the two classes

    @staticmethod
    def of(language: str, task: str, names: Names) -> "Look":
        return Look(language, task, swaps_colours(names))

    @property
    def name(self) -> str:
        return f"{self.language} {self.task}{' swapped' * self.swaps_colours}"

    def theme(self, name: str) -> Theme:
        return THEMES[name].with_classes_swapped(self.swaps_colours)


def panels(task: str) -> dict[str, MakeFigure]:
    """Those of Train."""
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


def _assets(file: str, label: str, figures: dict[str, MakeFigure], look: Look) -> Json:
    language, markup, notation = look.language, Markup(look.language), Notation(look.task)
    hover = {key: markup(say(key, notation))[0] for key in catalogue() if key.startswith("hover.")}
    return {
        "name": look.name,
        "language": language,
        "task": look.task,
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
            for name, theme in zip(THEMES, map(look.theme, THEMES), strict=True)
        },
    }


@cache
def lab_assets(look: Look) -> Json:
    figures = panels(look.task) | {
        "distance": distance.figure,
        "errors": errors.figure,
        "held_out": PICTURES[look.task].held_out.figure,
        "paths": paths.figure,
    }
    return _assets("player.html", "panel.player", figures, look)


@cache
def lesson_assets(look: Look) -> Json:
    return _assets("lesson.html", "course.label", {"plane": panels(look.task)["plane"]}, look)
