"""The sidebar's controls for the kernel: one of the basic four, or one built from choices."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import streamlit as st

from svmviz.hosts.streamlit.widgets import choice, log_scale, number, powers, row
from svmviz.hosts.streamlit.words import text
from svmviz.model.blueprint import FAMILIES, SUBSCRIPTS, WAYS, Blueprint, family_of
from svmviz.model.settings import KERNELS, parameters_of
from svmviz.session.editing import Workspace

BUILT = "built"
NARROW = 54  # px, for a number that shares its row with a list


def kernel_controls(workspace: Workspace) -> None:
    kernel, builder = workspace.settings.kernel, _Builder(workspace)
    is_built = Blueprint().matching(kernel) is not None
    choice(
        "kernel",
        text("sidebar.kernel"),
        [*KERNELS, BUILT],
        BUILT if is_built else kernel,
        lambda name: builder.change() if name == BUILT else workspace.configure(kernel=name),
        lambda name: text("built.name" if name == BUILT else f"kernel.{name}"),
        help=text("sidebar.kernel_help"),
    )
    with st.container():
        if is_built:
            builder.show()
        elif isinstance(kernel, str):
            _basic_parameters(workspace, parameters_of(kernel))


def _basic_parameters(workspace: Workspace, parameters: list[str]) -> None:
    def change(name: str, value: float) -> None:
        workspace.configure(**{name: value})

    if "gamma" in parameters:
        labels = text("sidebar.gamma"), text("sidebar.gamma_typed")
        log_scale(
            "gamma",
            *labels,
            workspace.settings.gamma,
            powers(-3, 3, workspace.slider_shifts["gamma"]),
            partial(change, "gamma"),
        )
    if others := [name for name in ("degree", "coef0") if name in parameters]:
        with row():
            for name in others:
                value, label = getattr(workspace.settings, name), text(f"sidebar.{name}")
                number(name, label, value, partial(change, name), step=type(value)(1))


class _Builder:
    """The controls of a built kernel. What they show is read from the kernel in use."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @property
    def blueprint(self) -> Blueprint:
        """Choices that the kernel in use has no need of stay as they were last shown."""
        last: Blueprint = st.session_state.get("blueprint", Blueprint())
        return last.matching(self._workspace.settings.kernel) or last

    def change(self, **choices: Any) -> None:
        blueprint = replace(self.blueprint, **choices)
        self._workspace.configure(kernel=blueprint.build())
        st.session_state.blueprint = blueprint

    def show(self) -> None:
        blueprint = st.session_state.blueprint = self.blueprint
        choice(
            "built-way",
            text("built.way"),
            WAYS,
            blueprint.way,
            lambda way: self.change(way=way),
            lambda way: text(f"built.ways.{way}"),
            help=text("built.way_help"),
        )
        self._show_part("first", "a1", SUBSCRIPTS[0])
        if len(blueprint.parts) == 2:
            self._show_part("second", "a2", SUBSCRIPTS[1])
        if blueprint.way == "bell":
            self._own_number("gamma", text("built.label.bell"), step=0.1)

    def _show_part(self, slot: str, weight: str, n: str) -> None:
        part = getattr(self.blueprint, slot)
        parameters = asdict(part)

        def set_parameter(name: str, value: float) -> None:
            self.change(**{slot: replace(getattr(self.blueprint, slot), **{name: value})})

        def set_family(family: str) -> None:
            old, new = asdict(getattr(self.blueprint, slot)), FAMILIES[family]()
            self.change(**{slot: replace(new, **{k: old[k] for k in asdict(new) if k in old})})

        def parameter(name: str, **more: Any) -> None:
            value = (int if name == "degree" else float)(parameters[name])
            label, change = text(f"built.label.{name}", n=n), partial(set_parameter, name)
            number(f"built-{slot}-{name}", label, value, change, step=type(value)(1), **more)

        with row():
            choice(
                f"built-{slot}",
                text("built.label.family", n=n),
                list(FAMILIES),
                family_of(part),
                set_family,
                lambda family: text(f"built.family.{family}"),
            )
            if "gamma" in parameters:
                parameter("gamma", width=NARROW)
            if self.blueprint.way == "sum":
                self._own_number(weight, text("built.label.weight", n=n), step=0.1, width=NARROW)
        if others := [name for name in ("degree", "coef0") if name in parameters]:
            with row():
                for name in others:
                    parameter(name)

    def _own_number(self, name: str, label: str, **more: Any) -> None:
        value = getattr(self.blueprint, name)
        number(f"built-{name}", label, value, lambda new: self.change(**{name: new}), **more)
