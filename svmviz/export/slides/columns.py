"""Sets a slide's items in a column, and shares them evenly among as few pages as hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from svmviz.export.slides.deck import Block, Equation, Item, Paragraph, Text
from svmviz.export.slides.fitting import fit, moved
from svmviz.export.slides.pages import Box, PlacedBlock
from svmviz.export.slides.words import Ruler

BLOCK_GAP, ITEM_GAP, WIDEST_ITEM_GAP, INDENT = 9, 20, 36, 22


class Group(NamedTuple):
    """What stays together on a page: an item, or part of one that is taller than a page."""

    blocks: tuple[PlacedBlock, ...]  # from its own top left corner
    prose: tuple[Text, ...]
    waits: bool

    @property
    def height(self) -> float:
        return self.blocks[-1].box.top + self.blocks[-1].box.height if self.blocks else 0


def _indent(block: Block) -> float:
    is_option = isinstance(block, Paragraph) and block.role == "option"
    return INDENT if is_option or isinstance(block, Equation) else 0


def _stacked(blocks: Sequence[PlacedBlock], gap: float) -> tuple[PlacedBlock, ...]:
    stack, top = [], 0.0
    for each in blocks:
        stack.append(moved(each, _indent(each.block), top))
        top += each.box.height + gap
    return tuple(stack)


def _runs(
    heights: Sequence[float], gap: float, room: float, is_bound: Sequence[bool]
) -> list[tuple[int, int]]:
    """The fewest runs that fit, as even as can be. One that `is_bound` would rather not lead."""

    @cache
    def best(start: int) -> tuple[float, tuple[int, ...]]:
        ways, used = [], -gap
        for end in range(start + 1, len(heights) + 1):
            used += heights[end - 1] + gap
            if used > room and end > start + 1:
                break
            later, ends = best(end) if end < len(heights) else (0, ())
            cost = 10 + (1 - used / room) ** 2 + 0.25 * is_bound[start]
            cost -= 0.03 * (start == 0) * used / room  # of two even splits, the fuller page first
            ways.append((cost + later, (end, *ends)))
        return min(ways)

    for start in reversed(range(len(heights))):  # so that it never recurses deeply
        best(start)
    return list(pairwise((0, *best(0)[1]))) if heights else []


def groups_of(item: Item, scale: float, room: Box, ruler: Ruler) -> Iterator[Group]:
    blocks = [
        placed
        for block in item.blocks
        for placed in fit(block, scale, (room.width - _indent(block), room.height), ruler)
    ]
    heights = [each.box.height for each in blocks]
    is_bound = [not isinstance(each.block, Paragraph) for each in blocks]
    gap = BLOCK_GAP * max(1, scale**3)  # a slide with room for larger type has room for more air
    for start, end in _runs(heights, gap, room.height, is_bound) or [(0, 0)]:
        yield Group(_stacked(blocks[start:end], gap), () if start else item.prose, item.waits)


def paginated(groups: Sequence[Group], height: float) -> list[Sequence[Group]]:
    # One with only prose takes no room, not even a gap.
    heights = [group.height if group.blocks else -ITEM_GAP for group in groups]
    is_bound = [not (group.waits and group.blocks) for group in groups]
    return [groups[start:end] for start, end in _runs(heights, ITEM_GAP, height, is_bound)]


def filled(groups: Sequence[Group], room: Box) -> tuple[PlacedBlock, ...]:
    """One page's blocks, each with the click that reveals it."""
    seen = [group for group in groups if group.blocks]
    spare = room.height - sum(group.height for group in seen)
    gap = max(ITEM_GAP, min(WIDEST_ITEM_GAP, spare / max(len(seen), 1)))
    blocks: list[PlacedBlock] = []
    top, click = room.top, 0
    for group in seen:
        click += group.waits and bool(blocks)
        blocks += [replace(moved(each, room.left, top), click=click) for each in group.blocks]
        top += group.height + gap
    return tuple(blocks)
