"""One panel of the player at one step, as a Plotly figure."""

import html
from collections.abc import Sequence

import plotly.graph_objects as go

from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.shots import stills
from svmviz.figures.plane import CLASSES
from svmviz.figures.theme import THEMES, Layout, Traces, path
from svmviz.figures.view import View
from svmviz.model.settings import check_choice
from svmviz.player.assets import panels

OF_A_STEP = ("box", "parabola")


def figure(plan: Plan, panel: str) -> go.Figure:
    """`plan` is that of a PNG."""
    return figures(plan, [panel])[0]


def figures(plan: Plan, wanted: Sequence[str]) -> list[go.Figure]:
    """Several panels, from one frame."""
    offered = tuple(name for name in panels(plan.task) if plan.steps or name not in OF_A_STEP)
    for panel in wanted:
        check_choice("panel", panel, offered)
    plan_frames, shot = PlanFrames(plan), stills(plan)[0]
    static, frame = (
        plan_frames.static_data(),
        plan_frames.builder.frame(shot.frame, plan_frames.markup),
    )
    traces = static["traces"] | frame["state"]["traces"]
    for phase in frame["phases"]:
        traces |= phase["layer"]
    for name, label in CLASSES.items():
        traces[f"plane.{name}"] |= path(static["points"][static["points"][:, 2] == label])
    layouts, view = static["layouts"], plan_frames.builder.view
    return [_filled(plan, panel, traces, layouts.get(panel), view) for panel in wanted]


def _filled(plan: Plan, panel: str, traces: Traces, layout: Layout | None, view: View) -> go.Figure:
    theme = THEMES[plan.options.theme]
    drawn = panels(plan.task)[panel](theme, plan.options.language)
    for trace in drawn.data:
        trace.update(traces.get(f"{panel}.{trace.name}", {}))
    free = {"fixedrange": False}
    drawn.update_layout(layout, xaxis=free, yaxis=free)
    drawn.update_layout(paper_bgcolor=theme.paper)
    if panel == "plane":
        for axes, name in zip(
            (drawn.update_xaxes, drawn.update_yaxes),
            (plan.names.across, plan.names.up),
            strict=True,
        ):
            if name:  # Plotly would read tags in it
                axes(title_text=html.escape(name), automargin=True)
        drawn.update_xaxes(range=[view.x - view.half_width, view.x + view.half_width])
        drawn.update_yaxes(range=[view.y - view.half_height, view.y + view.half_height])
        if view.aspect:
            drawn.update_yaxes(scaleanchor="x", scaleratio=1 / view.aspect)
    return drawn
