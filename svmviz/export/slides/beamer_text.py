"""A deck's words, equations, tables and code as LaTeX, for the preamble in beamer.tex."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from math import isclose

from svmviz.export.latex import escaped, maths, number
from svmviz.export.slides import style
from svmviz.export.slides.block_html import is_numeric
from svmviz.export.slides.deck import Code, Equation, Paragraph, Piece, Span, Table, Text
from svmviz.export.slides.equation_rows import INDENT
from svmviz.export.slides.pages import PlacedBlock

MM = 0.15  # to a px, on the paper of beamer.tex. It is chosen so that 24 px is LaTeX's 10 pt
LINE_LENGTH = 96  # of the source

# With the least px that each stands for.
_SIZES = {"Large": 33, "large": 27.5, "normalsize": 23, "small": 20.5, "footnotesize": 18}
_COMMANDS = {"bold": "textbf", "italic": "emph", "code": "texttt"}
_COLOURS = {"detail": "muted", "answer": "right"}
_VERDICTS = {"✓": "right", "✗": "wrong"}
_TERMS = ("+", "-", r"\cdot")
# What only slides say. `escaped` would print these by their Unicode numbers.
_SIGNS = {
    "✓": r"\checkmark", "✗": r"\times", "⋮": r"\vdots", "−": "-", "√": r"\surd", "○": r"\circ",
    "●": r"\bullet", "✖": r"\times", "▶": r"\blacktriangleright",
}  # fmt: skip
_SIGN = re.compile(f"([{''.join(_SIGNS)}]|[₀-₉]+)")
_NUMBERS = re.compile(r"[-−+0-9.∞×⁻⁰¹²³⁴-⁹()]+(, [-−+0-9.∞×⁻⁰¹²³⁴-⁹()]+)*")
# Prose is full of these, and is easier to edit without their commands.
_QUOTES = {r"{\textquoteright}": "'", r"{\textquotedblleft}": "“", r"{\textquotedblright}": "”"}


def size_command(size: float) -> str:
    return "\\" + next((name for name, least in _SIZES.items() if size >= least), "scriptsize")


def wrapped(latex: str) -> list[str]:
    return textwrap.wrap(latex, LINE_LENGTH, break_long_words=False, break_on_hyphens=False)


def indented(lines: list[str]) -> list[str]:
    return [line and f"  {line}" for line in lines]


def environment(name: str, lines: list[str], arguments: str = "") -> list[str]:
    return [rf"\begin{{{name}}}{arguments}", *indented(lines), rf"\end{{{name}}}"]


def _maths(latex: str) -> str:
    """A prime or a power joins its coloured symbol, or it would stand after the subscript."""
    return re.sub(r"(\\point[ij]\{[^{}]*)\}('|\^[*\w])", r"\1\2}", maths(latex))


def _sign(found: str) -> str:
    return _SIGNS.get(found) or f"_{{{unicodedata.normalize('NFKC', found)}}}"


class BeamerText:
    """`language` is the one whose script the preamble sets up."""

    def __init__(self, language: str) -> None:
        self._language = language

    def words(self, words: str) -> str:
        parts = _SIGN.split(words)
        parts[1::2] = [rf"\({_sign(part)}\)" for part in parts[1::2]]
        parts[::2] = [escaped(part, self._language) for part in parts[::2]]
        latex = "".join(parts)
        for command, mark in _QUOTES.items():
            latex = latex.replace(command, mark)
        return latex

    def text(self, text: Text) -> str:
        return "".join(map(self._span, text))

    def paragraph(self, placed: PlacedBlock) -> str:
        """The words alone of a title or a caption."""
        assert isinstance(placed.block, Paragraph)
        return self.text(placed.block.text)

    def _span(self, span: Span) -> str:
        if span.style == "math":
            return f"${_maths(span.words)}$"
        command, words = _COMMANDS.get(span.style), self.words(span.words)
        return rf"\{command}{{{words}}}" if command else words

    def block(self, placed: PlacedBlock, usual_size: str) -> list[str]:
        """Its lines of source. `usual_size` is the command that is in force around it."""
        size = size_command(placed.size)
        switches = "" if size == usual_size else size
        match block := placed.block:
            case Paragraph(text, role):
                switches += rf"\color{{{_COLOURS[role]}}}" if role in _COLOURS else ""
                switches += r"\leftskip=1em" * (role == "option")
                words = self.text(text)
                return wrapped(rf"{{{switches} {words}\par}}" if switches else words)
            case Equation():
                lines = environment("working", list(self._rows(block, placed)))
            case Table():
                lines = environment("wide", self._table(block, placed))
            case Code(source):
                lines = environment("wide", self._code(source), r"\ttfamily")
        return [f"{{{switches}", *lines[:-1], lines[-1] + "}"] if switches else lines

    def _value(self, shown: str) -> str:
        return number(shown) if _NUMBERS.fullmatch(shown) else rf"\text{{{self.words(shown)}}}"

    def _piece(self, piece: Piece, before: Piece | None) -> str:
        latex = _maths(piece.latex)
        body = rf"\val{{{latex}}}{{{self._value(piece.value)}}}" if piece.value else latex
        needs_gap = before and not before.latex.endswith(r"\quad")
        return " ".join(filter(None, [piece.operator or (r"\quad" if needs_gap else ""), body]))

    def _rows(self, equation: Equation, placed: PlacedBlock) -> Iterator[str]:
        pieces, anchor = equation.pieces, _aligned_piece(equation, placed)
        for start, end in pairwise((0, *placed.breaks, len(pieces))):
            cells = [
                self._piece(pieces[k], pieces[k - 1] if k > start else None)
                for k in range(start, end)
            ]
            operator = pieces[start].operator
            if start and operator and (not anchor or operator in _TERMS):
                cells[0] = rf"\quad {cells[0]}"
            if placed.breaks:
                cells.insert(0 if start else anchor, "&")
            if end < len(pieces):
                cells.append(r"\\")
            elif verdict := equation.verdict:
                colour = _VERDICTS.get(verdict, "muted")
                cells.append(rf"\verdict{{{colour}}}{{{self.words(verdict)}}}")
            first, *rest = wrapped(" ".join(cells))
            yield from (first, *indented(rest))

    def _table(self, table: Table, placed: PlacedBlock) -> list[str]:
        count = len(table.rows) + bool(table.headings)
        one_row = (style.LINE_HEIGHT + 2 * style.CELL_PADDING[1]) * placed.size
        wraps = placed.box.height > (count + 0.5) * one_row
        columns = []
        for k, (left, right) in enumerate(pairwise((*placed.lefts, placed.box.width))):
            if is_numeric(table, k):
                columns.append("r")
            elif wraps:
                width = MM * (right - left - 2 * style.CELL_PADDING[0] * placed.size) + 1
                columns.append(rf">{{\raggedright\arraybackslash}}p{{{width:.0f}mm}}")
            else:
                columns.append("l")
        # The braces keep a row that starts with [ or * from being read as an option.
        rows = [
            re.sub(r"^(?=\s*[\[*(<])", "{}", " & ".join(cells)) + r" \\"
            for cells in (map(self.text, row) for row in (table.headings, *table.rows))
        ]
        head = [rows[0], r"\midrule"] if table.headings else []
        lines = [r"\toprule", *head, *rows[1:], r"\bottomrule"]
        return environment("tabular", lines, f"{{{''.join(columns)}}}")

    def _code(self, source: str) -> list[str]:
        lines = ["~".join(map(self.words, line.split(" "))) for line in source.splitlines()]
        return environment("tabular", [rf"{{}}{line} \\" for line in lines], "{l}")


def _aligned_piece(equation: Equation, placed: PlacedBlock) -> int:
    """The relation that the later rows stand under, or 0 if the layout only indents them."""
    pieces, breaks = equation.pieces, placed.breaks
    if not breaks or not all(piece.operator for piece in pieces[1:]):
        return 0
    if any(isclose(placed.lefts[1], n * INDENT * placed.size, abs_tol=0.5) for n in (1, 2)):
        return 0
    return next((k for k in range(1, breaks[0]) if pieces[k].operator not in _TERMS), 0)
