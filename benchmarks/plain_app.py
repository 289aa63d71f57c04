"""The peer for the Lab's benchmarks: the same run shown the plain way, a rerun for each step."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from svmviz.core.replay import Replay
from svmviz.core.run import Run
from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import Scene


@st.cache_resource
def solved(size: int) -> Run:
    moons = PRESETS["moons"]
    return Scene(moons.points(Recipe(size, 0.2)), moons.model).solve()


def advance() -> None:
    st.session_state.k += 1


st.set_page_config(layout="wide")
run = solved(int(st.query_params["size"]))
k = st.session_state.setdefault("k", 1)
st.button("Next", on_click=advance)

X, step, axis = run.problem.X, run.steps[k - 1], np.linspace(-4, 4, 80)
moment = Replay(run, np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)).at(k)
levels = {"start": -1, "end": 1, "size": 1}
delta = np.linspace(step.L, step.H, 25) - step.alpha_j_old
slope = run.problem.signs[step.j] * (step.E_i - step.E_j)

figure = make_subplots(2, 3)
f = moment.probe_f.reshape(80, 80)
figure.add_trace(go.Contour(x=axis, y=axis, z=f, contours=levels, showscale=False), 1, 1)
for members in (run.problem.signs > 0, run.problem.signs < 0, moment.alpha > 0):
    figure.add_trace(go.Scatter(x=X[members, 0], y=X[members, 1], mode="markers"), 1, 1)
moved = {"x": [step.alpha_j_old, step.alpha_j_new], "y": [step.alpha_i_old, step.alpha_i_new]}
figure.add_trace(go.Scatter(moved), 1, 2)
figure.add_trace(go.Scatter(x=delta, y=slope * delta - step.eta * delta**2 / 2), 1, 3)
figure.add_trace(go.Scatter(y=run.steps.column("dual")[:k]), 2, 1)
figure.add_trace(go.Bar(y=moment.alpha), 2, 2)
figure.add_trace(go.Scatter(x=moment.margins, y=moment.alpha, mode="markers"), 2, 3)
figure.update_layout(title=f"step {k}", height=600, showlegend=False)
st.plotly_chart(figure, key="chart")
