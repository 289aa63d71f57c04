"""FILE, and the options that choose among its columns."""

import argparse
import csv
import sys
from dataclasses import replace
from pathlib import Path

from svmviz.cli.words import text, told
from svmviz.errors import InputError, Message
from svmviz.io.cells import cleaned, identity
from svmviz.io.choosing import Choice, Reading, Table
from svmviz.io.files import labelled, open_file
from svmviz.io.labelling import MOST_VALUES
from svmviz.io.raw_table import MOST_BYTES
from svmviz.io.scene_file import SavedScene
from svmviz.io.tasks import doubt_about_classes
from svmviz.io.undecided import Undecided
from svmviz.model.settings import CLASSIFICATION
from svmviz.model.tasks import task_named

OPTIONS = {
    "features": "A,B",
    "label": "COLUMN",
    "labels_from": "FILE",
    "classes": "A,B,...",
    "sheet": "NAME",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(text("cli.table_options"))
    for name, shape in OPTIONS.items():
        group.add_argument(flag_of(name), metavar=shape, help=text(f"cli.help.{name}"))
    group.add_argument(
        "--standardise", action=argparse.BooleanOptionalAction, help=text("cli.help.standardise")
    )


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def refuse_options(args: argparse.Namespace) -> None:
    for name in OPTIONS:
        if getattr(args, name) is not None:
            raise InputError("not_a_table", option=flag_of(name))


def opened(args: argparse.Namespace) -> SavedScene | Table:
    found = open_file(file_contents(args.file), args.file.name, args.sheet)
    if isinstance(found, Table) and args.labels_from is not None:
        path = Path(args.labels_from)
        return labelled(found, file_contents(path), path.name)
    return found


def file_contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise InputError("file.unreadable", path=path, reason=error.strerror) from None


def reading_of(table: Table, task: str | None, args: argparse.Namespace) -> Reading:
    """What was decided goes to the standard error, which leaves the output to the result."""
    choice = Choice(CLASSIFICATION)
    if args.label is not None:
        choice = replace(choice, label=table.column(cleaned(args.label)))
    if args.features is not None:
        choice = replace(choice, features=tuple(map(table.column, listed(args.features))))
    if args.classes is not None:
        choice = replace(choice, classes=tuple(map(identity, listed(args.classes))))
    choice = replace(choice, task=task or table.likely_task(CLASSIFICATION, choice))
    try:
        reading = table.read(choice)
    except Undecided as doubt:
        raise InputError("undecided", doubt=told(*_advice(doubt, table, choice))) from None
    notes = [*reading.summary, *reading.notes]
    print(told(*notes), file=sys.stderr)
    return reading


def listed(words: str) -> list[str]:
    return [cleaned(word) for word in next(csv.reader([" ".join(words.splitlines())]))]


def _advice(doubt: Undecided, table: Table, choice: Choice) -> list[Message | str]:
    """With the next question too, so that one more try is enough."""
    advice: list[Message | str] = [doubt, text(f"cli.advice.{doubt.choice}")]
    label = table.label_of(choice)
    asks_classes = task_named(choice.task).classes and choice.classes is None
    is_label = asks_classes and label and len(label.classes) <= MOST_VALUES
    if doubt.choice == "features" and label and is_label and (more := doubt_about_classes(label)):
        advice += [more, text("cli.advice.classes")]
    return advice
