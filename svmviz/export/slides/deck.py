"""What a deck says, whatever its format. It has no markup, so that a user's words stay words."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from svmviz.player.protocol import Json


class Span(NamedTuple):
    words: str  # LaTeX, if it is mathematics
    style: Literal["plain", "bold", "italic", "code", "math"] = "plain"


Text = tuple[Span, ...]


def plain(words: str) -> Text:
    return (Span(words),) if words else ()


@dataclass(frozen=True)
class Paragraph:
    """A `point` is what a line says, a `detail` is smaller, and an `option` is one of a quiz's."""

    text: Text
    role: Literal["point", "detail", "option", "answer"] = "point"


class Piece(NamedTuple):
    operator: str  # LaTeX that joins it to the piece before. With none, it starts a new statement
    latex: str
    value: str = ""  # the live number that stands under it, as plain text


@dataclass(frozen=True)
class Equation:
    """It is broken into rows only between its pieces."""

    pieces: tuple[Piece, ...]
    verdict: str = ""  # ✓, ✗ or a few words


@dataclass(frozen=True)
class Table:
    headings: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]


@dataclass(frozen=True)
class Code:
    source: str


Block = Paragraph | Equation | Table | Code


@dataclass(frozen=True)
class Item:
    """One line of a derivation."""

    blocks: tuple[Block, ...]
    prose: tuple[Text, ...] = ()  # paragraphs for the speaker's notes
    waits: bool = True  # for a click. Otherwise it appears with what comes before it
    in_full: tuple[Block, ...] = ()  # for a handout: its prose and its equations, in their order


@dataclass(frozen=True)
class Clip:
    """An animation."""

    count: int  # of its pictures
    pictures: Callable[[], Iterator[tuple[Figure, int]]]  # each with its length, in frames


@dataclass(frozen=True)
class Figure:
    plot: Json  # Plotly's `data` and `layout`, with no size: it fills the box that it is given
    caption: Text = ()
    weight: float = 1.0  # its share of the room
    aspect: float | None = None  # the width over the height that suits it, if that matters
    clip: Clip | None = field(default=None, compare=False)  # which starts from this very picture


@dataclass(frozen=True)
class Slide:
    """The layout continues it on further pages, with the same figures, if its items need them."""

    title: Text
    items: tuple[Item, ...] = ()
    figures: tuple[Figure, ...] = ()  # the main one first
    prose: tuple[Text, ...] = ()  # which comes before that of the items
    section: str = ""  # such as the lesson's name
    are_figures_equal: bool = False  # as in a comparison: side by side, above any items


@dataclass(frozen=True)
class Deck:
    title: str  # of the title slide. Empty: it has none
    subtitle: Text
    slides: tuple[Slide, ...]
    language: str
    theme: str = "light"
