"""The Lab's settings panel. Each control is made together with what changing it does.

Most come straight from the table in model/settings.py.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

import msgspec

from svmviz.content import catalogue, text
from svmviz.errors import Message
from svmviz.explain.model import notes_on_units
from svmviz.explain.notation import Notation
from svmviz.explain.numbers import significant
from svmviz.figures.theme import THEMES
from svmviz.model.blueprint import FAMILIES, SUBSCRIPTS, WAYS, Blueprint, family_of
from svmviz.model.presets import PRESETS
from svmviz.model.scene import short
from svmviz.model.settings import (
    SETTINGS,
    TASKS,
    Setting,
    check_choice,
    checked,
    finite,
    whole,
)
from svmviz.model.tasks import task_named
from svmviz.player.markup import rich
from svmviz.player.protocol import Control, SetControl, SettingsPanel
from svmviz.session import address
from svmviz.session.state import LAB, Session
from svmviz.session.visit import Visit
from svmviz.session.workspace import Workspace

BUILT = "built"
RECIPE_STEPS = {"size": 10, "noise": 0.05, "seed": 1}
_COLOURS = {name: asdict(theme) for name, theme in THEMES.items()}


class _Entry(NamedTuple):
    control: Control
    change: Callable[[Any], Session | Workspace] | None = None


def settings_panel(visit: Visit) -> SettingsPanel:
    controls, language = [entry.control for entry in _Panel(visit)], visit.session.language
    return SettingsPanel(
        stamp=address.digest(msgspec.json.encode(controls).decode()),
        controls=controls,
        label=text("sidebar.settings", language),
        help_label=text("sidebar.help", language),
        colours=_COLOURS,
    )


def set_control(visit: Visit, edit: SetControl) -> Session:
    """A control that an earlier edit has taken away does nothing."""
    for control, change in _Panel(visit):
        if control.name == edit.name and change:
            if control.options:
                check_choice(control.name, edit.value, tuple(value for value, _ in control.options))
            result = change(edit.value)
            if isinstance(result, Session):
                return result
            return visit.session.changed(result, edit.continues)
    return visit.session


class _Panel:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._session = visit, visit.session
        self._workspace, self._scene = visit.session.workspace, visit.session.workspace.scene
        self._notation = Notation(self._workspace.task)

    def __iter__(self) -> Iterator[_Entry]:
        yield from self._data()
        if self._session.page == LAB:
            yield from self._own_data()
        shifts, settings = self._scene.powers_off_the_usual(), self._scene.settings
        task = task_named(settings.task)
        for setting in SETTINGS:
            if setting.name == "kernel":
                yield from self._kernel(setting)
            elif setting.name == "rule" and self._session.page != LAB:  # the race runs them all
                continue
            elif setting.control and task.uses(setting.name) and setting.is_used(settings):
                yield from self._setting(setting, shifts.get(setting.name, 0))

    # The pieces

    def _words(self, key: str, **values: object) -> str:
        return text(self._notation.key(key, catalogue()), self._session.language, **values)

    def _control(self, kind: Any, name: str, key: str, n: str = "", **more: Any) -> Control:
        """Its label is the string `key`, and its help, if it has any, `key`_help."""
        help_ = rich(self._words(f"{key}_help")) if f"{key}_help" in catalogue() else None
        return Control(kind=kind, name=name, label=rich(self._words(key, n=n)), help=help_, **more)

    def _options(self, table: str, names: Iterable[str]) -> list[tuple[str, str]]:
        return [(name, self._words(f"{table}.{name}")) for name in names]

    def _note(self, name: str, messages: Iterable[Message], kind: Any = "note") -> Iterator[_Entry]:
        if words := " ".join(each.told(self._session.language) for each in messages):
            yield _Entry(Control(kind=kind, name=name, label="", value=words))

    def _button(self, name: str, **more: Any) -> _Entry:
        """The player knows what each of these sends."""
        return _Entry(self._control("button", name, f"sidebar.{name}", **more))

    # The points

    def _data(self) -> Iterator[_Entry]:
        session, workspace, task = self._session, self._workspace, self._workspace.task
        tasks = self._options("task", TASKS)
        yield _Entry(
            self._control("choice", "task", "sidebar.task", value=task, options=tasks),
            session.switched_to,
        )
        presets = self._options("preset", (n for n, p in PRESETS.items() if p.model.task == task))
        unchosen = [] if workspace.preset else [("", self._words("sidebar.own_points"))]
        value, options = workspace.preset or "", unchosen + presets
        yield _Entry(
            self._control("list", "preset", "sidebar.data", value=value, options=options),
            lambda name: (
                session.loaded(task, lambda own: own.with_preset(name)) if name else session
            ),
        )
        for name, step in RECIPE_STEPS.items() if workspace.recipe else ():
            shape = {"value": getattr(workspace.recipe, name), "step": step, "row": "recipe"}
            control = self._control("number", f"recipe.{name}", f"sidebar.{name}", **shape)
            yield _Entry(control, partial(self._redrawn, name))
        if workspace.preset and (named := PRESETS[workspace.preset].named):
            yield from self._note("credit", [Message(f"measured.{named}.credit")])
        if session.borrowed and session.has_own_work(session.own_task):
            yield self._button("take_back")

    def _redrawn(self, name: str, value: Any) -> Workspace:
        number = (finite if name == "noise" else whole)(name, value)
        return self._workspace.with_recipe(**{name: number})

    def _own_data(self) -> Iterator[_Entry]:
        scene, file = self._scene, self._session.source_file
        can_reopen = file is not None and short(file.name) == scene.names.source
        for name in ("upload", "paste", *["columns"] * can_reopen):
            yield self._button(name, row="own_data")
        messages, is_refusal = self._visit.report
        yield from self._note("report", messages, "error" if is_refusal else "note")
        yield from self._note("units", notes_on_units(scene))
        if scene.names.source or scene.scale:
            yield _Entry(
                self._control(
                    "toggle", "standardise", "sidebar.standardise", value=bool(scene.scale)
                ),
                lambda is_on: self._workspace.with_model(scene.standardised(bool(is_on))),
            )
        if "kept" in address.scene_query(self._session):
            yield from self._note("too_many", [Message("sidebar.too_many")])

    # The model and the solver

    def _setting(self, setting: Setting, shift: int) -> Iterator[_Entry]:
        workspace, name, key = (
            self._workspace,
            setting.name,
            f"sidebar.{setting.label or setting.name}",
        )
        value = getattr(self._scene.settings, name)
        is_hard = name == "C" and math.isinf(value)
        shape: dict[str, Any] = {
            "value": workspace.soft_C if is_hard else value,
            "row": setting.row,
        }
        stops = sorted({*setting.stops(shift), shape["value"]}) if setting.powers else []
        is_listed_number = setting.control == "list" and not setting.choices
        if setting.choices:
            shape["options"] = self._options(name, setting.choices)
        elif is_listed_number:
            shape["options"] = [(repr(stop), significant(stop)) for stop in reversed(stops)]
            shape["value"] = repr(value)
        elif setting.control == "slider":
            shape |= {"stops": stops, "texts": [significant(stop) for stop in stops]}
            shape |= {"typed_label": self._words(f"{key}_typed"), "disabled": is_hard}
        yield _Entry(
            self._control(setting.control, name, key, **shape),
            lambda given: workspace.with_settings(
                **{name: float(given) if is_listed_number else given}
            ),
        )
        if name == "C":
            yield _Entry(
                self._control("toggle", "hard", "sidebar.hard", value=is_hard),
                lambda is_on: workspace.with_settings(C=math.inf if is_on else workspace.soft_C),
            )

    def _kernel(self, setting: Setting) -> Iterator[_Entry]:
        kernel = self._scene.settings.kernel
        built = self._visit.blueprint.matching(kernel)
        options = [*self._options("kernel", setting.choices), (BUILT, self._words("built.name"))]
        value = kernel if isinstance(kernel, str) else BUILT

        def change(name: str) -> Workspace:
            self._visit.blueprint = built or self._visit.blueprint
            if name == BUILT:
                return self._built(self._visit.blueprint)
            return self._workspace.with_settings(kernel=name)

        yield _Entry(
            self._control("list", "kernel", "sidebar.kernel", value=value, options=options), change
        )
        if built:
            yield from self._blueprint(built)

    def _built(self, blueprint: Blueprint, **changes: Any) -> Workspace:
        blueprint = replace(blueprint, **changes)
        workspace = self._workspace.with_settings(kernel=blueprint.build())
        self._visit.blueprint = blueprint
        return workspace

    def _blueprint(self, blueprint: Blueprint) -> Iterator[_Entry]:
        ways = self._options("built.ways", WAYS)
        yield _Entry(
            self._control("list", "built.way", "built.way", value=blueprint.way, options=ways),
            lambda way: self._built(blueprint, way=way),
        )
        slots = zip(("first", "second"), ("a1", "a2"), SUBSCRIPTS, blueprint.parts, strict=False)
        for slot, weight, n, _ in slots:
            yield from self._part(blueprint, slot, weight, n)
        if blueprint.way == "bell":
            yield self._own_number(blueprint, "gamma", "bell")

    def _own_number(self, blueprint: Blueprint, name: str, label: str, **more: Any) -> _Entry:
        shape = {"value": getattr(blueprint, name), "step": 0.1, **more}
        control = self._control("number", f"built.{name}", f"built.label.{label}", **shape)
        return _Entry(control, lambda value: self._built(blueprint, **{name: value}))

    def _part(self, blueprint: Blueprint, slot: str, weight: str, n: str) -> Iterator[_Entry]:
        part = getattr(blueprint, slot)
        parameters = asdict(part)

        def of_family(family: str) -> Workspace:
            new = FAMILIES[family]()
            kept = {name: parameters[name] for name in asdict(new) if name in parameters}
            return self._built(blueprint, **{slot: replace(new, **kept)})

        def parameter(name: str, row: str) -> _Entry:
            shape: dict[str, Any] = {"value": parameters[name], "row": row, "n": n}
            return _Entry(
                self._control("number", f"built.{slot}.{name}", f"built.label.{name}", **shape),
                lambda new: self._built(
                    blueprint, **{slot: replace(part, **{name: checked(name, new)})}
                ),
            )

        shape = {"value": family_of(part), "options": self._options("built.family", FAMILIES)}
        family = self._control("list", f"built.{slot}", "built.label.family", n, row=slot, **shape)
        yield _Entry(family, of_family)
        if "gamma" in parameters:
            yield parameter("gamma", slot)
        if blueprint.way == "sum":
            yield self._own_number(blueprint, weight, "weight", n=n, row=slot)
        yield from (
            parameter(name, f"{slot}.more") for name in ("degree", "coef0") if name in parameters
        )
