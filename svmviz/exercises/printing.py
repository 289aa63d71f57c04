"""A set of homework as one zip file: its tables, the LMS's files, and each paper twice."""

import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from svmviz.errors import InputError
from svmviz.exercises.homework_file import PLACE, SavedSet, to_file
from svmviz.exercises.homework_set import HomeworkSet, responses_csv, sheets_of
from svmviz.exercises.lms.moodle import moodle_xml
from svmviz.exercises.lms.qti import qti_zip
from svmviz.exercises.paper_html import as_html
from svmviz.exercises.paper_latex import as_latex
from svmviz.exercises.paper_pdf import Pile, running_printer
from svmviz.exercises.sheets import question_paper, solution_paper

FOLDERS = ("sheets", "solutions")
WRITERS = {
    "key.csv": lambda saved: responses_csv(saved, is_key=True),
    "responses.csv": responses_csv,
    "moodle.xml": moodle_xml,
    "qti.zip": qti_zip,
}
NAMES = (*FOLDERS, *(f"all-{folder}.pdf" for folder in FOLDERS), *WRITERS)
PROBLEMS_AT_ONCE = 44  # each print has a fixed cost, but a long one shows no progress
WRITTEN, SAVED = 0.1, 0.2  # the shares of the time by which these are done


def write_zip(homework: HomeworkSet, path: Path) -> Iterator[float]:
    """Without a browser it has all but the PDFs, and its comment says why."""
    language, digits = homework.language, max(len(str(homework.count)), 2)
    sheets, pages = [], {folder: dict[str, str]() for folder in FOLDERS}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for sheet in sheets_of(homework):
            sheets.append(sheet)
            posed = question_paper(sheet, language, homework.practice)
            solved = solution_paper(sheet, language, homework.seed)
            for folder, paper in zip(FOLDERS, (posed, solved), strict=True):
                name = f"{folder}/{folder.removesuffix('s')}-{sheet.number:0{digits}}"
                archive.writestr(f"{name}.tex", as_latex(paper, language))
                pages[folder][f"{name}.pdf"] = as_html(paper, language)
            yield WRITTEN * sheet.number / homework.count
        saved = SavedSet(homework.seed, language, tuple(sheets))
        for name, write in {PLACE: to_file, **WRITERS}.items():
            archive.writestr(name, write(saved))
        yield SAVED
        try:
            for done, (name, pdf) in enumerate(_printed(pages, homework), 1):
                archive.writestr(name, pdf)
                yield SAVED + (1 - SAVED) * done / (2 * homework.count + 2)
        except InputError as refusal:
            archive.comment = refusal.told(language).encode()


def _printed(
    pages: dict[str, dict[str, str]], homework: HomeworkSet
) -> Iterator[tuple[str, bytes]]:
    at_once = PROBLEMS_AT_ONCE // len(homework.kinds)
    with running_printer(homework.language, "".join(homework.students)) as print_:
        for folder, papers in pages.items():
            names, pile = list(papers), Pile()
            for start in range(0, len(names), at_once):
                some = names[start : start + at_once]
                printed = print_([papers[name] for name in some])
                yield from zip(some, chain(*map(pile.add, printed)), strict=True)
            yield f"all-{folder}.pdf", pile.whole(is_two_sided=folder == "sheets")


def why_no_pdfs(archive: zipfile.ZipFile) -> str:
    return archive.comment.decode()
