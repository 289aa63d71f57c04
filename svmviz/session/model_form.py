"""The controls of the model and the solver, from the table in model/settings.py."""

import math
from collections.abc import Iterator
from typing import Any

from svmviz.explain.machines import machine_name
from svmviz.explain.numbers import significant
from svmviz.model.machines import largest_nu_of, machines_of
from svmviz.model.presets import in_language
from svmviz.model.settings import NU, SETTINGS, Setting, setting_named
from svmviz.model.tasks import settings_in_use, task_named
from svmviz.session.form import Entry, Form
from svmviz.session.kernel_form import KernelForm
from svmviz.session.state import LAB
from svmviz.session.weights_form import WeightsForm
from svmviz.session.workspace import Workspace


class ModelForm(Form):
    def __iter__(self) -> Iterator[Entry]:
        settings = self.scene.settings
        in_use, shifts = settings_in_use(settings), self.scene.powers_off_the_usual()
        special = {
            "multiclass": self._machines,
            "kernel": self._kernel,
            "C": self._C,
            "nu": self._nu,
            "rule": self._rule,
        }
        for setting in SETTINGS:
            if setting.control and setting.name in in_use:
                entries = special.get(setting.name, self._plain)
                yield from entries(setting, shifts.get(setting.name, 0))

    def _plain(self, setting: Setting, shift: int) -> Iterator[Entry]:
        yield self._entry(setting, shift, getattr(self.scene.settings, setting.name))

    def _kernel(self, setting: Setting, shift: int) -> Iterator[Entry]:
        yield from KernelForm(self.visit)

    def _C(self, setting: Setting, shift: int) -> Iterator[Entry]:
        """No slider reaches infinity, so the hard margin has a switch."""
        workspace, is_hard = self.workspace, math.isinf(self.scene.settings.C)
        yield self._entry(setting, shift, workspace.soft_C, disabled=is_hard)
        yield Entry(
            self.control("toggle", "hard", "sidebar.hard", value=is_hard),
            lambda is_on: workspace.with_settings(C=math.inf if is_on else workspace.soft_C),
        )
        yield from self._nu_switch()
        yield from WeightsForm(self.visit)

    def _nu(self, setting: Setting, shift: int) -> Iterator[Entry]:
        yield from self._plain(setting, shift)
        yield from self._nu_switch()
        yield from WeightsForm(self.visit)

    def _nu_switch(self) -> Iterator[Entry]:
        settings = self.scene.settings
        if task_named(settings.task).classes:
            control = self.control("toggle", "uses_nu", "sidebar.uses_nu", value=bool(settings.nu))
            yield Entry(control, self._switch_to_nu)

    def _switch_to_nu(self, is_on: object) -> Workspace:
        """It starts at a ν that the classes' sizes allow."""
        if not is_on:
            return self.workspace.with_settings(nu=None)
        most = min(NU, 0.8 * largest_nu_of(self.scene))
        nu = max((stop for stop in setting_named("nu").stops(0) if stop <= most), default=most)
        return self.workspace.with_settings(nu=nu)

    def _machines(self, setting: Setting, shift: int) -> Iterator[Entry]:
        yield from self._plain(setting, shift)
        scene, language = self.scene, self.session.language
        names = in_language(scene.names, language)
        machines = {str(tuple(each)): each for each in (*machines_of(scene), scene.machine) if each}
        options = [(value, machine_name(each, language, names)) for value, each in machines.items()]
        options.insert(0, ("", self.words("multiclass.all")))
        value = str(tuple(scene.machine)) if scene.machine else ""
        yield Entry(
            self.control("list", "machine", "sidebar.machine", value=value, options=options),
            lambda chosen: self.session.with_machine(machines.get(chosen)),
        )

    def _rule(self, setting: Setting, shift: int) -> Iterator[Entry]:
        if self.session.page == LAB:  # the race runs them all
            yield from self._plain(setting, shift)

    def _entry(self, setting: Setting, shift: int, value: Any, disabled: bool = False) -> Entry:
        """`shift` moves a slider's range by that many powers of ten."""
        name, key = setting.name, f"sidebar.{setting.label or setting.name}"
        shape: dict[str, Any] = {"value": value, "row": setting.row, "disabled": disabled}
        stops = sorted({*usual, value}) if (usual := setting.stops(shift)) else []
        is_listed_number = setting.control == "list" and not setting.choices
        if setting.choices:
            shape["options"] = self.options(name, setting.choices)
        elif is_listed_number:
            shape["options"] = [(repr(stop), significant(stop)) for stop in reversed(stops)]
            shape["value"] = repr(value)
        elif setting.control == "slider":
            shape |= {"stops": stops, "texts": [significant(stop) for stop in stops]}
            shape["typed_label"] = self.words(f"{key}_typed")
        return Entry(
            self.control(setting.control, name, key, **shape),
            lambda given: self.workspace.with_settings(
                **{name: float(given) if is_listed_number else given}
            ),
        )
