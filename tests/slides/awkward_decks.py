"""Decks that are hard to lay out, and a check of where things end up."""

from dataclasses import dataclass, replace
from itertools import combinations

from svmviz.explain.pieces import pieces
from svmviz.export.slides import style
from svmviz.export.slides.deck import (
    Code,
    Deck,
    Equation,
    Figure,
    Item,
    Paragraph,
    Piece,
    Slide,
    Span,
    Table,
    plain,
)
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.pages import HEIGHT, WIDTH

MARKUP = '<img src=x onerror="alert(1)"> & </script> $x$ **b**'


@dataclass
class Order:
    made: Deck
    deck_options: DeckOptions

    def deck(self):
        return self.made


def chart(caption="A chart.", height=1, **more):
    plot = {"data": [{"type": "scatter", "x": [0, 1], "y": [0, height]}], "layout": {}}
    return Figure(plot, plain(caption), **more)


def equation(key):
    return Equation(tuple(Piece(*piece, "−0.1234") for piece in pieces(key)), "✓")


def point(words, *blocks, prose="", waits=True):
    item = Item((Paragraph(plain(words)), *blocks), waits=waits)
    in_full = (Paragraph(plain(prose)), *blocks)
    return replace(item, prose=(plain(prose),), in_full=in_full) if prose else item


def table(rows, columns):
    headings = tuple((Span(rf"\alpha_{{{k}}}", "math"),) for k in range(columns))
    cells = tuple(tuple(plain(f"{row}.{k:04}") for k in range(columns)) for row in range(rows))
    return Table(headings, cells)


def awkward_slides():
    two = chart("A long caption. " * 14, aspect=1.0), chart()
    code = Code("\n".join(f"line_{k} = " + "1 + " * k + "1" for k in range(40)))
    wide = Equation((Piece("", "+".join(f"x_{{{k}}}" for k in range(18))), Piece("=", "0")))
    return (
        Slide(plain("W" * 120), (point("w" * 300, equation("smo.split")),), two, section="S" * 150),
        Slide(plain("间隔" * 60), (point("支持向量、决定边界。" * 90),), two, section="间隔"),
        Slide(plain("Wide table"), (point("Of numbers", table(30, 20)),), two),
        Slide(plain("Code"), (point("Its source", code),), two[:1]),
        Slide(plain("One wide piece"), (point("A sum", wide),), two),
        Slide(plain("Fifteen"), (point("Machines"),), (chart(),) * 15, are_figures_equal=True),
        Slide(plain("Five"), (point("Charts", equation("smo.peak_gain")),), (chart(),) * 5),
        Slide(plain("")),
    )


def misplaced(page):
    """Every box that leaves the slide, and every two that overlap."""
    captions = [figure.caption for figure in page.figures if figure.caption]
    boxes = [each.box for each in (page.title, *page.blocks, *page.figures, *captions)]
    boxes += (
        [style.TITLE_PAGE_RULE] if page.is_title_page else [style.SECTION_BOX, style.NUMBER_BOX]
    )
    outside = [
        box
        for box in boxes
        if min(box) < 0 or box.left + box.width > WIDTH or box.top + box.height > HEIGHT
    ]
    return outside + [
        (a, b)
        for a, b in combinations(boxes, 2)
        if min(a.left + a.width, b.left + b.width) - max(a.left, b.left) > 1
        and min(a.top + a.height, b.top + b.height) - max(a.top, b.top) > 1
    ]
