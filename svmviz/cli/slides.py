"""`svmviz export --lesson` and `--lecture`"""

import argparse
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from svmviz.cli import lessons
from svmviz.cli.export_flags import OF_A_RUN, OF_POINTS, refuse, used
from svmviz.cli.words import language, text
from svmviz.cli.writing import check_points_survive, is_same_file, report_written, with_progress
from svmviz.content import counted
from svmviz.course.lectures import SHIPPED, shipped
from svmviz.decks.formats import LECTURE_FORMATS
from svmviz.decks.plan import LecturePlan
from svmviz.decks.subjects import Wish
from svmviz.errors import InputError, Listed
from svmviz.export.job import Export, saving_to
from svmviz.export.slides.beamer import figures_name, unpack
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import Lecture
from svmviz.session.lectures import lecture_in

CHOICES = {  # that a format may have, by the option that makes each
    "--title": "title",
    "--theme": "theme",
    "--greyscale": "is_grey",
    "--no-numbers": "has_numbers",
    "--no-video": "has_video",
    "--pages": "pages",
    "--resolution": "resolution",
    "--stop": "stop",
    "--figure": "figure",
    "--slider": "slider",
}


def perform(args: argparse.Namespace) -> None:
    kind = _format_of(args.output)
    _check_options(args, kind)
    save = saving_to(args.output)
    is_deck = LECTURE_FORMATS[kind].holds == "deck"
    lecture = lessons.lecture_of(args, is_deck) if args.lecture is None else _opened(args)
    check_points_survive(args)
    if args.title is not None:
        lecture = replace(lecture, title=args.title)
    options = DeckOptions(
        language=language.get(),
        theme=args.theme or DeckOptions.theme,
        has_numbers=not args.no_numbers,
        has_video=not args.no_video,
        is_grey=bool(args.greyscale),
        pages=args.pages or DeckOptions.pages,
    )
    wish = Wish(args.stop, args.figure, args.slider)
    plan = LecturePlan(lecture, kind, options, wish, args.resolution)
    with_progress(Export(plan, partial(unpack, target_tex=args.output) if kind == "tex" else save))
    unit = "parts" if args.lecture is None else "stops"
    report_written(args.output, plan.contents or counted(unit, len(lecture.stops), language.get()))
    figures = args.output.expanduser().with_name(figures_name(args.output))
    if kind == "tex" and figures.exists():
        print(text("cli.figures_beside", name=figures.name))


def _format_of(path: Path) -> str:
    if (name := path.suffix.lower().removeprefix(".")) not in LECTURE_FORMATS:
        raise InputError("export.format", name=path.name, choices=", .".join(LECTURE_FORMATS))
    return name


def _check_options(args: argparse.Namespace, kind: str) -> None:
    if args.lecture is not None:
        refuse(args, [*OF_POINTS, *OF_A_RUN, "--set"], "not_for_a_lecture")
    else:
        refuse(args, OF_A_RUN, "not_for_a_lesson")
        refuse(args, ["--stop"], "stop_of_a_lesson")
    for flag in used(args, list(CHOICES)):
        formats = [name for name, each in LECTURE_FORMATS.items() if CHOICES[flag] in each.choices]
        if kind not in formats:
            endings = Listed(f".{name}" for name in formats)
            raise InputError("option.other_formats", option=flag, format=kind, formats=endings)


def _opened(args: argparse.Namespace) -> Lecture:
    """A shipped name comes first, so ./smo is the way to a file of that name."""
    if args.lecture in SHIPPED:
        return shipped(args.lecture, language.get())
    path = Path(args.lecture).expanduser()
    if path.name == args.lecture and not path.suffix and not os.path.lexists(path):
        raise InputError("slides.no_lecture", name=args.lecture, choices=Listed(SHIPPED))
    lecture = lecture_in(path)
    if is_same_file(args.output, path):
        raise InputError("slides.same_file", path=args.output)
    return lecture
