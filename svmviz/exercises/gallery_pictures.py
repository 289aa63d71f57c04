"""A picture of each of the gallery's cases. The cases themselves need nothing of export."""

from functools import cache

import plotly.graph_objects as go

from svmviz.exercises.gallery import case
from svmviz.export.figure import figure
from svmviz.export.options import Options
from svmviz.export.plan import RunPlan

PANELS = {  # the one that shows each case best
    **dict.fromkeys(("clipped_at_L", "clipped_at_H", "eta_zero", "eta_negative"), "parabola"),
    **dict.fromkeys(("none_free", "not_unique"), "alphas"),
    **dict.fromkeys(("no_margin", "zigzag", "too_early"), "objective"),
}


@cache
def picture(name: str, theme: str, language: str) -> go.Figure:
    options = Options(step=case(name).step, theme=theme, language=language)
    drawn = figure(RunPlan(case(name).scene.solve(), "png", options), PANELS[name])
    bare = {"visible": False}
    return drawn.update_layout(xaxis=bare, yaxis=bare, margin=dict.fromkeys("trbl", 0))
