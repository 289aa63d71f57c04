"""A deck's blocks as HTML, for blocks.css. Only mathematics ever becomes markup."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape, unescape
from itertools import pairwise
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from svmviz.export.page import embedded_fonts
from svmviz.export.slides import style
from svmviz.export.slides.blocks import DOTS
from svmviz.export.slides.deck import Block, Code, Equation, Paragraph, Piece, Span, Table, Text
from svmviz.export.slides.equation_rows import VALUE_GAP, VALUE_PADDING, operator_text, piece_text
from svmviz.export.slides.pages import Box, PlacedBlock
from svmviz.export.slides.words import text_of, words_of
from svmviz.figures.theme import FONT, THEMES
from svmviz.player.markup import mathml

_TAGS = {"bold": "b", "italic": "i", "code": "code"}
_VERDICTS = {"✓": " holds", "✗": " fails"}
_NUMBER = re.compile(r"[-−+]?[\d∞][\d.,/]*(?:\s*(?:%|×\s*10\S*|e[-−+]?\d+))?|[-–—]?")
_mathml = cache(mathml)


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def block_styles(theme: str) -> str:
    """With the fonts."""
    colours = "".join(f"--{name}:{colour};" for name, colour in vars(THEMES[theme]).items())
    lengths = {
        "line-height": style.LINE_HEIGHT,
        "row-gap": f"{style.ROW_GAP}em",
        "statement-gap": f"{style.STATEMENT_GAP}em",
        "verdict-gap": f"{style.VERDICT_GAP}em",
        "cell-across": f"{style.CELL_PADDING[0]}em",
        "cell-down": f"{style.CELL_PADDING[1]}em",
        "code-padding": f"{style.CODE_PADDING}em",
        "value-gap": f"{VALUE_GAP}em",
        "value-padding": f"{VALUE_PADDING}em",
        "font": FONT,
    }
    shared = "".join(f"--{name}:{value};" for name, value in lengths.items())
    return f"{embedded_fonts()}:root{{{colours}{shared}}}\n{source('blocks.css')}"


def _span_html(span: Span) -> str:
    if span.style == "math":
        return _mathml(span.words)
    tag = _TAGS.get(span.style)
    return f"<{tag}>{escape(span.words)}</{tag}>" if tag else escape(span.words)


def unbroken_html(text: Text) -> str:
    return "".join(map(_span_html, text))


def spoken(text: Text) -> str:
    """Its characters alone, for where there can be no markup."""
    return unescape(re.sub("<[^>]*>", "", unbroken_html(text)))


def _lines_html(text: Text, breaks: Sequence[int]) -> str:
    """Its lines end where the layout ended them, whichever browser and fonts show it."""
    words, lines = words_of(text), []
    for start, end in pairwise((0, *breaks, len(words))):
        # Text that is copied, and a bookmark, would otherwise run two words together.
        space = " " * (end < len(words) and words[end].is_spaced)
        lines.append(unbroken_html(text_of(words[start:end])) + space)
    return "<br>".join(lines)


def _cell_html(text: Text) -> str:
    words = (
        f'{" " if word.is_spaced else "<wbr>"}<span class="word">{unbroken_html(word.text)}</span>'
        for word in words_of(text)
    )
    return "".join(words).removeprefix("<wbr>")


def _piece_html(piece: Piece, is_first: bool) -> str:
    joint = unbroken_html(operator_text(piece))
    gap = "" if piece.operator or is_first else " statement"
    value = f'<span class="value">{escape(piece.value)}</span>' if piece.value else ""
    body = unbroken_html(piece_text(piece))
    return f'<span class="display{gap}">{joint}</span><span class="display">{body}</span>{value}'


def _equation_html(equation: Equation, breaks: Sequence[int], lefts: Sequence[float]) -> str:
    rows = []
    ranges = pairwise((0, *breaks, len(equation.pieces)))
    for (start, end), left in zip(ranges, lefts, strict=True):
        pieces = equation.pieces[start:end]
        cells = "".join(
            f'<span class="piece">{_piece_html(piece, k == 0)}</span>'
            for k, piece in enumerate(pieces)
        )
        if equation.verdict and end == len(equation.pieces):
            kind = _VERDICTS.get(equation.verdict, "")
            cells += f'<span class="verdict{kind}"><b>{escape(equation.verdict)}</b></span>'
        rows.append(f'<div class="row" style="margin-left:{left:.1f}px">{cells}</div>')
    return "".join(rows)


def is_numeric(table: Table, column: int) -> bool:
    """Such a column is set flush right."""
    cells = ("".join(span.words for span in row[column]) for row in table.rows)
    return all(cell == DOTS or _NUMBER.fullmatch(cell) for cell in cells)


def _table_html(table: Table, widths: Sequence[float]) -> str:
    kinds = [' class="number"' * is_numeric(table, k) for k in range(len(widths))]

    def row(tag: str, cells: Sequence[Text]) -> str:
        inner = (f"<{tag}{kinds[k]}>{_cell_html(c)}</{tag}>" for k, c in enumerate(cells))
        return f"<tr>{''.join(inner)}</tr>"

    columns = "".join(f'<col style="width:{width:.2f}px">' for width in widths)
    head = f"<thead>{row('th', table.headings)}</thead>" if table.headings else ""
    body = "".join(row("td", cells) for cells in table.rows)
    return f"<table>{columns}{head}<tbody>{body}</tbody></table>"


def _content(placed: PlacedBlock) -> str:
    match block := placed.block:
        case Paragraph():
            return _lines_html(block.text, placed.breaks)
        case Equation():
            return _equation_html(block, placed.breaks, placed.lefts)
        case Table():
            edges = pairwise((*placed.lefts, placed.box.width))
            return _table_html(block, [right - left for left, right in edges])
        case Code():
            return highlight(block.source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))


def _kind(block: Block) -> str:
    return f"text {block.role}" if isinstance(block, Paragraph) else type(block).__name__.lower()


def position(box: Box) -> str:
    return ";".join(f"{name}:{length:.1f}px" for name, length in box._asdict().items())


def block_html(placed: PlacedBlock, tag: str = "div", is_heading: bool = False) -> str:
    """Its box counts only where a style sheet positions it."""
    sizes = f"font-size:{placed.size}px"
    if isinstance(placed.block, Equation):
        sizes += f";--value-size:{style.value_size(placed.size)}px"
    click = f' data-click="{placed.click}"' if placed.click else ""
    kind = _kind(placed.block) + " heading" * is_heading
    attributes = f'class="block {kind}" style="{position(placed.box)};{sizes}"'
    return f"<{tag} {attributes}{click}>{_content(placed)}</{tag}>"
