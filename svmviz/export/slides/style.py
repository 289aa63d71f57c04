"""How slides look, in every format. Lengths are in px of a slide, unless they are in em.

All is set flush left from the top of its box, with no inset and no bullet. Only captions and the
page's number are not: they are centred and flush right. A title is bold. An equation has the
fractions of a display, with limits beside their signs, and each value centred under its piece.
"""

from svmviz.export.slides.deck import Block, Paragraph
from svmviz.export.slides.pages import HEIGHT, WIDTH, Box
from svmviz.figures.theme import Theme

MARGIN, GUTTER = 56, 36
INNER_WIDTH = WIDTH - 2 * MARGIN
TITLE_TOP, BODY_BOTTOM = 36, HEIGHT - 58

# The section's name and the page's number, in the muted colour. A title page has neither.
FOOTER_SIZE = 16
SECTION_BOX = Box(MARGIN, HEIGHT - 42, INNER_WIDTH - 100, 22)
NUMBER_BOX = Box(WIDTH - MARGIN - 80, HEIGHT - 42, 80, 22)
TITLE_PAGE_RULE = Box(2 * MARGIN, 396, 96, 5)  # in blue, between the title and the subtitle

SIZES = {"point": 24, "detail": 20, "option": 22, "answer": 22}
EQUATION_SIZE, TABLE_SIZE, CODE_SIZE, CAPTION_SIZE, LEAST_SIZE = 26, 20, 18, 17, 16
SLACK = 1.1  # how much wider than ours the fonts of PowerPoint and TeX may run

# In em.
LINE_HEIGHT = 1.25
ROW_GAP = 0.3  # between the rows of an equation
STATEMENT_GAP = 1.0  # before a piece with no operator
VERDICT_GAP = 0.6
CELL_PADDING = (0.5, 0.2)  # across and down
CODE_PADDING = 0.6


def value_size(equation_size: float) -> float:
    """Of the live values, which are bold and blue, and of the verdict."""
    return max(LEAST_SIZE, round(0.73 * equation_size))


def colour_of(block: Block, theme: Theme) -> str:
    """A title is a point, and a caption is a detail."""
    role = block.role if isinstance(block, Paragraph) else "point"
    return {"detail": theme.muted, "answer": theme.j}.get(role, theme.ink)


def verdict_colour(verdict: str, theme: Theme) -> str:
    return {"✓": theme.j, "✗": theme.alert}.get(verdict, theme.muted)
