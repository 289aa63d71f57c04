"""The options that say what to solve, which `solve` and `export` share."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmviz.cli import tables
from svmviz.cli.words import language, text, told
from svmviz.core.ensemble import REST, Machine
from svmviz.core.manual_pairs import BY_RULE
from svmviz.errors import InputError, Listed
from svmviz.explain.machines import machine_name
from svmviz.explain.model import notes_on_units
from svmviz.io import class_weights
from svmviz.io.cells import cleaned, identity
from svmviz.io.choosing import Table
from svmviz.model.defaults import FOLLOW_THE_DATA
from svmviz.model.display import USUAL_DISPLAY, Display
from svmviz.model.machines import machines_of, on_show
from svmviz.model.presets import PRESETS
from svmviz.model.scene import Scene, letter
from svmviz.model.settings import SETTINGS, Setting, Settings
from svmviz.model.tasks import FLAGS, Task, task_named, task_owning


def _flag_options(setting: Setting) -> dict[str, Any]:
    if setting.choices:
        return {"choices": setting.choices}
    return {
        "type": int if isinstance(getattr(Settings, setting.name), int) else float,
        "metavar": "N",
    }


SETTING_FLAGS = {
    ("-" if len(each.name) == 1 else "--") + each.name.replace("_", "-"): _flag_options(each)
    for each in SETTINGS
}
RECIPE_FLAGS = {"--size": int, "--noise": float, "--data-seed": int}


def name_of(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def add_options(parser: argparse.ArgumentParser, needs_points: bool = True) -> None:
    source = parser.add_mutually_exclusive_group(required=needs_points)
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help=text("cli.help.file"))
    source.add_argument("--preset", choices=list(PRESETS), help=text("cli.help.preset"))
    parser.add_argument("--task", choices=FLAGS, help=text("cli.help.task"))
    for flag, options in SETTING_FLAGS.items():
        default = getattr(Settings, name_of(flag))
        parser.add_argument(
            flag, **options, help=text(f"cli.help.{name_of(flag)}", default=default)
        )
    parser.add_argument(
        "--class-weight", metavar="balanced|NAME=W,...", help=text("cli.help.class_weight")
    )
    parser.add_argument("--machine", metavar="A[,B]", help=text("cli.help.machine"))
    for flag, kind in RECIPE_FLAGS.items():
        parser.add_argument(flag, type=kind, metavar="N", help=text(f"cli.help.{name_of(flag)}"))
    tables.add_options(parser)


def given(args: argparse.Namespace, flags: Sequence[str]) -> dict[str, Any]:
    values = {name_of(flag): getattr(args, name_of(flag)) for flag in flags}
    return {
        name.removeprefix("data_"): value for name, value in values.items() if value is not None
    }


def scene_of(args: argparse.Namespace) -> tuple[Scene, Display]:
    """What was decided goes to the standard error, which leaves the output to the result."""
    settings = given(args, list(SETTING_FLAGS))
    task = _task_asked_for(args.task, settings)
    scene, display = _opened(args, task, settings)
    found = _checked_task(scene, task, args)

    scene = scene.with_settings(**_for_task(found, settings, scene.settings))
    if args.C is not None and scene.settings.trade_off != "C":
        raise InputError("nu.with_C")
    if args.class_weight is not None:
        if not found.classes:
            raise InputError("class_weight.no_classes")
        scene = scene.with_settings(class_weight=class_weights.from_words(args.class_weight, scene))
    if args.machine is not None:
        scene = replace(scene, machine=_machine(args.machine, scene), manual_pairs=BY_RULE)
    if args.standardise is not None:
        scene = scene.standardised(args.standardise)
    if notes := notes_on_units(scene):
        advice = [text("cli.how_to_keep_units")] * bool(scene.scale and args.standardise is None)
        print(told(*notes, *advice), file=sys.stderr)
    return on_show(scene), display


def points_of(args: argparse.Namespace, task: str | None) -> Scene:
    """For a lesson, which has settings of its own. A table is read for `task`, or for --task."""
    scene, _ = _opened(args, args.task or task, {})
    _checked_task(scene, args.task, args)
    return scene


def _checked_task(scene: Scene, wanted: str | None, args: argparse.Namespace) -> Task:
    found = task_named(scene.settings.task)
    if wanted not in (None, found.flag):
        raise InputError(f"is_for.{found.flag}", name=args.preset or args.file)
    return found


def _for_task(task: Task, given: dict[str, Any], before: Settings) -> dict[str, Any]:
    """Two classes need only one machine. And C, given alone, takes the place of a saved ν."""
    settings = {name: value for name, value in given.items() if task.uses(name)}
    return {"nu": None} | settings if "C" in given and task.classes and before.nu else settings


def _machine(words: str, scene: Scene) -> Machine:
    """By its classes' names or letters, in either order."""
    machines = machines_of(scene)
    if not machines:
        raise InputError("machine.none")
    wanted = {identity(name) for name in tables.listed(words)}
    for called in (scene.names.called, letter):
        for machine in machines:
            if wanted == {identity(cleaned(called(each))) for each in machine if each != REST}:
                return machine
    choices = (machine_name(each, language.get(), scene.names) for each in machines)
    raise InputError("machine.which", value=words, choices=Listed(choices))


def _task_asked_for(task: str | None, settings: dict[str, Any]) -> str | None:
    """By name, or by a setting that only one task has."""
    for name in settings:
        if owner := task_owning(name):
            if task not in (None, owner.flag):
                raise InputError(f"only_for.{owner.flag}", name=f"--{name}")
            task = owner.flag
    return task


def _opened(
    args: argparse.Namespace, task: str | None, settings: dict[str, Any]
) -> tuple[Scene, Display]:
    preset, display = PRESETS.get(args.preset), USUAL_DISPLAY
    changes = given(args, list(RECIPE_FLAGS))
    if changes and not (preset and preset.recipe):
        raise InputError("recipe")
    if preset:
        points = preset.points(preset.recipe and replace(preset.recipe, **changes))
        scene = Scene(points, preset.model, names=preset.names())
    elif isinstance(opened := tables.opened(args), Table):
        reading = tables.reading_of(opened, task, args)
        found = task_named(reading.task)
        own = {name: value for name, value in settings.items() if found.uses(name)}
        model, left_out = (
            Settings(**{**found.usual_settings, **own}),
            FOLLOW_THE_DATA.difference(settings),
        )
        scene = Scene(reading.points, model, names=reading.names, automatic=left_out)
        return scene.suited(), display
    else:
        scene, display = opened.scene, opened.display
    tables.refuse_options(args)
    return scene, display
