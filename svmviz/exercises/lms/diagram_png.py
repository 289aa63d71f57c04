"""A diagram as a small grey PNG, which every LMS accepts."""

import io
import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from svmviz.exercises.questions.diagram import Diagram, Dot, Place
from svmviz.exercises.questions.diagram_layout import (
    DISC_RADIUS,
    MARK_OUTLINE,
    RING_RADIUS,
    TRIANGLE,
    Stroke,
    laid_out,
)
from svmviz.player.files import math_font

DRAWN, REDUCED = 4, 2  # Pillow does not smooth edges, so it draws large, to be scaled down
GREYS = 6  # few, for a small file
BLACK, WHITE = 0, 255


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(math_font(), size * DRAWN, layout_engine=ImageFont.Layout.BASIC)


def _large(places: Iterable[Place]) -> list[Place]:
    return [(x * DRAWN, y * DRAWN) for x, y in places]


def _pieces(stroke: Stroke) -> Iterator[Iterable[Place]]:
    """The whole of a solid line, or each dash. The pattern carries on around corners."""
    if not stroke.dashes:
        yield stroke.places
        return
    dash, period, before = stroke.dashes[0], sum(stroke.dashes), 0.0
    for (x, y), (to_x, to_y) in pairwise(stroke.places):
        length = math.hypot(to_x - x, to_y - y)
        for k in range(int(before // period), int((before + length) // period) + 1):
            ends = max(k * period - before, 0), min(k * period + dash - before, length)
            if ends[0] < ends[1]:
                yield [(x + (to_x - x) * t / length, y + (to_y - y) * t / length) for t in ends]
        before += length


def _draw_dot(draw: ImageDraw.ImageDraw, dot: Dot) -> None:
    [centre], outline = _large([dot.at]), round(MARK_OUTLINE * DRAWN)
    if dot.sign < 0:
        corners = _large((dot.at[0] + x, dot.at[1] + y) for x, y in TRIANGLE)
        draw.polygon(corners, WHITE)
        draw.line(corners + corners[:2], BLACK, outline, "curve")
    else:
        draw.circle(centre, DISC_RADIUS * DRAWN, BLACK)
    if dot.is_ringed:
        draw.circle(centre, RING_RADIUS * DRAWN + outline / 2, outline=BLACK, width=outline)


@lru_cache(1024)  # Moodle's file and Canvas's have the same ones
def diagram_png(diagram: Diagram) -> bytes:
    (width, height), strokes, dots, labels = laid_out(diagram)
    image = Image.new("L", (width * DRAWN, height * DRAWN), WHITE)
    draw = ImageDraw.Draw(image)
    for stroke in sorted(strokes, key=lambda each: each.opacity):
        grey = round(WHITE * (1 - stroke.opacity))
        for piece in _pieces(stroke):
            draw.line(_large(piece), grey, round(stroke.width * DRAWN))
    for dot in dots:
        _draw_dot(draw, dot)
    for at, words, size, is_bold in labels:
        draw.text(_large([at])[0], words, BLACK, _font(size), "ms", stroke_width=int(is_bold))
    step = WHITE // (GREYS - 1)
    small = image.reduce(REDUCED).point([round(grey / step) for grey in range(WHITE + 1)])
    small.putpalette([k * step for k in range(GREYS) for _ in "RGB"])
    file = io.BytesIO()
    small.save(file, "PNG")
    return file.getvalue()
