"""`svmviz export`"""

import argparse
import sys

from svmviz.cli import varying
from svmviz.cli.export_flags import OF_ANY, OF_SLIDES, OF_STEPS, add_options, refuse
from svmviz.cli.report import status_of, warn_of_a_poor_model
from svmviz.cli.scenes import given, scene_of
from svmviz.cli.words import language, text
from svmviz.cli.writing import check_points_survive, report_written, with_progress
from svmviz.errors import InputError
from svmviz.export.job import Export, saving_to
from svmviz.export.machines_plan import plan_of
from svmviz.export.options import FORMATS, Options, format_of
from svmviz.export.plan import Plan
from svmviz.export.summary import contents
from svmviz.model.batch import solved
from svmviz.model.display import Display
from svmviz.model.scene import Scene

__all__ = ["add_options", "perform"]


def perform(args: argparse.Namespace) -> None:
    if args.lesson is None and args.lecture is None:
        _export_run(args)
    else:
        from svmviz.cli import slides  # a run's export need not wait for the course to load

        slides.perform(args)


def _run_plan(kind: str, options: Options, scene: Scene, display: Display) -> Plan:
    plan = plan_of(result := solved(scene), kind, options, None, scene, display)
    if result.status != "optimal":
        print(f"{text('cli.row.status')}: {status_of(result)}", file=sys.stderr)
    warn_of_a_poor_model(result, scene)
    return plan


def _export_run(args: argparse.Namespace) -> None:
    if args.file is None and args.preset is None:
        raise InputError("export.nothing")
    refuse(args, OF_SLIDES, "not_for_a_run")
    kind = format_of(args.output)
    if kind == "pptx":  # a slide has one size, and waits for a click
        refuse(args, ["--resolution", "--speed"], "not_for_pptx")
    options = Options(**given(args, [*OF_STEPS, *OF_ANY]), language=language.get())
    take, varied = saving_to(args.output), varying.asked_for(args)
    scene, display = scene_of(args)
    check_points_survive(args)
    if varied is None and FORMATS[kind].is_drawn:
        varied = varying.saved_in(display, scene)
    plan = (
        varying.plan_of(varied, kind, options, scene, display)
        if varied
        else _run_plan(kind, options, scene, display)
    )
    with_progress(Export(plan, take))
    report_written(args.output, contents(plan))
    if plan.sampling:
        print(text("cli.sampled", sampling=plan.sampling, limit=plan.step_limit))
