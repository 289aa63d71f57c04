"""The options that say what to solve, which `solve` and `export` share."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmviz.cli import tables
from svmviz.cli.words import text
from svmviz.core.rules import RULES
from svmviz.data.choosing import Table
from svmviz.data.presets import PRESETS
from svmviz.errors import InputError
from svmviz.scene import Scale, Scene
from svmviz.settings import EPSILON, KERNELS, REGRESSION, Settings

SETTING_FLAGS: dict[str, dict[str, Any]] = {
    "--kernel": {"choices": list(KERNELS)},
    "-C": {"type": float, "metavar": "N"},
    "--gamma": {"type": float, "metavar": "N"},
    "--degree": {"type": int, "metavar": "N"},
    "--coef0": {"type": float, "metavar": "N"},
    "--epsilon": {"type": float, "metavar": "N"},
    "--rule": {"choices": RULES},
    "--tol": {"type": float, "metavar": "N"},
    "--max-steps": {"type": int, "metavar": "N"},
    "--seed": {"type": int, "metavar": "N"},
}
RECIPE_FLAGS = {"--size": int, "--noise": float, "--data-seed": int}


def name_of(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def add_options(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help=text("cli.help.file"))
    source.add_argument("--preset", choices=list(PRESETS), help=text("cli.help.preset"))
    for flag, options in SETTING_FLAGS.items():
        default = getattr(Settings, name_of(flag))
        parser.add_argument(
            flag, **options, help=text(f"cli.help.{name_of(flag)}", default=default)
        )
    for flag, kind in RECIPE_FLAGS.items():
        parser.add_argument(flag, type=kind, metavar="N", help=text(f"cli.help.{name_of(flag)}"))
    tables.add_options(parser)


def given(args: argparse.Namespace, flags: Sequence[str]) -> dict[str, Any]:
    values = {name_of(flag): getattr(args, name_of(flag)) for flag in flags}
    return {
        name.removeprefix("data_"): value for name, value in values.items() if value is not None
    }


def scene_of(args: argparse.Namespace) -> Scene:
    preset = PRESETS.get(args.preset)
    changes = given(args, list(RECIPE_FLAGS))
    if changes and not (preset and preset.recipe):
        raise InputError("recipe")
    settings = given(args, list(SETTING_FLAGS))
    if preset:
        points = preset.points(preset.recipe and replace(preset.recipe, **changes))
        scene = Scene(points, preset.model, names=preset.names())
    elif isinstance(opened := tables.opened(args), Table):
        reading = tables.reading_of(opened, REGRESSION if "epsilon" in settings else None, args)
        if reading.choice.task == REGRESSION:
            settings.setdefault("epsilon", EPSILON)
        return Scene(reading.points, Settings(**settings), reading.scale, reading.names)
    else:
        scene = opened.scene

    tables.refuse_options(args)
    if scene.settings.epsilon is None and args.epsilon is not None:
        raise InputError("not_regression", name=args.preset or args.file)
    if args.standardise is not None:
        scale = (scene.scale or Scale.of(scene.points)) if args.standardise else None
        scene = replace(scene, scale=scale)
    return replace(scene, settings=replace(scene.settings, **settings))
