"""A question's figure, in black, white and grey. It is simple enough for any format to draw."""

from typing import Literal, NamedTuple

Place = tuple[float, float]


class Dot(NamedTuple):
    at: Place
    sign: int = 1  # +1 is a black disc, and −1 a white triangle
    label: str = ""  # plain text, such as its number
    is_ringed: bool = False


class Curve(NamedTuple):
    places: tuple[Place, ...]  # all within the window
    style: Literal["solid", "dashed", "dotted"] = "solid"


class Diagram(NamedTuple):
    across: tuple[int, int]  # the window. A unit is as long across as up
    up: tuple[int, int]
    dots: tuple[Dot, ...]
    curves: tuple[Curve, ...] = ()
    title: str = ""  # plain text, such as "A"
    axes: tuple[str, str] = ("x₁", "x₂")
    has_grid: bool = True  # with a number at each whole unit, so that places can be read off
