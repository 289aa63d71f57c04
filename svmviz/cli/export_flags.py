"""The options of `svmviz export`, grouped by what they apply to."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from svmviz.cli import scenes, tables, varying
from svmviz.cli.scenes import name_of
from svmviz.cli.words import text
from svmviz.errors import InputError
from svmviz.explain.step import PHASES
from svmviz.export.options import LAYOUTS, UNITS
from svmviz.figures.theme import THEMES


def _size(words: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9}) ?[xX×] ?(\d{1,9})", words)):
        raise argparse.ArgumentTypeError(text("cli.bad_size", value=words))
    return int(found[1]), int(found[2])


Flags = dict[str, dict[str, Any]]
_NUMBER = {"type": int, "metavar": "N"}
_SWITCH = {"action": "store_true", "default": None}

OF_ANY: Flags = {
    "--resolution": {"type": _size, "metavar": "WxH"},  # --size is the number of points
    "--theme": {"choices": list(THEMES)},
    "--title": {"metavar": "TEXT"},
}
OF_STEPS: Flags = {
    "--first": _NUMBER,
    "--last": _NUMBER,
    "--step": _NUMBER,
    "--phase": {"choices": PHASES},
    "--by": {"choices": UNITS},
    "--most-steps": _NUMBER,
    "--layout": {"choices": LAYOUTS},
    "--speed": {"type": float, "metavar": "N"},
}
OF_SLIDES: Flags = {
    "--set": {"action": "append", "metavar": "NAME=VALUE"},
    "--no-numbers": _SWITCH,
    "--no-video": _SWITCH,
    "--greyscale": _SWITCH,
    "--pages": {"choices": ("line", "part", "handout")},
    "--stop": _NUMBER,
    "--figure": _NUMBER,
    "--slider": {"metavar": "NAME"},
}
OF_A_SOURCE = ("--task", *scenes.RECIPE_FLAGS, *map(tables.flag_of, tables.OPTIONS))
OF_POINTS = ("FILE", "--preset", *OF_A_SOURCE)
OF_A_RUN = (
    *scenes.SETTING_FLAGS, "--class-weight", "--machine", "--standardise", "--compare", "--sweep",
    *OF_STEPS,
)  # fmt: skip


def add_options(parser: argparse.ArgumentParser) -> None:
    scenes.add_options(parser, needs_points=False)
    varying.add_options(parser)
    group = parser.add_argument_group(text("cli.export_options"))
    group.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help=text("cli.help.output")
    )
    for flag, options in (OF_STEPS | OF_ANY).items():
        group.add_argument(flag, **options, help=text(f"cli.help.{name_of(flag)}"))

    group = parser.add_argument_group(text("cli.slides_options"))
    subject = group.add_mutually_exclusive_group()
    subject.add_argument("--lesson", metavar="NAME[/PART]", help=text("cli.help.lesson"))
    subject.add_argument("--lecture", metavar="NAME_OR_FILE", help=text("cli.help.lecture"))
    for flag, options in OF_SLIDES.items():
        group.add_argument(flag, **options, help=text(f"cli.help.{name_of(flag)}"))


def used(args: argparse.Namespace, flags: Iterable[str]) -> list[str]:
    names = {"FILE": "file"}
    return [flag for flag in flags if getattr(args, names.get(flag, name_of(flag))) is not None]


def refuse(args: argparse.Namespace, flags: Iterable[str], reason: str) -> None:
    """An option that would make no difference, since ignoring it would mislead."""
    if found := used(args, flags):
        raise InputError(f"option.{reason}", option=found[0])
