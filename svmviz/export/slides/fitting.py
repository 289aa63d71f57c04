"""Fits one block into a column: its size of type, its rows, and where it is cut if it must be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from math import floor, inf
from typing import TypeVar

from svmviz.export.slides import style
from svmviz.export.slides.deck import Block, Code, Equation, Paragraph, Table, Text
from svmviz.export.slides.equation_rows import height_of, rows_of
from svmviz.export.slides.pages import Box, PlacedBlock
from svmviz.export.slides.style import CELL_PADDING, CODE_PADDING, LEAST_SIZE, LINE_HEIGHT, SLACK
from svmviz.export.slides.words import (
    Face,
    Ruler,
    even_lines,
    lines_of,
    text_of,
    widest_word,
    words_of,
)

CODE_WIDTH = 0.61  # em of a character, in the widest of the usual monospaced fonts
ROUNDING = 2  # px by which a browser's whole pixels may make a block taller
T = TypeVar("T")


def full_size(block: Block) -> int:
    if isinstance(block, Paragraph):
        return style.SIZES[block.role]
    sizes = {Equation: style.EQUATION_SIZE, Table: style.TABLE_SIZE, Code: style.CODE_SIZE}
    return sizes[type(block)]


def cells_of(table: Table) -> list[list[tuple[Text, Face]]]:
    """By row, with the headings first if it has any."""
    rows: list[list[tuple[Text, Face]]] = [[(each, "heading") for each in table.headings]]
    rows += [[(cell, "text") for cell in row] for row in table.rows]
    return [row for row in rows if row]


def fit_paragraph(
    paragraph: Paragraph, size: float, width: float, ruler: Ruler, face: Face = "text"
) -> PlacedBlock:
    """It is smaller than `size` only if a formula in it is wider than the column."""
    widest = widest_word(paragraph.text, face, ruler)
    size = min(size, floor(width / SLACK / widest)) if widest else size
    lines = even_lines(paragraph.text, face, width / SLACK / size, ruler)
    height = size * (sum(line.height for line in lines) or LINE_HEIGHT) + ROUNDING
    breaks = tuple(accumulate(len(line.words) for line in lines[:-1]))
    return PlacedBlock(paragraph, Box(0, 0, width, height), size, breaks=breaks)


def _fit_equation(equation: Equation, size: float, width: float, ruler: Ruler) -> PlacedBlock:
    while True:
        rows = rows_of(equation, size, width / SLACK / size, ruler)
        if size <= 1 or max(row.left + row.width for row in rows) * size * SLACK <= width:
            break
        size -= 1
    breaks, lefts = tuple(row.start for row in rows[1:]), tuple(row.left * size for row in rows)
    box = Box(0, 0, width, height_of(rows) * size + ROUNDING)
    return PlacedBlock(equation, box, size, 0, breaks, lefts)


def _column_widths(table: Table, ruler: Ruler) -> tuple[list[float], list[float]]:
    """In em: the least that each can have, and what it needs for no cell to wrap."""
    least, most = [], []
    for column in zip(*cells_of(table), strict=True):
        lines = [line for text, face in column for line in lines_of(text, face, inf, ruler)]
        words = max(widest_word(text, face, ruler) for text, face in column)
        # The hundredth keeps rounding from wrapping a cell that just fits.
        least.append(words * SLACK + 2 * CELL_PADDING[0] + 0.01)
        whole = max((line.width for line in lines), default=0)
        most.append(whole * SLACK + 2 * CELL_PADDING[0] + 0.01)
    return least, most


def _fit_table(table: Table, size: float, width: float, ruler: Ruler) -> PlacedBlock:
    least, most = _column_widths(table, ruler)
    size = min(size, max(LEAST_SIZE + 2, floor(width / sum(most))), floor(width / sum(least)))
    spare, wanted = width / size - sum(least), sum(most) - sum(least)
    share = min(1, spare / wanted) if wanted else 0
    widths = [low + share * (high - low) for low, high in zip(least, most, strict=True)]
    height = 0.0
    for row in cells_of(table):
        cells = [
            lines_of(text, face, (room - 2 * CELL_PADDING[0]) / SLACK, ruler)
            for (text, face), room in zip(row, widths, strict=True)
        ]
        tallest = max(sum(line.height for line in lines) for lines in cells)
        height += max(tallest, LINE_HEIGHT) + 2 * CELL_PADDING[1]
    *lefts, right = accumulate((each * size for each in widths), initial=0.0)
    return PlacedBlock(table, Box(0, 0, right, height * size), size, lefts=tuple(lefts))


def _fit_code(code: Code, size: float, width: float) -> PlacedBlock:
    lines = code.source.expandtabs(4).splitlines() or [""]
    needed = max(map(len, lines)) * CODE_WIDTH + 2 * CODE_PADDING
    size = max(LEAST_SIZE, min(size, floor(width / needed)))
    most = floor((width / size - 2 * CODE_PADDING) / CODE_WIDTH)
    lines = [line[k : k + most] for line in lines for k in range(0, len(line) or 1, most)]
    height = (len(lines) * LINE_HEIGHT + 2 * CODE_PADDING) * size
    return PlacedBlock(Code("\n".join(lines)), Box(0, 0, width, height), size)


def _fit_whole(block: Block, size: float, width: float, ruler: Ruler) -> PlacedBlock:
    match block:
        case Paragraph():
            return fit_paragraph(block, size, width, ruler)
        case Equation():
            return _fit_equation(block, size, width, ruler)
        case Table():
            return _fit_table(block, size, width, ruler)
        case Code():
            return _fit_code(block, size, width)


def _halves(things: Sequence[T]) -> list[Sequence[T]]:
    middle = len(things) // 2
    return [things[:middle], things[middle:]] if middle else []


def _cut_across(block: Block) -> Sequence[Block]:
    """Its upper and its lower half, or nothing if it cannot be cut."""
    match block:
        case Paragraph(text, role):
            return [Paragraph(text_of(half), role) for half in _halves(words_of(text))]
        case Equation(pieces, verdict):
            verdicts = zip(_halves(pieces), ("", verdict), strict=False)
            return [Equation(tuple(half), shown) for half, shown in verdicts]
        case Table(_, rows):
            return [replace(block, rows=tuple(half)) for half in _halves(rows)]
        case Code(source):
            return [Code("\n".join(half)) for half in _halves(source.split("\n"))]


def _cut_down(table: Table) -> Iterator[Table]:
    """Its left and its right half. Both have the first column, which names the rows."""
    for half in _halves(range(1, len(cells_of(table)[0]))):
        kept = (0, *half)
        headings = tuple(table.headings[k] for k in kept if table.headings)
        yield Table(headings, tuple(tuple(row[k] for k in kept) for row in table.rows))


def fit(block: Block, scale: float, room: tuple[float, float], ruler: Ruler) -> list[PlacedBlock]:
    """One block, unless it has to be cut for each part to fit the room's width and height."""
    width, height = room
    placed = _fit_whole(block, max(LEAST_SIZE, round(scale * full_size(block))), width, ruler)
    parts: Sequence[Block] = ()
    if isinstance(block, Table) and placed.size < LEAST_SIZE:
        parts = list(_cut_down(block))
    if not parts and placed.box.height > height:
        parts = _cut_across(placed.block)
    return [each for part in parts for each in fit(part, scale, room, ruler)] or [placed]


def moved(placed: PlacedBlock, left: float, top: float) -> PlacedBlock:
    box = placed.box
    return replace(placed, box=box._replace(left=box.left + left, top=box.top + top))
