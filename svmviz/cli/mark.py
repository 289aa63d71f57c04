"""`svmviz mark`"""

import argparse
import sys
import tempfile
from pathlib import Path

from svmviz.cli.tables import file_contents
from svmviz.cli.words import language, text, told
from svmviz.cli.writing import is_same_file
from svmviz.errors import InputError
from svmviz.exercises.grading import report
from svmviz.exercises.grading.results import Marks, mark_class
from svmviz.exercises.grading.set_source import NAME, set_in
from svmviz.exercises.homework_file import PLACE, SavedSet
from svmviz.export.job import saving_to

WORKBOOKS = (".xlsx", ".xls", ".ods")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", type=Path, metavar="DIR", help=text("cli.help.marks.set"))
    parser.add_argument(
        "responses", type=Path, metavar="RESPONSES", help=text("cli.help.marks.responses")
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="OUT",
        help=text("cli.help.marks.output"),
    )


def perform(args: argparse.Namespace) -> None:
    source, responses = _set_file(args.set.expanduser()), args.responses.expanduser()
    saved = _read(source)
    language.set(args.lang or saved.language)
    data = file_contents(responses)
    _check_output(args.output, source, responses)
    take = saving_to(args.output)
    marks = mark_class(saved, data)
    with tempfile.TemporaryDirectory() as folder:
        (made := Path(folder, "marks.csv")).write_bytes(report.marks_csv(marks, language.get()))
        take(made)
    _print_summary(marks)
    print(text("grading.wrote", path=args.output), flush=True)
    _print_problems(marks)  # last, so that they are what stays on the screen


def _set_file(given: Path) -> Path:
    if not given.is_dir():
        return given
    for path in (given / PLACE, given / NAME):
        if path.exists():
            return path
    raise InputError("grading.no_set_in", path=given, name=PLACE)


def _read(path: Path) -> SavedSet:
    try:
        with path.open("rb") as file:
            return set_in(file)
    except OSError as error:
        raise InputError("file.unreadable", path=path, reason=error.strerror) from None


def _check_output(output: Path, source: Path, responses: Path) -> None:
    if is_same_file(output, responses):
        raise InputError("grading.is_responses", path=output)
    target, source = output.expanduser().resolve(), source.resolve()
    is_in_set = source.match(PLACE) and target.is_relative_to(source.parents[1])
    if is_same_file(output, source) or (is_in_set and _is_other_than_marks(target)):
        raise InputError("grading.is_of_the_set", path=output)
    if output.suffix.lower() in WORKBOOKS:
        raise InputError("grading.not_csv", path=output)


def _is_other_than_marks(path: Path) -> bool:
    first_line = file_contents(path).partition(b"\n")[0] if path.is_file() else b""
    return bool(first_line) and b"first_slip" not in first_line


def _print_summary(marks: Marks) -> None:
    print(told(*report.overview(marks)))
    rankings = {"slips": report.commonest_slips, "values": report.most_often_wrong}
    for name, ranking in rankings.items():
        if ranked := ranking(marks, language.get()):
            print(f"\n{text(f'grading.ranking.{name}')}")
            for students, subject, words in ranked:
                print(f"{students:5}  {' · '.join(filter(None, (subject, words)))}")
    print()


def _print_problems(marks: Marks) -> None:
    lines = [told(note) for note in marks.notes]
    if unmarked := [result for result in marks.results if result.problems]:
        lines += ["", text("grading.to_look_at", count=len(unmarked))]
    for result in unmarked:
        parts = report.who(result, language.get()), report.problems_of(result, language.get())
        lines.append("  " + " · ".join(filter(None, parts)))
    for warning in report.warnings_of(marks):
        lines += ["", text("grading.warning", words=told(warning))]
    for line in lines:
        print(line, file=sys.stderr)
