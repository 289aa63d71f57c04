"""A deck as it is read on paper: with the prose in place of the slides' few words."""

from dataclasses import replace
from itertools import zip_longest

from svmviz.export.slides.deck import Block, Deck, Item, Paragraph, Slide


def is_heading(block: Block) -> bool:
    if not isinstance(block, Paragraph):
        return False
    styles = {span.style for span in block.text if span.words.strip()}
    return "bold" in styles and "plain" not in styles


def _read(item: Item) -> Item:
    """One with no prose stays as it is."""
    if not item.prose:
        return item
    blocks, (first, *later) = list(item.blocks), map(Paragraph, item.prose)
    heading = [blocks.pop(0)] if blocks and is_heading(blocks[0]) else []
    cue_role = "detail" if heading else "point"
    if blocks and isinstance(blocks[0], Paragraph) and blocks[0].role == cue_role:
        del blocks[0]
    elif not heading:  # such as a quiz's answer, which the prose follows up
        return Item((*blocks, first, *later))
    # A lesson's first paragraph leads into an equation, and so does each later one that can.
    early = max(1, len(blocks) - len(later))
    rest = [each for pair in zip_longest(later, blocks[early:]) for each in pair if each]
    return Item((*heading, first, *blocks[:early], *rest))


def for_reading(deck: Deck) -> Deck:
    """The first item of each slide is its introduction."""

    def read(slide: Slide) -> Slide:
        items = list(map(_read, slide.items))
        is_headed = items and items[0].blocks and all(map(is_heading, items[0].blocks))
        heading = items.pop(0).blocks if is_headed else ()
        introduction = Item((*heading, *map(Paragraph, slide.prose)))
        return replace(slide, items=(introduction, *items), prose=())

    return replace(deck, slides=tuple(map(read, deck.slides)))
