"""A deck's pages as Beamer frames: the layout's boxes become ordinary columns of flowing text."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from svmviz.export.slides.beamer_text import (
    MM,
    BeamerText,
    environment,
    indented,
    size_command,
    wrapped,
)
from svmviz.export.slides.columns import ITEM_GAP
from svmviz.export.slides.composing import GUTTER
from svmviz.export.slides.deck import Figure, Paragraph
from svmviz.export.slides.pages import Page, PlacedBlock, PlacedFigure
from svmviz.export.slides.style import BODY_BOTTOM, INNER_WIDTH, MARGIN

Picture = tuple[Figure, tuple[float, float]]  # with its width and height


class _Extent(NamedTuple):
    start: float
    end: float


def _across(placed: PlacedFigure) -> _Extent:
    box = placed.caption.box if placed.caption else placed.box
    return _Extent(box.left, box.left + box.width)


def _down(placed: PlacedFigure) -> _Extent:
    last = placed.caption.box if placed.caption else placed.box
    return _Extent(placed.box.top, last.top + last.height)


def _reach(figures: Sequence[PlacedFigure], extent: Callable[[PlacedFigure], _Extent]) -> float:
    return max(extent(each).end for each in figures) - min(extent(each).start for each in figures)


def _bands(
    figures: Sequence[PlacedFigure], extent: Callable[[PlacedFigure], _Extent]
) -> list[list[PlacedFigure]]:
    """The groups that a straight cut can part."""
    bands: list[list[PlacedFigure]] = []
    for each in sorted(figures, key=lambda placed: extent(placed).start):
        if not bands or extent(each).start >= max(extent(other).end for other in bands[-1]):
            bands.append([])
        bands[-1].append(each)
    return bands


def _share(part: float, whole: float) -> str:
    """Rounded down, so that parts side by side never overfill a line."""
    return f"{min(int(1000 * part / whole), 1000) / 1000:g}"


def _fitted(lines: list[str], height: float) -> list[str]:
    return environment("fit", lines, f"{{{int(MM * height)}mm}}")


class Frames:
    """It gathers the pictures that its frames show, each once."""

    def __init__(self, writer: BeamerText) -> None:
        self._writer = writer
        self.pictures: list[Picture] = []
        self._numbers: dict[object, int] = {}

    def frame(self, page: Page) -> list[str]:
        if page.is_title_page:
            return environment("frame", _fitted([r"\titlepage"], BODY_BOTTOM), "[c, plain]")
        lines = [*self._body(page), *self._notes(page)]
        return environment("frame", lines, f"{{{self._title(page.title)}}}")

    def _words(self, placed: PlacedBlock) -> str:
        assert isinstance(placed.block, Paragraph)
        return self._writer.text(placed.block.text)

    def _title(self, title: PlacedBlock) -> str:
        words, size = self._words(title), size_command(title.size)
        if size == r"\Large" and r"\character" not in words:
            return words
        # It may take more lines here than the layout has left room for.
        fitted = " ".join(_fitted([f"{size} {words}"], title.box.height))
        return rf"\raisebox{{1.8ex}}{{{fitted}}}"  # since it hangs from the line

    def _notes(self, page: Page) -> list[str]:
        lines = [line for text in page.notes for line in ("", *wrapped(self._writer.text(text)))]
        return [r"\note{", *indented(lines[1:]), "}"] if lines else []

    def _body(self, page: Page) -> list[str]:
        blocks, figures = page.blocks, page.figures
        if not (blocks or figures):
            return []
        top = min(each.box.top for each in (*blocks, *figures))
        height = BODY_BOTTOM - top
        if not (blocks and figures):
            return _fitted(self._figures(figures, INNER_WIDTH) + self._blocks(blocks), height)
        left = min(each.box.left for each in blocks)
        beside = max(_across(each).end for each in figures)
        if left < beside:
            lines = [*self._figures(figures, INNER_WIDTH), r"\medskip", *self._blocks(blocks)]
            return _fitted(lines, height)

        def column(lines: list[str], width: float) -> list[str]:
            argument = rf"{{{_share(width, INNER_WIDTH)}\textwidth}}"
            return environment("column", _fitted(lines, height), argument)

        room = left - MARGIN - GUTTER
        columns = column(self._figures(figures, room), room)
        columns += column(self._blocks(blocks), MARGIN + INNER_WIDTH - left)
        return environment("columns", columns, "[T, onlytextwidth]")

    def _blocks(self, blocks: Sequence[PlacedBlock]) -> list[str]:
        if not blocks:
            return []
        usual = Counter(size_command(each.size) for each in blocks).most_common(1)[0][0]
        lines = [usual] * (usual != r"\normalsize")
        for before, placed in zip((None, *blocks), blocks, strict=False):
            if before:
                lines += self._between(before, placed)
            lines += self._writer.block(placed, usual)
        return lines

    @staticmethod
    def _between(before: PlacedBlock, placed: PlacedBlock) -> Iterator[str]:
        is_new_item = placed.box.top - before.box.top - before.box.height >= ITEM_GAP - 1
        if is_new_item or isinstance(placed.block, Paragraph):
            pause = r"\pause" * (placed.click > before.click)
            yield from ("", pause + (r"\bigskip" if is_new_item else r"\smallskip"))

    def _figures(self, figures: Sequence[PlacedFigure], width: float) -> list[str]:
        lines: list[str] = []
        for row in _bands(figures, _down):
            lines += [r"\medskip"] * bool(lines)
            stacks = _bands(row, _across)
            if len(stacks) == 1:
                lines += [line for each in row for line in self._figure(each, width)]
                continue
            for stack in stacks:
                reach = _reach(stack, _across)
                argument = rf"[t]{{{_share(reach, width)}\linewidth}}\vspace{{0pt}}"
                *inside, last = environment("minipage", self._figures(stack, reach), argument)
                lines += [*inside, last + (r"\par" if stack is stacks[-1] else r"\hfill")]
        return lines

    def _figure(self, placed: PlacedFigure, width: float) -> list[str]:
        size = placed.box.width, placed.box.height
        if (key := (id(placed.figure), size)) not in self._numbers:
            self.pictures.append((placed.figure, size))
            self._numbers[key] = len(self.pictures)
        number, share = self._numbers[key], _share(placed.box.width, width)
        caption = self._words(placed.caption) if placed.caption else ""
        first, *rest = wrapped(rf"\plot{{{number}}}{{{share}}}{{{caption}}}")
        return [first, *indented(rest)]
