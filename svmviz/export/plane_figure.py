"""The plane as a figure that needs no player: with its points, its names and its handles."""

import html
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from svmviz.export.slides.deck import Figure
from svmviz.figures import plane
from svmviz.figures.tasks import PICTURES
from svmviz.figures.theme import Layout, Theme, Trace, Traces, merged, path
from svmviz.figures.view import TALLEST, WIDEST, View
from svmviz.model.tasks import task_named
from svmviz.player.assets import MOST_LOOKS
from svmviz.player.look import Look
from svmviz.player.protocol import Json
from svmviz.player.static_data import ShownPoints

MOST_UNCOVERED = 30  # points that labels keep off. Among more, they would stray too far
SHAPELIEST = 1.0, 1.5  # the least and the most width over height that a plane asks for


class Handle(Protocol):
    @property
    def at(self) -> ArrayLike: ...
    @property
    def label(self) -> str: ...
    @property
    def colour(self) -> str: ...


def as_text(words: str) -> str:
    """Plotly would read tags in a user's words, and fill in a %{slot}."""
    return html.escape(words, quote=False).replace("%{", "&#37;{")


def with_handles(layout: Layout, handles: Sequence[Handle], theme: Theme) -> Layout:
    """The renderer draws them, since only it knows where a place on the axes is."""
    marks = [
        {"at": np.asarray(one.at, float), "label": one.label, "color": getattr(theme, one.colour)}
        for one in handles
    ]
    return merged(layout, {"meta": {"handles": marks}}) if marks else layout


def plane_figure(
    look: Look, theme: str, points: ShownPoints, view: View, traces: Traces,
    extras: Sequence[Trace] = (), handles: Sequence[Handle] = (), held_out: Sequence[int] = (),
) -> Figure:  # fmt: skip
    """`traces` fills the Lab's own, and `extras` go over the model's lines, under its points."""
    empty, key = _empty_plane(look, theme), _key(look, points)
    filled = _with_points(look, points, traces, held_out)
    own = [merged(trace, filled.get(f"plane.{trace['name']}", {})) for trace in empty["data"]]
    place = next(index for index, trace in enumerate(own) if trace["mode"] == "markers")
    data = [
        trace | {"name": key.get(trace["name"], ""), "showlegend": trace["name"] in key}
        for trace in (*own[:place], *(extra | {"name": ""} for extra in extras), *own[place:])
        if len(trace.get("x", ()))
    ]
    if len(points.rows) <= MOST_UNCOVERED:  # labels.js keeps words off a trace with such a uid
        data = [
            trace | {"uid": f"uncovered{index}"} if _must_be_seen(trace) else trace
            for index, trace in enumerate(data)
        ]
    layout = merged(empty["layout"], _layout(look, points, view, has_key=bool(key)))
    plot = {"data": data, "layout": with_handles(layout, handles, look.theme(theme))}
    if not view.aspect:
        return Figure(plot)
    shape = view.half_width * view.aspect / view.half_height
    return Figure(plot, aspect=float(np.clip(shape, *SHAPELIEST)))


def _must_be_seen(trace: Trace) -> bool:
    """The points of a class, and a marker that has a label of its own."""
    is_labelled = trace.get("mode") == "markers+text" and trace["marker"].get("opacity") != 0
    return bool(trace["showlegend"] or is_labelled)


@lru_cache(MOST_LOOKS)
def _empty_plane(look: Look, theme: str) -> Json:
    empty: Json = PICTURES[look.task].plane(look.theme(theme), look.language).to_dict()
    return empty


def _with_points(
    look: Look, points: ShownPoints, traces: Traces, held_out: Sequence[int]
) -> Traces:
    """On screen, the player fills these in itself."""
    rows = points.rows
    filled = plane.point_styles(len(rows), look.shapes) | plane.faded(points.faded) | traces
    is_held_out = np.isin(np.arange(len(rows)), held_out)
    for prefix, members in (("", rows[~is_held_out]), ("held_out_", rows[is_held_out])):
        for name, label in PICTURES[look.task].classes.items():
            trace = f"plane.{prefix}{name}"
            filled[trace] = filled.get(trace, {}) | path(members[members[:, 2] == label])
    return filled


def _key(look: Look, points: ShownPoints) -> dict[str, str]:
    """By trace. Even unnamed classes are in it: a slide has no tools to say which is which."""
    if not task_named(look.task).classes:
        return {}
    classes = zip(PICTURES[look.task].classes.items(), points.key(look.task), strict=True)
    return {
        name: look.shown_label(label) + (f" “{as_text(called)}”" if called else "")
        for (name, label), called in classes
    }


def _layout(look: Look, points: ShownPoints, view: View, has_key: bool) -> Layout:
    def axis(middle: float, half: float, name: str) -> Layout:
        title = {"title": {"text": as_text(name), "font": {"size": 14}}} if name else {}
        return {"range": [middle - half, middle + half], "automargin": True} | title

    across, up = PICTURES[look.task].axis_titles
    layout: Layout = {
        "xaxis": axis(view.x, view.half_width, points.names.across or across),
        "yaxis": axis(view.y, view.half_height, points.names.up or up),
        "margin": {"t": 30 if has_key else 6, "r": 8, "l": 32, "autoexpand": True},
        "showlegend": has_key,
        "legend": {
            "orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom",
            "font": {"size": 14}, "bgcolor": "rgba(0,0,0,0)", "traceorder": "normal",
        },
    }  # fmt: skip
    if view.aspect:
        layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": 1 / view.aspect}
        layout["meta"] = {"stretch": {"widest": WIDEST, "tallest": TALLEST}}
    return layout
