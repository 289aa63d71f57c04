"""`svmviz homework`"""

import argparse
import shutil
import tempfile
import zipfile
from pathlib import Path

from svmviz.cli.words import language, text
from svmviz.cli.writing import with_progress
from svmviz.errors import InputError
from svmviz.exercises.homework import CASES, LABELS, MOST_STEPS, Assignment
from svmviz.export.job import Export

USUAL_COUNT = 30


def add_options(parser: argparse.ArgumentParser) -> None:
    def add(*flags: str, **options: object) -> None:
        help_ = text(f"cli.help.sheets.{flags[-1].lstrip('-')}", default=options.get("default"))
        parser.add_argument(*flags, **options, help=help_)  # type: ignore[arg-type]

    add("-o", "--output", required=True, type=Path, metavar="DIR")
    add("--count", type=int, default=USUAL_COUNT, metavar="N")
    add("--seed", type=int, default=Assignment.seed, metavar="N")
    add("--case", choices=CASES, default=Assignment.case)
    add("--labels", choices=LABELS, default=Assignment.labels)
    add("--steps", type=int, choices=range(1, MOST_STEPS + 1))


def perform(args: argparse.Namespace) -> None:
    # Imported here, so that the other commands start without Playwright.
    from svmviz.exercises.printing import FOLDERS, HomeworkSet, why_no_pdfs

    homework = HomeworkSet(
        Assignment(args.seed, args.case, args.labels, args.steps), args.count, language.get()
    )
    folder: Path = args.output.expanduser()
    for name in FOLDERS.values():
        for taken in (
            path for path in (folder / name, folder / f"all-{name}.pdf") if path.exists()
        ):
            raise InputError("homework.exists", path=taken)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".svmviz-", dir=folder) as draft:

            def unpack(made: Path) -> str:
                with zipfile.ZipFile(made) as archive:
                    archive.extractall(draft)
                    return why_no_pdfs(archive)

            refusal = with_progress(Export(homework, unpack))
            for path in Path(draft).iterdir():
                shutil.move(path, folder)
    except OSError as error:
        raise InputError("export.unwritable", path=folder, reason=error.strerror) from None
    if refusal:
        raise InputError("homework.no_pdfs", path=folder, reason=refusal)
    print(text("cli.wrote_homework", path=folder, count=homework.count))
