"""What every page's static data has: the points, their names and view, and any notice."""

from dataclasses import asdict

import numpy as np

from svmviz.core.jit import Floats
from svmviz.explain.lines import say
from svmviz.explain.notation import Notation
from svmviz.explain.verdict import Notice
from svmviz.figures import plane
from svmviz.figures.tasks import PICTURES
from svmviz.figures.view import TALLEST, WIDEST, View
from svmviz.model.display import LAYERS, MOST_NUMBERED, Display
from svmviz.model.scene import Names
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json


def with_points(
    static: Json,
    task: str,
    rows: Floats,
    names: Names,
    view: View,
    notice: Notice | None,
    markup: Markup,
) -> Json:
    notation, (across, up) = Notation(task), PICTURES[task].axis_titles
    if notice:
        remedies = {name: markup(say(f"remedy.{name}", notation)) for name in notice.remedies}
        static = static | {"notice": {"sentence": markup(notice.sentence), "remedies": remedies}}
    return static | {
        "points": rows,
        "isSampled": len(rows) > plane.MOST_NEEDLES,
        "axes": [names.across or across, names.up or up],
        "classes": [names.positive, names.negative] if names.has_classes else ["", ""],
        "view": asdict(view) | {"widest": WIDEST, "tallest": TALLEST},
        "traces": plane.point_styles(len(rows)) | static.get("traces", {}),
    }


def with_display(static: Json, display: Display) -> Json:
    """For static data that has its points. A layer that cannot be switched on is None."""
    rows = static["points"]
    layers = display.layers(len(rows))
    switches: Json = {name: name in layers for name in LAYERS}
    if len(rows) > MOST_NUMBERED:
        switches["numbers"] = None
    numbers = plane.numbers(rows, np.arange(len(rows))) if "numbers" in layers else {}
    return static | {"mode": display.mode, "layers": switches, "traces": static["traces"] | numbers}
