"""The controls for the data, the model and the solver."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from svmviz.content import catalogue
from svmviz.core.rules import RANDOM_RULES, RULES
from svmviz.explain.model import notes_on_units
from svmviz.explain.notation import Notation
from svmviz.explain.numbers import significant
from svmviz.hosts.streamlit.kernel_controls import kernel_controls
from svmviz.hosts.streamlit.widgets import bound, choice, log_scale, number, plain, powers, row
from svmviz.hosts.streamlit.words import text
from svmviz.model.presets import PRESETS
from svmviz.model.settings import TASKS
from svmviz.session.desk import Desk
from svmviz.session.editing import Workspace


def _setter(update: Callable[..., None], name: str) -> Callable[[Any], None]:
    return lambda value: update(**{name: value})


def _words(key: str, workspace: Workspace) -> str:
    return text(Notation(workspace.task).key(key, catalogue()))


def task_control(desk: Desk) -> None:
    st.segmented_control(
        text("sidebar.task"),
        TASKS,
        default=desk.task,
        required=True,
        format_func=lambda task: text(f"task.{task}"),
        label_visibility="collapsed",
        width="stretch",
        **bound("task", desk.task, desk.switch),
    )


def data_controls(workspace: Workspace) -> None:
    data = workspace.data
    choice(
        "preset",
        text("sidebar.data"),
        [name for name, preset in PRESETS.items() if preset.model.task == workspace.task],
        data.preset,
        workspace.load_preset,
        lambda name: text(f"preset.{name}"),
        placeholder=text("sidebar.own_points"),
        help=text("sidebar.data_help"),
    )
    # Always there, so that the controls below keep their places and their focus.
    with row():
        for name, step in {"size": 10, "noise": 0.05, "seed": 1}.items() if data.recipe else ():
            value, change = getattr(data.recipe, name), _setter(workspace.regenerate, name)
            number(f"recipe-{name}", text(f"sidebar.{name}"), value, change, step=step)
    with st.container():
        if workspace.set_aside:
            st.button(text("sidebar.take_back"), on_click=workspace.take_back, width="stretch")
        if data.preset and PRESETS[data.preset].named:
            st.caption(text(f"measured.{PRESETS[data.preset].named}.credit"))


def standardise_control(workspace: Workspace) -> None:
    data = workspace.data
    with st.container():
        if notes := notes_on_units(workspace.scene):
            st.caption(plain(*notes))
        if data.names.source or data.scale:
            is_on = data.scale is not None
            st.toggle(
                text("sidebar.standardise"),
                is_on,
                help=text("sidebar.standardise_help"),
                **bound("standardise", is_on, workspace.standardise),
            )


def model_controls(workspace: Workspace) -> None:
    settings, shifts = workspace.settings, workspace.slider_shifts
    kernel_controls(workspace)

    if settings.epsilon is not None:
        log_scale(
            "epsilon",
            text("sidebar.epsilon"),
            text("sidebar.epsilon_typed"),
            settings.epsilon,
            powers(-2, 3, shifts["epsilon"]),
            _setter(workspace.configure, "epsilon"),
            with_zero=True,
            help=text("sidebar.epsilon_help"),
        )
    hard, set_C = math.isinf(settings.C), _setter(workspace.configure, "C")
    labels = text("sidebar.C"), text("sidebar.C_typed")
    log_scale(
        "C",
        *labels,
        workspace.soft_C,
        powers(-3, 6, shifts["C"]),
        set_C,
        disabled=hard,
        help=_words("sidebar.C_help", workspace),
    )
    st.toggle(
        _words("sidebar.hard", workspace),
        hard,
        **bound("hard", hard, lambda on: set_C(math.inf if on else workspace.soft_C)),
    )


def solver_controls(workspace: Workspace) -> None:
    settings = workspace.settings
    choice(
        "rule",
        text("sidebar.rule"),
        RULES,
        settings.rule,
        _setter(workspace.configure, "rule"),
        lambda name: text(f"rule.{name}"),
        help=_words("sidebar.rule_help", workspace),
    )
    with row():
        usual = (float(f"1e{power}") for power in powers(-8, 0, workspace.slider_shifts["tol"]))
        tolerances = sorted({*usual, settings.tol}, reverse=True)
        set_tol = _setter(workspace.configure, "tol")
        choice(
            "tol",
            text("sidebar.tol"),
            tolerances,
            settings.tol,
            set_tol,
            significant,
            help=text("sidebar.tol_help"),
        )
        if settings.rule in RANDOM_RULES:
            number(
                "seed",
                text("sidebar.rule_seed"),
                settings.seed,
                _setter(workspace.configure, "seed"),
                step=1,
                width=76,
            )
