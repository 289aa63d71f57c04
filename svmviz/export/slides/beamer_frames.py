"""A deck's pages as Beamer frames: the layout's boxes become ordinary columns of flowing text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from svmviz.export.slides.beamer_figures import Figures, share
from svmviz.export.slides.beamer_text import (
    MM,
    BeamerText,
    environment,
    indented,
    size_command,
    wrapped,
)
from svmviz.export.slides.columns import ITEM_GAP
from svmviz.export.slides.deck import Paragraph
from svmviz.export.slides.pages import Page, PlacedBlock
from svmviz.export.slides.style import BODY_BOTTOM, GUTTER, INNER_WIDTH, MARGIN


def _fitted(lines: list[str], height: float) -> list[str]:
    return environment("fit", lines, f"{{{int(MM * height)}mm}}")


class Frames:
    def __init__(self, writer: BeamerText) -> None:
        self._writer = writer
        self.figures = Figures(writer)

    def frame(self, page: Page) -> list[str]:
        if page.is_title_page:
            return environment("frame", _fitted([r"\titlepage"], BODY_BOTTOM), "[c, plain]")
        lines = [*self._body(page), *self._notes(page)]
        return environment("frame", lines, f"{{{self._title(page.title)}}}")

    def _title(self, title: PlacedBlock) -> str:
        words, size = self._writer.paragraph(title), size_command(title.size)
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
        top = min([each.box.top for each in blocks] + [each.box.top for each in figures])
        height = BODY_BOTTOM - top
        if not (blocks and figures):
            return _fitted(self.figures.lines(figures, INNER_WIDTH) + self._blocks(blocks), height)
        left = min(each.box.left for each in blocks)
        beside = max(each.box.left + each.box.width for each in figures)
        if left < beside:
            lines = [*self.figures.lines(figures, INNER_WIDTH), r"\medskip", *self._blocks(blocks)]
            return _fitted(lines, height)

        def column(lines: list[str], width: float) -> list[str]:
            argument = rf"{{{share(width, INNER_WIDTH)}\textwidth}}"
            return environment("column", _fitted(lines, height), argument)

        room = left - MARGIN - GUTTER
        columns = column(self.figures.lines(figures, room), room)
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
