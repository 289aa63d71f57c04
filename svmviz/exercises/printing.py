"""A set of homework as one zip file: each paper in LaTeX, and as a PDF that the browser prints."""

import html
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template

from playwright.async_api import Page

from svmviz.content import DEFAULT_LANGUAGE, text
from svmviz.errors import InputError
from svmviz.exercises.homework import Assignment, check_count, exercises
from svmviz.exercises.sheets import Paper, question_paper, solution_paper
from svmviz.export.browser import check_fonts, open_page, running_browser
from svmviz.export.latex import Latex, preamble
from svmviz.export.page import embedded_fonts
from svmviz.figures.theme import THEMES
from svmviz.player.files import STATIC
from svmviz.player.markup import Markup

FOLDERS = {"sheet": "sheets", "solution": "solutions"}
_PAGE = Template(Path(__file__).with_name("paper.html").read_text(encoding="utf-8"))
# Cells that are tall and wide enough to write in.
_ROOM_TO_WRITE = r"\renewcommand{\arraystretch}{2.8}\setlength{\tabcolsep}{1.25em}"


@dataclass(frozen=True)
class HomeworkSet:
    """What `export.job.Export` is given to write."""

    assignment: Assignment
    count: int
    language: str = DEFAULT_LANGUAGE

    format = "zip"
    writer = "svmviz.exercises.printing:write_zip"

    def __post_init__(self) -> None:
        check_count(self.count)


def as_html(paper: Paper, language: str) -> str:
    markup = Markup(language)
    parts = [f"<h1>{markup.html(paper.title)}</h1>"]
    for heading, lines, is_blank in paper.sections:
        title = f"<h2>{markup.html(heading)}</h2>" if heading else ""
        kind = ' class="sv-blank"' * is_blank
        parts.append(f"<section{kind}>{title}{''.join(map(markup.html, lines))}</section>")
    return f'<article class="sv-paper">{"".join(parts)}</article>'


def as_latex(paper: Paper, language: str) -> str:
    latex = Latex(language)
    parts = [preamble(language), r"\begin{document}", rf"\section*{{{latex(paper.title)}}}"]
    for heading, lines, is_blank in paper.sections:
        parts += [rf"\subsection*{{{latex(heading)}}}"] if heading else []
        parts.append(f"{{{_ROOM_TO_WRITE * is_blank}\n{latex.passage(lines)}\n\\par}}")
    return "\n\n".join([*parts, "\\end{document}\n"])


def _papers(homework: HomeworkSet) -> dict[str, dict[str, Paper]]:
    """By folder and name."""
    papers: dict[str, dict[str, Paper]] = {folder: {} for folder in FOLDERS.values()}
    for number, each in enumerate(exercises(homework.assignment, homework.count), 1):
        both = question_paper(each, number), solution_paper(each, number, homework.assignment)
        for (kind, folder), paper in zip(FOLDERS.items(), both, strict=True):
            papers[folder][f"{kind}-{number:0{max(len(str(homework.count)), 2)}}"] = paper
    return papers


def write_zip(homework: HomeworkSet, path: Path) -> Iterator[float]:
    """Without a browser it has the LaTeX alone, and its comment says why."""
    papers, language = _papers(homework), homework.language
    pages: dict[str, str] = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, named in papers.items():
            for name, paper in named.items():
                archive.writestr(f"{folder}/{name}.tex", as_latex(paper, language))
            own = {
                f"{folder}/{name}.pdf": as_html(paper, language) for name, paper in named.items()
            }
            pages |= own | {f"all-{folder}.pdf": "".join(own.values())}
            yield 0.1
        try:
            for done, (name, pdf) in enumerate(_printed(pages, language), 1):
                archive.writestr(name, pdf)
                yield 0.1 + 0.9 * done / len(pages)
        except InputError as refusal:
            archive.comment = refusal.told(language).encode()


def _printed(pages: dict[str, str], language: str) -> Iterator[tuple[str, bytes]]:
    styles = [(STATIC / f"{name}.css").read_text(encoding="utf-8") for name in ("player", "paper")]
    empty = _PAGE.substitute(
        language=language,
        title=html.escape(text("page.homework", language)),
        styles=embedded_fonts() + "".join(styles),
        colours="".join(
            f"--sv-{role}: {colour};" for role, colour in vars(THEMES["light"]).items()
        ),
    )

    async def print_(page: Page, body: str) -> bytes:
        await page.evaluate("body => show(body)", body)
        return await page.pdf(prefer_css_page_size=True, print_background=True)

    with running_browser() as (runner, browser):
        page = runner.run(open_page(browser))
        runner.run(check_fonts(page, text("language.name", language)))
        runner.run(page.set_content(empty))
        for name, body in pages.items():
            yield name, runner.run(print_(page, body))


def why_no_pdfs(archive: zipfile.ZipFile) -> str:
    return archive.comment.decode()
