"""`svmviz homework`"""

import argparse
import shutil
import tempfile
import zipfile
from pathlib import Path

from svmviz.cli.tables import file_contents
from svmviz.cli.words import language, text, told
from svmviz.cli.writing import with_progress
from svmviz.errors import InputError
from svmviz.exercises import homework
from svmviz.exercises.homework import CASES, LABELS, MOST_STEPS, USUAL_COUNT, Assignment
from svmviz.exercises.homework_file import PLACE
from svmviz.exercises.homework_set import HomeworkSet, kinds_from
from svmviz.exercises.practice_links import checked_address, is_local
from svmviz.exercises.questions.bank import KINDS
from svmviz.exercises.roster import read_roster
from svmviz.export.job import Export

OWN_APP = "http://localhost:8501"


def add_options(parser: argparse.ArgumentParser) -> None:
    def add(*flags: str, **options: object) -> None:
        values = {
            "default": options.get("default"),
            "kinds": ", ".join(KINDS),
            "usual": USUAL_COUNT,
        }
        help_ = text(f"homework.help.{flags[-1].lstrip('-')}", **values)
        parser.add_argument(*flags, **options, help=help_)  # type: ignore[arg-type]

    add("-o", "--output", required=True, type=Path, metavar="DIR")
    add("--kind", action="append", metavar="KIND,…")
    add("--roster", type=Path, metavar="FILE")
    add("--count", type=int, metavar="N")
    add("--seed", type=int, metavar="N")
    add("--practice", nargs="?", const=OWN_APP, metavar="ADDRESS")
    add("--case", choices=CASES, default=Assignment.case)
    add("--labels", choices=LABELS, default=Assignment.labels)
    add("--steps", type=int, choices=range(1, MOST_STEPS + 1))


def perform(args: argparse.Namespace) -> None:
    order = _order(args)
    refusal = _write(order, args.output.expanduser())
    if not refusal:
        print(text("cli.wrote_homework", path=args.output, count=order.count))
    print(text("homework.keep_back"))
    if args.seed is None:
        print(text("homework.seed_kept", name=PLACE))
    elif args.seed < homework.GUESSABLE:
        print(text("homework.seed_guessable"))
    if order.practice:
        print(text("homework.links_to", address=order.practice))
        if is_local(order.practice):
            print(text("homework.is_local"))
    print(text("homework.lab_solves"))
    print(text("homework.how_to_mark", path=args.output))
    if refusal:
        raise InputError("homework.no_pdfs", path=args.output, reason=refusal)


def _order(args: argparse.Namespace) -> HomeworkSet:
    kinds = kinds_from(",".join(args.kind or ["step"]).replace("\uff0c", ",").split(","))
    seed = homework.secret_seed() if args.seed is None else args.seed
    assignment = Assignment(seed, args.case, args.labels, args.steps)
    if "step" not in kinds and assignment != Assignment(seed):
        raise InputError("homework.needs_step")
    practice = None if args.practice is None else checked_address(args.practice)
    students: tuple[str, ...] = ()
    if args.roster:
        students, notes = read_roster(file_contents(args.roster))
        print("\n".join(map(told, notes)))
    count = (len(students) or USUAL_COUNT) if args.count is None else args.count
    return HomeworkSet(assignment, count, language.get(), kinds, students, practice)


def _write(order: HomeworkSet, folder: Path) -> str:
    """Gives the reason, if there are no PDFs."""
    # Imported here, so that the other commands start without Playwright.
    from svmviz.exercises.printing import NAMES, why_no_pdfs

    def check_is_free() -> None:
        for taken in (folder / name for name in NAMES if (folder / name).exists()):
            raise InputError("homework.exists", path=taken)

    try:
        check_is_free()
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".svmviz-", dir=folder) as draft:

            def unpack(made: Path) -> str:
                with zipfile.ZipFile(made) as archive:
                    archive.extractall(draft)
                    return why_no_pdfs(archive)

            refusal = with_progress(Export(order, unpack))
            check_is_free()  # of a set that another command has written meanwhile
            for path in Path(draft).iterdir():
                shutil.move(path, folder)
    except OSError as error:
        raise InputError("export.unwritable", path=folder, reason=error.strerror) from None
    return refusal
