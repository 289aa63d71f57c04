"""A plan's planes, with their captions, as one Plotly figure. An SVG is drawn from it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from svmviz.content import text
from svmviz.export.figure import first_picture, point_traces
from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.plane_figure import as_text
from svmviz.figures.class_shapes import BY_NAME
from svmviz.figures.tasks import PICTURES
from svmviz.figures.theme import FONT, Layout, Traces, merged
from svmviz.figures.view import TALLEST, WIDEST
from svmviz.model.tasks import task_named
from svmviz.player.assets import lab_assets
from svmviz.player.markup import Filled
from svmviz.player.modes.compare import MOST_IN_A_ROW
from svmviz.player.protocol import Json

DESIGN_HEIGHT = 720  # px. The figure is laid out at this height, and then scaled
LINE, EDGE, TICKS = 22, 12, 52  # px: a line of words, the rim, and the room for an axis's numbers


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def drawing(plan: Plan) -> Json:
    return _Drawing(plan).figure


class _Drawing:
    def __init__(self, plan: Plan) -> None:
        options, plan_frames = plan.options, PlanFrames(plan)
        self._plan, self._markup, self._theme = (
            plan,
            plan_frames.markup,
            plan.look.theme(options.theme),
        )
        self._empty = lab_assets(plan.look)["themes"][options.theme]["figures"]
        self._width = round(DESIGN_HEIGHT * options.resolution[0] / options.resolution[1])
        self.figure: Json = {"data": [], "layout": self._layout()}
        static, frame, traces = first_picture(plan_frames)

        top: float = EDGE + (36 if options.title else 0)
        self._write(self._width / 2, EDGE, [as_text(options.title)], 25)
        self._write(
            self._width / 2, top, ["  ·  ".join([*self._told(static["model"]), *self._key(static)])]
        )
        top += 1.4 * LINE
        room = Box(EDGE, top, self._width - 2 * EDGE, DESIGN_HEIGHT - top - EDGE)
        (heading,) = self._told([frame["heading"]])
        if planes := frame["state"].get("planes"):
            for box, each, about in zip(
                _cells(room, len(planes)), planes, static["planes"], strict=False
            ):
                self._plane(
                    box,
                    traces | each["traces"],
                    _plain(about["title"]),
                    [*map(_plain, each["caption"])],
                    3,
                )
        elif "paths" in static.get("layouts", ()):
            left, right = _cells(room, 2)
            caption = self._told(frame["phases"][0]["working"])
            self._plane(left, traces, heading, caption, 3)
            inside = self._captioned(right, " ".join(self._told(static["pathsTitle"])), [], 3)
            self._panel("paths", inside, traces, static["layouts"]["paths"])
        else:
            self._plane(room, traces, heading, [], 0)

    def _layout(self) -> Layout:
        return {
            "template": {},
            "width": self._width,
            "height": DESIGN_HEIGHT,
            "margin": dict.fromkeys("trbl", 0),
            "paper_bgcolor": self._theme.paper,
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"family": FONT, "size": 13, "color": self._theme.muted},
            "showlegend": False,
            "annotations": [],
        }

    def _told(self, lines: Sequence[Filled]) -> list[str]:
        return [_plain(self._markup.filled(*line)) for line in lines]

    def _key(self, static: Json) -> list[str]:
        plan, key = self._plan, []
        task, look = task_named(plan.task), plan.look
        for (name, shape), called in zip(look.shapes.items(), static["classes"], strict=True):
            if task.classes and not (task.has_machines and called is None):
                sign = (
                    f"{BY_NAME[shape].glyph} {look.shown_label(PICTURES[plan.task].classes[name])}"
                )
                own = f" “{as_text(called)}”" if called else ""
                key.append(f'<span style="color:{getattr(self._theme, name)}">{sign}</span>{own}')
        units = text("legend.standardised", self._plan.options.language)
        return key if static["standardised"] is None else [*key, units]

    def _write(self, middle: float, top: float, lines: list[str], size: int = 15) -> None:
        place = {"x": middle / self._width, "y": 1 - top / DESIGN_HEIGHT}
        anchors = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "top"}
        look = {"showarrow": False, "font": {"size": size, "color": self._theme.ink}}
        if any(lines):
            self.figure["layout"]["annotations"].append(
                {"text": "<br>".join(lines)} | place | anchors | look
            )

    def _captioned(self, box: Box, title: str, caption: list[str], lines: int) -> Box:
        """Returns the room that is left for the axes, above that for these many `lines`."""
        left, width = box.left + TICKS, box.width - TICKS - EDGE
        below = (lines + 1 + bool(self._plan.names.across)) * LINE
        self._write(left + width / 2, box.top, [title], 18)
        self._write(left + width / 2, box.top + box.height - lines * LINE, caption)
        return Box(left, box.top + 1.3 * LINE, width, box.height - 1.3 * LINE - below)

    def _plane(self, box: Box, traces: Traces, title: str, caption: list[str], lines: int) -> None:
        """On the same axes as the player would give it."""
        view, names = self._plan.shown_view, self._plan.names
        left, top, room, height = self._captioned(box, title, caption, lines)
        across, up, width = view.half_width, view.half_height, room
        if view.aspect:
            width, height = min(room, height * WIDEST), min(height, room * TALLEST)
            across = max(across, up / view.aspect * width / height)
            up = across * view.aspect * height / width
        axes = {
            axis: {
                "range": [middle - half, middle + half],
                "title": {"text": as_text(name)},
            }
            for axis, middle, half, name in (
                ("xaxis", view.x, across, names.across),
                ("yaxis", view.y, up, names.up),
            )
        }
        traces = traces | point_traces(traces, self._plan)
        self._panel("plane", Box(left + (room - width) / 2, top, width, height), traces, axes)

    def _panel(self, name: str, box: Box, traces: Traces, changes: Layout) -> None:
        layout, own = self.figure["layout"], merged(self._empty[name]["layout"], changes)
        count = sum(key.startswith("xaxis") for key in layout)
        n = count + 1 if count else ""
        across = [box.left / self._width, (box.left + box.width) / self._width]
        up = [1 - (box.top + box.height) / DESIGN_HEIGHT, 1 - box.top / DESIGN_HEIGHT]
        layout[f"xaxis{n}"] = own["xaxis"] | {"domain": across, "anchor": f"y{n}"}
        layout[f"yaxis{n}"] = own["yaxis"] | {"domain": up, "anchor": f"x{n}"}
        for styled in self._empty[name]["data"]:
            if len((data := traces.get(f"{name}.{styled['name']}", {})).get("x", ())):
                self.figure["data"].append(
                    merged(styled, data) | {"xaxis": f"x{n}", "yaxis": f"y{n}"}
                )


def _cells(room: Box, count: int) -> list[Box]:
    """Up to three in a row, and otherwise two rows."""
    rows = 1 if count <= MOST_IN_A_ROW else 2
    columns = -(-count // rows)
    width, height = room.width / columns, room.height / rows
    return [
        Box(room.left + column * width, room.top + row * height, width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def _plain(markup: str) -> str:
    """Of the player's HTML, Plotly knows only bold."""
    spaced = re.sub(r"<mo [^>]*>(=|−)</mo>", r" \1 ", markup)
    return re.sub(r'<span class="sv-unseen">.*?</span>|<(?!/?b>)[^>]*>', "", spaced)
