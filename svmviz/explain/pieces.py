"""An equation of `content/equations`, cut into the pieces between which it may be broken."""

import re
from functools import cache
from typing import NamedTuple

from svmviz.content import equations

_LEADING = re.compile(r"(=|\\le|\\ge|<|>|\+|-|\\cdot) (.*)", re.DOTALL)


class Piece(NamedTuple):
    operator: str  # joins it to the piece before. With none, it starts a new statement
    latex: str


@cache
def pieces(equation: str) -> list[Piece]:
    found: list[Piece] = []
    for source in equations()[f"equation.{equation}"].split(" & "):
        leading = _LEADING.fullmatch(source.strip()) if found else None
        found.append(Piece(leading[1], leading[2]) if leading else Piece("", source.strip()))
    return found
