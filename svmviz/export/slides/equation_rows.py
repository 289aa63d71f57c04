"""Breaks an equation into rows, and lines the rows up as one would on a blackboard."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from svmviz.export.slides.deck import Equation, Piece, Span, Text, plain
from svmviz.export.slides.style import LINE_HEIGHT, ROW_GAP, STATEMENT_GAP, VERDICT_GAP, value_size
from svmviz.export.slides.words import Ruler

INDENT = 1.2  # em
VALUE_PADDING, VALUE_GAP = 0.25, 0.2  # em of the value: at each side, and above
_TERMS = ("+", "-", r"\cdot")
# What it costs to start a row with a piece, besides the 1 that any row costs.
_BREAK_COSTS = {"+": 0.5, "-": 0.5, r"\cdot": 3.0}
_RELATION_COST = 0.2


class Row(NamedTuple):
    start: int  # its first piece
    left: float  # em
    width: float
    height: float


def operator_text(piece: Piece) -> Text:
    return (Span(f"{{}} {piece.operator} {{}}", "math"),) if piece.operator else ()


def piece_text(piece: Piece) -> Text:
    return (Span(piece.latex, "math"),)


def is_term(piece: Piece) -> bool:
    return piece.operator in _TERMS


def _is_relation(piece: Piece) -> bool:
    return bool(piece.operator) and not is_term(piece)


def _is_label(piece: Piece) -> bool:
    """Such as "subject to", which belongs with what follows it."""
    return piece.latex.startswith(r"\text{") and piece.latex.index("}") == len(piece.latex) - 1


class _Measured:
    def __init__(self, equation: Equation, size: float, ruler: Ruler) -> None:
        self.pieces, self._small = equation.pieces, value_size(size) / size
        self._bodies = [ruler(piece_text(piece), "display") for piece in self.pieces]
        self._joints = [
            ruler(operator_text(piece), "display").width if piece.operator else STATEMENT_GAP
            for piece in self.pieces
        ]
        values = [
            ruler(plain(piece.value), "heading").width + 2 * VALUE_PADDING if piece.value else 0
            for piece in self.pieces
        ]
        self._widths = [
            max(body.width, value * self._small)
            for body, value in zip(self._bodies, values, strict=True)
        ]
        verdict = ruler(plain(equation.verdict), "heading").width if equation.verdict else 0
        self._verdict = verdict and VERDICT_GAP + verdict * self._small

    def width(self, start: int, end: int) -> float:
        first = start + (not self.pieces[start].operator)
        verdict = self._verdict if end == len(self.pieces) else 0
        return sum(self._widths[start:end]) + sum(self._joints[first:end]) + verdict

    def height(self, start: int, end: int) -> float:
        bodies = self._bodies[start:end]
        has_values = any(piece.value for piece in self.pieces[start:end])
        values = has_values * (LINE_HEIGHT + VALUE_GAP) * self._small
        return max(b.ascent for b in bodies) + max(b.descent for b in bodies) + values

    def cost(self, start: int, end: int) -> float:
        """Of ending a row that has these pieces."""
        row, following = self.pieces[start:end], self.pieces[end]
        if not following.operator:
            return 3 if _is_label(row[-1]) else 1
        cost = 1 + _BREAK_COSTS.get(following.operator, _RELATION_COST)
        cost += 0.4 * (not row[-1].operator)  # which would leave a left side alone
        # A statement or a side that is broken should start a row.
        cost += 2 * any(not each.operator for each in row[1:])
        sides = sum(map(_is_relation, row[1:])) + bool(row[0].operator)
        return cost + 1.5 * (sides > 1 and not _is_relation(following))

    def left(self, start: int, is_aligned: bool) -> float:
        """Aligned, a relation stands under its statement's first, and a term just after that."""
        if not self.pieces[start].operator:
            return 0
        opening = max(k for k in range(start) if k == 0 or not self.pieces[k].operator)
        relation = next((k for k in range(opening + 1, start) if _is_relation(self.pieces[k])), 0)
        continues = is_term(self.pieces[start])
        if is_aligned and relation:
            return self.width(opening, relation) + continues * self._joints[relation]
        return INDENT * (1 + (continues and bool(relation)))


def _broken(measured: _Measured, width: float, is_aligned: bool) -> tuple[float, list[Row]]:
    count = len(measured.pieces)

    @cache
    def best(start: int) -> tuple[float, tuple[int, ...]]:
        """The cost of the rows from this piece on, and where each ends."""
        ways = []
        for end in range(start + 1, count + 1):
            reach = (measured.left(start, is_aligned) if start else 0) + measured.width(start, end)
            if reach > width and end > start + 1:
                break
            cost = 100 * (reach - width + 1) if reach > width else 0.1 * (1 - reach / width) ** 2
            later, ends = best(end) if end < count else (0, ())
            if end < count:
                cost += measured.cost(start, end)
            ways.append((cost + later, (end, *ends)))
        return min(ways)

    cost, ends = best(0)
    return cost, [
        Row(a, a and measured.left(a, is_aligned), measured.width(a, b), measured.height(a, b))
        for a, b in pairwise((0, *ends))
    ]


def rows_of(equation: Equation, size: float, width: float, ruler: Ruler) -> list[Row]:
    """`width` is in em. A piece that is wider still has a row to itself."""
    measured = _Measured(equation, size, ruler)
    aligned_cost, aligned = _broken(measured, width, is_aligned=True)
    if len(aligned) == 1:
        return aligned
    indented_cost, indented = _broken(measured, width, is_aligned=False)
    return aligned if aligned_cost <= indented_cost + 0.45 else indented


def height_of(rows: list[Row]) -> float:
    return sum(row.height for row in rows) + ROW_GAP * (len(rows) - 1)
