"""A deck's words, equations, code and tables as DrawingML's paragraphs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Token

from svmviz.export.slides import office_math, style
from svmviz.export.slides.block_html import is_numeric
from svmviz.export.slides.deck import Code, Equation, Span, Table, Text
from svmviz.export.slides.inline_math import as_plain, is_simple, math_runs
from svmviz.export.slides.office_xml import SCHEME, Pen, centipoints, emu, fill
from svmviz.export.slides.pages import PlacedBlock
from svmviz.export.slides.words import text_of, words_of

# Fonts that come with Office on both Windows and macOS.
MATH_FONT, CODE_FONT = "Times New Roman", "Consolas"
CENTRED = '<a:pPr algn="ctr"/>'
_BASELINES = {"": 0, "_": -25, "^": 30}
_CODE_COLOURS = {
    Token.Comment: SCHEME.muted,
    Token.String.Doc: SCHEME.muted,
    Token.Keyword: SCHEME.blue,
    Token.Operator.Word: SCHEME.blue,
    Token.Name.Builtin: SCHEME.blue,
    Token.Number: SCHEME.orange,
}
_UNSTYLED_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # "No Style, No Grid"


def needs_office_math(text: Text) -> bool:
    return any(span.style == "math" and not is_simple(span.words) for span in text)


def _runs(text: Text, pen: Pen, has_office_math: bool) -> Iterator[str]:
    for words, kind in text:
        if kind == "math" and has_office_math:
            yield office_math.inline(words, pen)
        elif kind == "math":
            for run in math_runs(words):
                colour = getattr(SCHEME, run.point) if run.point and pen.colour else pen.colour
                set_so = replace(pen, colour=colour, font=MATH_FONT, is_italic=run.is_italic)
                yield replace(set_so, baseline=_BASELINES[run.level]).runs(run.words)
        elif kind == "code":
            yield replace(pen, font=CODE_FONT, size=pen.size and 0.9 * pen.size).runs(words)
        else:
            is_bold = pen.is_bold or kind == "bold"
            yield replace(pen, is_bold=is_bold, is_italic=kind == "italic").runs(words)


def _paragraph(content: str, pen: Pen, settings: str = "") -> str:
    return f"<a:p>{settings}{content}{pen.properties('endParaRPr')}</a:p>"


def paragraph(text: Text, pen: Pen, settings: str = "", has_office_math: bool = False) -> str:
    """With its white space run together, as it was when it was measured."""
    runs = _runs(text_of(words_of(text)), pen, has_office_math)
    return _paragraph("".join(runs), pen, settings)


def note(text: Text, pen: Pen) -> str:
    """Some programs show notes without their styles."""
    spans = tuple(Span(as_plain((span,))) if span.style == "math" else span for span in text)
    return _paragraph("".join(_runs(spans, pen, has_office_math=False)), pen)


def equation_rows(equation: Equation, placed: PlacedBlock, pen: Pen) -> str:
    """A paragraph for each. Office's lines of mathematics bring most of the gap with them."""
    rows, count = "", len(equation.pieces)
    for (start, end), left in zip(pairwise((0, *placed.breaks, count)), placed.lefts, strict=True):
        gap = centipoints(style.ROW_GAP / 2 * placed.size) if start else 0
        settings = f'<a:pPr marL="{emu(left)}"><a:spcBef><a:spcPts val="{gap}"/></a:spcBef></a:pPr>'
        verdict = equation.verdict if end == count else ""
        row = office_math.displayed(equation.pieces[start:end], verdict, pen)
        rows += _paragraph(row, pen, settings)
    return rows


def _code_colour(kind: Any) -> str:
    return next((colour for each, colour in _CODE_COLOURS.items() if kind in each), SCHEME.ink)


def code_lines(code: Code, pen: Pen) -> str:
    """One paragraph, with a break at the end of each line."""
    pen = replace(pen, font=CODE_FONT)
    tokens = PythonLexer(stripnl=False, ensurenl=False).get_tokens(code.source)
    runs = (
        replace(pen, colour=colour).runs("".join(word for _, word in words))
        for colour, words in groupby(tokens, lambda token: _code_colour(token[0]))
    )
    return _paragraph("".join(runs), pen)


def _cell(text: Text, pen: Pen, size: float, is_numeric: bool, is_heading: bool) -> str:
    """A row that grew would run into what is under the table.

    So its lines have a fixed height, and a wider font may use the margin that they run towards.
    """
    across, down = (emu(each * size) for each in style.CELL_PADDING)
    align, left, right = ("r", 0, across) if is_numeric else ("l", across, 0)
    anchor, rule = ("b", SCHEME.muted) if is_heading else ("t", SCHEME.grid)
    spacing = f'<a:lnSpc><a:spcPts val="{centipoints(style.LINE_HEIGHT * size)}"/></a:lnSpc>'
    settings = f'<a:pPr algn="{align}">{spacing}</a:pPr>'
    return (
        "<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>"
        f"{paragraph(text, replace(pen, is_bold=is_heading), settings)}</a:txBody>"
        f'<a:tcPr marL="{left}" marR="{right}" marT="{down}" marB="{down}" anchor="{anchor}">'
        f'<a:lnB w="{emu(1)}">{fill(rule)}</a:lnB></a:tcPr></a:tc>'
    )


def table_grid(table: Table, placed: PlacedBlock, pen: Pen) -> str:
    widths = [right - left for left, right in pairwise((*placed.lefts, placed.box.width))]
    numeric = [is_numeric(table, column) for column in range(len(widths))]
    height = emu((style.LINE_HEIGHT + 2 * style.CELL_PADDING[1]) * placed.size)  # at least

    def row(cells: tuple[Text, ...], is_heading: bool) -> str:
        written = "".join(
            _cell(cell, pen, placed.size, numeric[column], is_heading)
            for column, cell in enumerate(cells)
        )
        return f'<a:tr h="{height}">{written}</a:tr>'

    columns = "".join(f'<a:gridCol w="{emu(width)}"/>' for width in widths)
    rows = row(table.headings, is_heading=True) if table.headings else ""
    rows += "".join(row(cells, is_heading=False) for cells in table.rows)
    return (
        f'<a:tbl><a:tblPr firstRow="{bool(table.headings):d}">'
        f"<a:tableStyleId>{_UNSTYLED_TABLE}</a:tableStyleId></a:tblPr>"
        f"<a:tblGrid>{columns}</a:tblGrid>{rows}</a:tbl>"
    )
