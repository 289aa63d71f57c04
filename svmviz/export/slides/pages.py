"""A deck once it is laid out. Every format places things by these same boxes."""

from dataclasses import dataclass
from typing import NamedTuple

from svmviz.export.slides.deck import Block, Figure, Text

WIDTH, HEIGHT = 1280, 720  # px, at 96 to the inch


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class PlacedBlock:
    block: Block
    box: Box
    size: float  # of its type, in px
    click: int = 0  # that reveals it, from 1. With 0 it is there from the start
    breaks: tuple[int, ...] = ()  # an equation's pieces, or a paragraph's words, that start a row
    lefts: tuple[float, ...] = ()  # of an equation's rows or a table's columns, within the box


@dataclass(frozen=True)
class PlacedFigure:
    figure: Figure
    box: Box
    caption: PlacedBlock | None = None


@dataclass(frozen=True)
class Page:
    title: PlacedBlock  # a paragraph
    blocks: tuple[PlacedBlock, ...] = ()
    figures: tuple[PlacedFigure, ...] = ()
    notes: tuple[Text, ...] = ()  # paragraphs
    section: str = ""
    is_title_page: bool = False

    @property
    def clicks(self) -> int:
        return max((each.click for each in self.blocks), default=0)
