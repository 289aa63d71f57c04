"""The controls that choose a kernel, or build one from others."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from svmviz.model.blueprint import FAMILIES, SUBSCRIPTS, WAYS, Blueprint, family_of
from svmviz.model.settings import KERNELS, checked
from svmviz.session.form import Entry, Form
from svmviz.session.workspace import Workspace

BUILT = "built"


class KernelForm(Form):
    def __iter__(self) -> Iterator[Entry]:
        kernel = self.scene.settings.kernel
        built = self.visit.blueprint.matching(kernel)
        options = [*self.options("kernel", KERNELS), (BUILT, self.words("built.name"))]
        value = kernel if isinstance(kernel, str) else BUILT

        def change(name: str) -> Workspace:
            self.visit.blueprint = built or self.visit.blueprint
            if name == BUILT:
                return self._built(self.visit.blueprint)
            return self.workspace.with_settings(kernel=name)

        yield Entry(
            self.control("list", "kernel", "sidebar.kernel", value=value, options=options), change
        )
        if built:
            yield from self._blueprint(built)

    def _built(self, blueprint: Blueprint, **changes: Any) -> Workspace:
        blueprint = replace(blueprint, **changes)
        workspace = self.workspace.with_settings(kernel=blueprint.build())
        self.visit.blueprint = blueprint
        return workspace

    def _blueprint(self, blueprint: Blueprint) -> Iterator[Entry]:
        ways = self.options("built.ways", WAYS)
        yield Entry(
            self.control("list", "built.way", "built.way", value=blueprint.way, options=ways),
            lambda way: self._built(blueprint, way=way),
        )
        slots = zip(("first", "second"), ("a1", "a2"), SUBSCRIPTS, blueprint.parts, strict=False)
        for slot, weight, n, _ in slots:
            yield from self._part(blueprint, slot, weight, n)
        if blueprint.way == "bell":
            yield self._own_number(blueprint, "gamma", "bell")

    def _own_number(self, blueprint: Blueprint, name: str, label: str, **more: Any) -> Entry:
        shape = {"value": getattr(blueprint, name), "step": 0.1, **more}
        control = self.control("number", f"built.{name}", f"built.label.{label}", **shape)
        return Entry(control, lambda value: self._built(blueprint, **{name: value}))

    def _part(self, blueprint: Blueprint, slot: str, weight: str, n: str) -> Iterator[Entry]:
        part = getattr(blueprint, slot)
        parameters = asdict(part)

        def of_family(family: str) -> Workspace:
            new = FAMILIES[family]()
            kept = {name: parameters[name] for name in asdict(new) if name in parameters}
            return self._built(blueprint, **{slot: replace(new, **kept)})

        def parameter(name: str, row: str) -> Entry:
            shape: dict[str, Any] = {"value": parameters[name], "row": row, "n": n}
            return Entry(
                self.control("number", f"built.{slot}.{name}", f"built.label.{name}", **shape),
                lambda new: self._built(
                    blueprint, **{slot: replace(part, **{name: checked(name, new)})}
                ),
            )

        shape = {"value": family_of(part), "options": self.options("built.family", FAMILIES)}
        family = self.control("list", f"built.{slot}", "built.label.family", n, row=slot, **shape)
        yield Entry(family, of_family)
        if "gamma" in parameters:
            yield parameter("gamma", slot)
        if blueprint.way == "sum":
            yield self._own_number(blueprint, weight, "weight", n=n, row=slot)
        yield from (
            parameter(name, f"{slot}.more") for name in ("degree", "coef0") if name in parameters
        )
