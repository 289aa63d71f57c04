"""One panel of the player at one step, as a Plotly figure."""

from collections.abc import Sequence

import plotly.graph_objects as go

from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.plane_figure import as_text
from svmviz.export.shots import stills
from svmviz.figures.tasks import PICTURES
from svmviz.figures.theme import Layout, Traces, path
from svmviz.figures.view import View
from svmviz.model.settings import check_choice
from svmviz.player.assets import panels
from svmviz.player.protocol import Json

OF_A_STEP = ("box", "parabola")


def figure(plan: Plan, panel: str) -> go.Figure:
    """`plan` is that of a PNG."""
    return figures(plan, [panel])[0]


def figures(plan: Plan, wanted: Sequence[str]) -> list[go.Figure]:
    """Several panels, from one frame."""
    offered = tuple(name for name in panels(plan.task) if plan.steps or name not in OF_A_STEP)
    for panel in wanted:
        check_choice("panel", panel, offered)
    static, _, traces = first_picture(PlanFrames(plan))
    traces |= point_traces(traces, plan)
    layouts = static.get("layouts", {})
    return [_filled(plan, panel, traces, layouts.get(panel), plan.shown_view) for panel in wanted]


def first_picture(plan_frames: PlanFrames) -> tuple[Json, Json, Traces]:
    """The static data, the frame, and all that they draw."""
    static = plan_frames.static_data()
    frame = plan_frames.builder.frame(stills(plan_frames.plan)[0].frame, plan_frames.markup)
    traces = static["traces"] | frame["state"]["traces"]
    for phase in frame["phases"]:
        traces |= phase["layer"]
    return static, frame, traces


def point_traces(styles: Traces, plan: Plan) -> Traces:
    """On screen, the player fills these in itself."""
    rows = plan.rows
    return {
        f"plane.{name}": styles[f"plane.{name}"] | path(rows[rows[:, 2] == label])
        for name, label in PICTURES[plan.task].classes.items()
    }


def _filled(plan: Plan, panel: str, traces: Traces, layout: Layout | None, view: View) -> go.Figure:
    theme = plan.look.theme(plan.options.theme)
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
            if name:
                axes(title_text=as_text(name), automargin=True)
        drawn.update_xaxes(range=[view.x - view.half_width, view.x + view.half_width])
        drawn.update_yaxes(range=[view.y - view.half_height, view.y + view.half_height])
        if view.aspect:
            drawn.update_yaxes(scaleanchor="x", scaleratio=1 / view.aspect)
    return drawn
