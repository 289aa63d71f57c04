"""The lines of an explanation as a deck's blocks."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from svmviz.content import DEFAULT_LANGUAGE, worded
from svmviz.explain import lines
from svmviz.explain.pieces import pieces
from svmviz.export.latex import worked_sides
from svmviz.export.slides.deck import Block, Code, Equation, Paragraph, Piece, Table, plain
from svmviz.export.slides.spans import sentence_spans

MOST_ROWS, FIRST_ROWS = 8, 4  # a longer table keeps these, a row of dots and its last
LONGEST_SIDE = 24  # characters. A longer sum of numbers may be broken before any term
DOTS = "⋮"


def blocks_of(
    said: Sequence[lines.Line], language: str, has_numbers: bool = True
) -> tuple[Block, ...]:
    """Without the numbers, only what is true of any points is left."""
    if not has_numbers:
        said = [
            line
            for line, following in zip_longest(said, said[1:])
            if not is_live(line) and not _introduces_a_table(line, following)
        ]
    return tuple(_block(line, language, has_numbers) for line in said)


def is_live(line: lines.Line) -> bool:
    """Whether it says nothing once its numbers are gone."""
    if isinstance(line, lines.Sentence):
        return any(f"{{{name}}}" in line.source(DEFAULT_LANGUAGE) for name in line.values)
    return isinstance(line, lines.Table)


def _introduces_a_table(line: lines.Line, following: lines.Line | None) -> bool:
    return isinstance(line, lines.Sentence) and isinstance(following, lines.Table)


def _block(line: lines.Line, language: str, has_numbers: bool) -> Block:
    match line:
        case lines.Sentence():
            return Paragraph(sentence_spans(line, language), "detail")
        case lines.Equation(key):
            return Equation(tuple(Piece(sign, worded(x, language)) for sign, x in pieces(key)))
        case lines.Worked():
            return _worked(line, language, has_numbers)
        case lines.Table(headings, rows):
            if len(rows) > MOST_ROWS:
                rows = [*rows[:FIRST_ROWS], [DOTS] * len(headings), rows[-1]]
            titles = tuple(sentence_spans(heading, language) for heading in headings)
            return Table(titles, tuple(tuple(map(plain, row)) for row in rows))
        case lines.Source(code):
            return Code(code)


def _worked(line: lines.Worked, language: str, has_numbers: bool) -> Equation:
    sides = worked_sides(line)
    parts = [Piece("", sides.name), Piece("=", sides.symbols)]
    if has_numbers:
        parts += _terms(sides.numbers) if sides.numbers else []
        parts.append(Piece(sides.sign, sides.result))
    return Equation(tuple(piece._replace(latex=worded(piece.latex, language)) for piece in parts))


def _terms(latex: str) -> list[Piece]:
    if len(re.sub(r"\\[a-z]+|[{} ]", "", latex)) <= LONGEST_SIDE:
        return [Piece("=", latex)]
    terms, depth = [["="]], 0
    for word in latex.split(" "):
        if word in ("+", "-") and depth == 0:
            terms.append([])
        terms[-1].append(word)
        depth += sum(map(word.count, "({")) - sum(map(word.count, ")}"))
    return [Piece(operator, " ".join(words)) for operator, *words in terms]
