"""One panel of the player at one step, as a Plotly figure."""

import html

import plotly.graph_objects as go

from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.shots import stills
from svmviz.figures.plane import CLASSES
from svmviz.figures.theme import THEMES, path
from svmviz.model.settings import check_choice
from svmviz.player.assets import panels

OF_A_STEP = ("box", "parabola")


def figure(plan: Plan, panel: str) -> go.Figure:
    """`plan` is that of a PNG."""
    is_step, makers = bool(plan.steps), panels(plan.task)
    check_choice("panel", panel, tuple(name for name in makers if is_step or name not in OF_A_STEP))
    plan_frames, shot, theme = PlanFrames(plan), stills(plan)[0], THEMES[plan.options.theme]
    static, frame = (
        plan_frames.static_data(),
        plan_frames.builder.frame(shot.frame, plan_frames.markup),
    )
    traces = static["traces"] | frame["state"]["traces"]
    for phase in frame["phases"]:
        traces |= phase["layer"]
    for name, label in CLASSES.items():
        traces[f"plane.{name}"] |= path(static["points"][static["points"][:, 2] == label])

    drawn = makers[panel](theme, plan.options.language)
    for trace in drawn.data:
        trace.update(traces.get(f"{panel}.{trace.name}", {}))
    free = {"fixedrange": False}
    drawn.update_layout(static["layouts"].get(panel), xaxis=free, yaxis=free)
    drawn.update_layout(paper_bgcolor=theme.paper)
    if panel == "plane":
        view = plan_frames.builder.view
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
