"""A page's figures and captions as rows and stacks of minipages, cut from the layout's boxes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from svmviz.export.slides.beamer_text import (
    BeamerText,
    environment,
    indented,
    size_command,
    wrapped,
)
from svmviz.export.slides.deck import Figure
from svmviz.export.slides.pages import Box, PlacedBlock, PlacedFigure

Picture = tuple[Figure, tuple[float, float]]  # with its width and height
_Part = PlacedFigure | PlacedBlock  # a figure with any caption under it, or a caption on its own


class _Extent(NamedTuple):
    start: float
    end: float


def _boxes(part: _Part) -> list[Box]:
    caption = part.caption if isinstance(part, PlacedFigure) else None
    return [part.box, caption.box] if caption else [part.box]


def _across(*parts: _Part) -> _Extent:
    boxes = [box for part in parts for box in _boxes(part)]
    return _Extent(min(box.left for box in boxes), max(box.left + box.width for box in boxes))


def _down(*parts: _Part) -> _Extent:
    boxes = [box for part in parts for box in _boxes(part)]
    return _Extent(min(box.top for box in boxes), max(box.top + box.height for box in boxes))


def _bands(parts: Sequence[_Part], extent: Callable[..., _Extent]) -> list[list[_Part]]:
    """The groups that a straight cut can part."""
    bands: list[list[_Part]] = []
    for part in sorted(parts, key=extent):
        if not bands or extent(part).start >= extent(*bands[-1]).end:
            bands.append([])
        bands[-1].append(part)
    return bands


def _parts(figures: Sequence[PlacedFigure]) -> Iterator[_Part]:
    """A caption goes on its own if it is beside its figure, or runs under another one too."""
    for each in figures:
        bare = replace(each, caption=None)
        is_tangled = any(
            len(_bands([each, other], _across)) == len(_bands([each, other], _down)) == 1
            for other in figures
            if other is not each
        )
        if each.caption and (is_tangled or each.caption.box.top < _down(bare).end):
            yield from (bare, each.caption)
        else:
            yield each


def share(part: float, whole: float) -> str:
    """Rounded down, so that parts side by side never overfill a line."""
    return f"{min(int(1000 * part / whole), 1000) / 1000:g}"


class Figures:
    """It gathers the pictures that it is asked to show, each once."""

    def __init__(self, writer: BeamerText) -> None:
        self._writer = writer
        self.pictures: list[Picture] = []
        self._numbers: dict[object, int] = {}

    def lines(self, figures: Sequence[PlacedFigure], width: float) -> list[str]:
        return self._rows(list(_parts(figures)), width)

    def _rows(self, parts: Sequence[_Part], width: float) -> list[str]:
        lines: list[str] = []
        for row in _bands(parts, _down):
            lines += [r"\medskip"] * (bool(lines) and isinstance(row[0], PlacedFigure))
            stacks = _bands(row, _across)
            if len(stacks) == 1:
                lines += [line for part in row for line in self._part(part, width)]
                continue
            level = "t" if len({_down(*stack).start for stack in stacks}) == 1 else "c"
            for stack in stacks:
                reach = _across(*stack).end - _across(*stack).start
                argument = rf"[{level}]{{{share(reach, width)}\linewidth}}\vspace{{0pt}}"
                *inside, last = environment("minipage", self._rows(stack, reach), argument)
                lines += [*inside, last + (r"\par" if stack is stacks[-1] else r"\hfill")]
        return lines

    def _part(self, part: _Part, width: float) -> list[str]:
        if isinstance(part, PlacedBlock):
            return self._caption(part)
        size = part.box.width, part.box.height
        if (key := (id(part.figure), size)) not in self._numbers:
            self.pictures.append((part.figure, size))
            self._numbers[key] = len(self.pictures)
        plot = rf"\plot{{{self._numbers[key]}}}{{{share(part.box.width, width)}}}"
        return [plot, *self._caption(part.caption)] if part.caption else [plot]

    def _caption(self, caption: PlacedBlock) -> list[str]:
        size = size_command(caption.size)
        switch = "" if size == r"\scriptsize" else f"{size} "
        first, *rest = wrapped(rf"\plotcaption{{{switch}{self._writer.paragraph(caption)}}}")
        return [first, *indented(rest)]
