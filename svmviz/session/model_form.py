"""The controls of the model and the solver, from the table in model/settings.py."""

import math
from collections.abc import Iterator
from typing import Any

from svmviz.explain.numbers import significant
from svmviz.model.settings import SETTINGS, Setting
from svmviz.model.tasks import task_named
from svmviz.session.form import Entry, Form
from svmviz.session.kernel_form import KernelForm
from svmviz.session.state import LAB
from svmviz.session.weights_form import WeightsForm


class ModelForm(Form):
    def __iter__(self) -> Iterator[Entry]:
        settings = self.scene.settings
        task, shifts = task_named(settings.task), self.scene.powers_off_the_usual()
        special = {"kernel": self._kernel, "C": self._C, "rule": self._rule}
        for setting in SETTINGS:
            if setting.control and task.uses(setting.name) and setting.is_used(settings):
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
        yield from WeightsForm(self.visit)

    def _rule(self, setting: Setting, shift: int) -> Iterator[Entry]:
        if self.session.page == LAB:  # the race runs them all
            yield from self._plain(setting, shift)

    def _entry(self, setting: Setting, shift: int, value: Any, disabled: bool = False) -> Entry:
        """`shift` moves a slider's range by that many powers of ten."""
        name, key = setting.name, f"sidebar.{setting.label or setting.name}"
        shape: dict[str, Any] = {"value": value, "row": setting.row, "disabled": disabled}
        stops = sorted({*setting.stops(shift), value}) if setting.powers else []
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
