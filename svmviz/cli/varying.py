"""`--compare` and `--sweep`"""

import argparse
import sys

import msgspec
from tqdm import tqdm

from svmviz.cli.words import language, text
from svmviz.errors import InputError
from svmviz.explain.summary import setting_phrase, shortcoming
from svmviz.export.options import Options
from svmviz.export.variants_plan import ComparisonPlan, SweepPlan, VariantsPlan, check_is_picture
from svmviz.model.batch import finished
from svmviz.model.display import Display
from svmviz.model.scene import Scene
from svmviz.model.settings import check_choice
from svmviz.model.variants import (
    COMPARABLE,
    SWEEPABLE,
    Comparison,
    Sweep,
    Variant,
    as_setting,
    held_out_of,
    variants,
)

SHAPES = {"compare": "NAME=A,B,...", "sweep": "NAME=LOW:HIGH"}


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    for name, shape in SHAPES.items():
        group.add_argument(f"--{name}", metavar=shape, help=text(f"cli.help.{name}"))


def _parts(flag: str, given: str, names: tuple[str, ...], between: str) -> tuple[str, list[str]]:
    name, _, values = (part.strip() for part in given.partition("="))
    parts = [part.strip() for part in values.split(between)]
    if not all(parts) or (flag == "sweep" and len(parts) != 2):
        raise InputError("shape", flag=flag, shape=SHAPES[flag], value=given)
    check_choice("NAME", name, names)
    return name, parts


def asked_for(args: argparse.Namespace) -> Comparison | Sweep | None:
    if args.compare is not None:
        name, values = _parts("compare", args.compare, COMPARABLE, ",")
        return Comparison(name, tuple(values))
    if args.sweep is not None:
        name, ends = _parts("sweep", args.sweep, SWEEPABLE, ":")
        return Sweep(name, *(float(as_setting(name, end)) for end in ends))
    return None


def saved_in(display: Display, scene: Scene) -> Comparison | Sweep | None:
    """What a scene file was showing when it was saved."""
    if display.mode == "compare":
        return display.comparison_of(scene)
    return display.sweep_of(scene) if display.mode == "sweep" else None


def plan_of(
    varied: Comparison | Sweep, kind: str, options: Options, scene: Scene, display: Display
) -> VariantsPlan:
    check_is_picture(kind)
    work = (each for each in variants(scene, varied) if isinstance(each, Variant))
    solved = tuple(tqdm(work, total=len(varied.values), leave=False, disable=None, delay=1))
    for variant in solved:
        for sentence in shortcoming(variant):
            told = setting_phrase(varied.setting, variant), sentence
            print(": ".join(each.plain(language.get()) for each in told), file=sys.stderr)
    if isinstance(varied, Sweep):
        display = msgspec.structs.replace(display, mode="sweep", sweep=varied)
        return SweepPlan(solved, kind, options, None, scene, display)
    display = msgspec.structs.replace(display, mode="compare", compare=varied)
    held_out = tuple(finished(held_out_of(solved, display.validation)))
    return ComparisonPlan(solved, kind, options, None, scene, display, held_out)
