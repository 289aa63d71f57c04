"""A deck as it is read on paper: with the prose in place of the slides' few words."""

from dataclasses import replace

from svmviz.export.slides.deck import Block, Deck, Item, Paragraph, Slide


def is_heading(block: Block) -> bool:
    if not isinstance(block, Paragraph):
        return False
    styles = {span.style for span in block.text if span.words.strip()}
    return "bold" in styles and "plain" not in styles


def _read(item: Item) -> Item:
    return Item(item.in_full or (*item.blocks, *map(Paragraph, item.prose)))


def for_reading(deck: Deck) -> Deck:
    """The first item of each slide is its introduction."""

    def read(slide: Slide) -> Slide:
        items = list(map(_read, slide.items))
        is_headed = items and items[0].blocks and all(map(is_heading, items[0].blocks))
        heading = items.pop(0).blocks if is_headed else ()
        introduction = Item((*heading, *map(Paragraph, slide.prose)))
        return replace(slide, items=(introduction, *items), prose=())

    return replace(deck, slides=tuple(map(read, deck.slides)))
