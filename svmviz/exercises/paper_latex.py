"""A paper as one LaTeX file that needs no other."""

import re

from svmviz.content import LANGUAGES, text
from svmviz.exercises.diagram_tikz import diagram_tikz
from svmviz.exercises.practice_links import qr_code
from svmviz.exercises.sheets import Box, Grid, Paper, Problem
from svmviz.explain.lines import say
from svmviz.export.latex import Latex, escaped, preamble

TEXT_WIDTH, ROW_LABEL, WIDEST_BOX, QR_WIDTH = 16.4, 2.5, 3.2, 2.8  # cm
_COMMANDS = r"""
\usepackage{tikz}
\colorlet{pointi}{black}
\colorlet{pointj}{black}

% \answer{height}{value}{its column in responses.csv}
\newcommand{\answer}[3]{\parbox[c][#1][s]{\linewidth}{%
  \centering\vss#2\par\vss{\fontsize{5}{6}\selectfont\sffamily\color{black!65}#3\par}\vskip1pt}}
\newcolumntype{B}[1]{>{\centering\arraybackslash}m{\dimexpr#1-2\tabcolsep\relax}}

% What is in it stays on one page.
\newenvironment{problem}
  {\par\bigskip\begin{minipage}{\linewidth}\raggedright\setlength{\parskip}{4pt}}
  {\end{minipage}\par}
"""


def _language_of(name: str, language: str) -> str:
    """A Chinese name needs that language's packages, even on an English sheet."""
    scripts = ((each, text("language.script", each)) for each in LANGUAGES)
    return next((each for each, script in scripts if script and re.search(script, name)), language)


def as_latex(paper: Paper, language: str) -> str:
    latex, of_name = Latex(language), _language_of(paper.student, language)
    name = escaped(paper.student, of_name)
    heading = rf"{{\Large\bfseries {latex(paper.title)}}}"
    if name or not paper.is_solution:
        line = r"\rule[-2pt]{5cm}{0.4pt}"
        heading += rf"\hfill {latex(say('homework.name'))} {name or line}"
    parts = [preamble(of_name) + _COMMANDS, r"\begin{document}", heading]
    parts.append(rf"{{\small {latex(paper.note)}\par}}" + r"\small" * paper.is_solution)
    owner = rf"\hfill{{\footnotesize {latex(paper.owner)}\quad {name}}}"
    for number, problem in enumerate(paper.problems, 1):
        parts += [
            r"\begin{problem}",
            rf"{{\large\bfseries {number}. {latex(problem.title)}}}{owner * (number > 1)}",
            _statement(problem, latex, language),
            "\\hspace{1em}\n".join(_grid(grid, latex, paper.is_solution) for grid in problem.grids),
        ]
        parts += [_link(problem.link, latex)] if problem.link else []
        room = rf"{{\footnotesize {latex(say('homework.working'))}}}\end{{problem}}\vspace{{3cm}}"
        parts.append(r"\end{problem}" if paper.is_solution else room)
        for title, lines in problem.working:
            parts += [rf"\subsubsection*{{{latex(title)}}}"] if title else []
            parts.append(latex.passage(lines))
    return "\n\n".join([*parts, "\\end{document}\n"])


def _statement(problem: Problem, latex: Latex, language: str) -> str:
    count = len(problem.diagrams)
    side = 5.0 if count < 3 else 4.0 if count == 3 else 3.4
    drawn = "\\hspace{0.5em}\n".join(diagram_tikz(d, side, language) for d in problem.diagrams)
    if count == 1:
        beside = rf"\begin{{minipage}}{{9.6cm}}\raggedright {latex.passage(problem.statement)}"
        return f"{beside}\n\\end{{minipage}}\\hfill\n\\parbox{{6.6cm}}{{\\centering {drawn}}}"
    figure = f"\n\n\\begin{{center}}\n{drawn}\n\\end{{center}}" if drawn else ""
    return latex.passage(problem.statement) + figure


def _grid(grid: Grid, latex: Latex, is_filled: bool) -> str:
    def cell(box: Box) -> str:
        value = latex(say("homework.value", value=box.answer))
        column = box.column.replace("_", r"\textunderscore\allowbreak{}")
        return rf"\answer{{{'0.8cm' if is_filled else '1.2cm'}}}{{{value}}}{{{column}}}"

    width = min(WIDEST_BOX, (TEXT_WIDTH - ROW_LABEL * grid.has_row_labels) / len(grid.labels))
    widths = [ROW_LABEL] * grid.has_row_labels + [width] * len(grid.labels)
    rows = [[""] * grid.has_row_labels + [*map(latex, grid.labels)]]
    rows += [([latex(label)] if label else []) + [*map(cell, boxes)] for label, boxes in grid.rows]
    columns = "".join(f"B{{{each:.2f}cm}}|" for each in widths)
    return "\n".join(
        [
            r"{\small\setlength{\tabcolsep}{1pt}\renewcommand{\arraystretch}{1.4}%",
            rf"\begin{{tabular}}[t]{{|{columns}}} \hline",
            *(" & ".join(row) + r" \\ \hline" for row in rows),
            r"\end{tabular}}",
        ]
    )


def _link(link: str, latex: Latex) -> str:
    size, runs = qr_code(link)
    unit = f"{QR_WIDTH / size:.4f}cm"
    dark = "\n".join(f"({left},{top}) rectangle +({length},1)" for left, top, length in runs)
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={unit}, y=-{unit}, baseline=(current bounding box.center)]",
            rf"\path (0,0) rectangle ({size},{size}); \fill {dark};",
            r"\end{tikzpicture}",
            rf"\parbox{{13cm}}{{\raggedright\footnotesize {latex(say('homework.link'))}\par",
            rf"\ttfamily {escaped(link)}}}",
        ]
    )
