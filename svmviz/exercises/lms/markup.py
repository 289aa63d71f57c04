"""A question as HTML with no style sheet, and with LaTeX that both LMSs give to MathJax."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from itertools import groupby

from svmviz.content import equations, text, worded
from svmviz.exercises.lms.diagram_png import diagram_png
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.diagram import Diagram, Place
from svmviz.exercises.questions.diagram_layout import laid_out
from svmviz.exercises.questions.question import Blank
from svmviz.explain.lines import Equation, Line, Sentence, Source, Table, Worked
from svmviz.export.latex import worked_sides

MOST_BOXES_ACROSS = 4  # a longer row is set downwards
TABLE = '<table border="1" cellpadding="5" style="border-collapse:collapse;text-align:center">'


def _maths(latex: str) -> str:
    return rf"\({escape(latex, quote=False)}\)"


@cache
def _template(source: str) -> list[str]:
    """HTML, with the name of a slot as every second piece."""
    parts = source.split("$")
    parts[1::2] = map(_maths, parts[1::2])
    parts[::2] = [re.sub(r"\{(\w+)\}", "\0\\1\0", escape(words, False)) for words in parts[::2]]
    marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", "".join(parts))
    return re.sub(r"`(.+?)`", r"<code>\1</code>", marked).split("\0")


def _table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f'<th scope="col">{each}</th>' if each else "<td></td>" for each in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"{TABLE}{f'<tr>{head}</tr>' if headings else ''}{body}</table><br>"


def _spoken(diagram: Diagram, language: str) -> str:
    """All that can be read off it."""

    def place(at: Place) -> str:
        return "({:g}, {:g})".format(*(round(each, 2) + 0 for each in at)).replace("-", "−")

    def phrase(key: str, **values: str) -> str:
        return " ".join(text(f"lms.diagram.{key}", language, **values).split())

    parts = [phrase("name", title=diagram.title) if diagram.title else phrase("unnamed")]
    if not diagram.has_grid:
        return " ".join([*parts, phrase("no_grid")])
    for dot in diagram.dots:
        parts.append(
            phrase("disc" if dot.sign > 0 else "triangle", name=dot.label, at=place(dot.at))
        )
        parts += [phrase("ringed")] * dot.is_ringed
    for places, style in diagram.curves:
        parts.append(phrase(style, start=place(places[0]), end=place(places[-1])))
    return " ".join(parts)


class Html:
    """Writes in one language, and keeps the pictures that it used, which belong in `folder`."""

    def __init__(self, language: str, folder: str) -> None:
        self._language, self._folder = language, folder
        self.pictures: dict[str, bytes] = {}

    def sentence(self, sentence: Sentence) -> str:
        parts = list(_template(sentence.source(self._language)))
        parts[1::2] = [escape(sentence.values[slot], False) for slot in parts[1::2]]
        return "".join(parts)

    def problem(
        self, question: AnyQuestion, field: Callable[[Blank], str], advice: Iterable[Sentence]
    ) -> str:
        """`field` gives what the LMS replaces with a blank's control."""
        parts = [*map(self._line, question.statement), self._diagrams(question.diagrams(False))]
        parts += [f"<p><small>{self.sentence(each)}</small></p>" for each in advice]
        rows = [[*row] for _, row in groupby(question.blanks, lambda blank: blank.row)]
        for headings, alike in groupby(rows, self._headings):
            if 0 < len(headings) <= MOST_BOXES_ACROSS:
                cells = [[self._row_name(row), *map(field, row)] for row in alike]
                parts.append(_table(["", *headings], cells))
                continue
            for row in alike:
                cells = [[self.sentence(each.label), field(each)] for each in row]
                parts.append(_table(["", self._row_name(row)] if headings else [], cells))
        return "".join(parts)

    def solution(self, question: AnyQuestion) -> str:
        parts = []
        for heading, lines in question.solution:
            parts += [f"<p><b>{self.sentence(heading)}</b></p>"] if heading else []
            parts += map(self._line, lines)
        if (diagrams := question.diagrams(True)) != question.diagrams(False):
            parts.append(self._diagrams(diagrams))
        return "".join(parts)

    def _headings(self, row: list[Blank]) -> list[str]:
        return [self.sentence(blank.label) for blank in row] if row[0].row else []

    def _row_name(self, row: list[Blank]) -> str:
        return self.sentence(row[0].row) if row[0].row else ""

    def _line(self, line: Line) -> str:
        match line:
            case Sentence():
                return f"<p>{self.sentence(line)}</p>"
            case Equation(key):
                return self._formula(equations()[f"equation.{key}"].split(" & "))
            case Worked():
                name, symbols, numbers, sign, result = worked_sides(line)
                last = f"{sign} {'?' if line.is_question else result}"
                return self._formula([f"{name} = {symbols}", numbers and f"= {numbers}", last])
            case Table(headings, rows):
                cells = [[escape(cell, False) for cell in row] for row in rows]
                return _table([*map(self.sentence, headings)], cells)
            case Source(code):
                return f"<pre>{escape(code, False)}</pre>"

    def _formula(self, pieces: list[str]) -> str:
        """In pieces, between which a line may break."""
        return f"<p>{' '.join(_maths(worded(each, self._language)) for each in pieces if each)}</p>"

    def _diagrams(self, diagrams: Sequence[Diagram]) -> str:
        return f"<p>{' '.join(map(self._picture, diagrams))}</p>" if diagrams else ""

    def _picture(self, diagram: Diagram) -> str:
        picture, (width, height) = diagram_png(diagram), laid_out(diagram).size
        # From one name, a student cannot guess that of the picture with the answer.
        name = f"{sha256(picture).hexdigest()[:16]}.png"
        self.pictures[name] = picture
        return (
            f'<img src="{self._folder}/{name}" width="{width}" height="{height}" '
            f'alt="{escape(_spoken(diagram, self._language))}">'
        )
