"""Shapes and words on a Pillow image, in the page's pixels and with CSS colours."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

from svmviz.core.jit import Floats
from svmviz.player.files import math_font

DENSITY = 3  # Pillow does not smooth edges, so it draws large, to be scaled down
# For words that the first font lacks, such as Chinese, on Linux, Windows and macOS.
SYSTEM_FONTS = "NotoSansCJK-Regular.ttc", "msyh.ttc", "Hiragino Sans GB.ttc"
Colour = tuple[int, ...]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def _colour(css: str) -> Colour:
    if not css.startswith("rgba("):
        return (*ImageColor.getrgb(css), 255)
    *channels, opacity = map(float, css[5:-1].split(","))
    return (*map(int, channels), round(255 * opacity))


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont | None:
    with suppress(OSError):
        return ImageFont.truetype(file, size * DENSITY)
    return None


def _font_for(words: str, size: int) -> ImageFont.FreeTypeFont | None:
    """The first that has every letter."""
    for file in (str(math_font()), *SYSTEM_FONTS):
        if font := _font(file, size):
            missing = bytes(font.getmask("\uffff"))
            if all(bytes(font.getmask(letter)) != missing for letter in set(words) - {" "}):
                return font
    return None


def _flat(points: Floats) -> list[float]:
    return list((points * DENSITY).ravel().tolist())


class Canvas:
    def __init__(self, width: int, height: int, colour: str) -> None:
        self.image = Image.new("RGB", (width * DENSITY, height * DENSITY), colour)
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self.image.paste(other.image, (left * DENSITY, top * DENSITY))

    def line(self, points: Floats, colour: str, width: float) -> None:
        self._draw.line(_flat(points), _colour(colour), round(width * DENSITY), "curve")

    def polygon(self, corners: Floats, colour: str) -> None:
        self._draw.polygon(_flat(corners), _colour(colour))

    def region(self, outlines: list[Floats], colour: str) -> None:
        """An outline inside another is a hole in it."""
        inside = Image.new("1", self.image.size)
        for outline in outlines:
            one = Image.new("1", self.image.size)
            ImageDraw.Draw(one).polygon(_flat(outline), 1)
            inside = ImageChops.logical_xor(inside, one)
        *channels, opacity = _colour(colour)
        self.image.paste(tuple(channels), mask=inside.convert("L").point([0] + [opacity] * 255))

    def marker(self, corners: Floats, fill: str | None, edge: str, width: float) -> None:
        if fill:
            self.polygon(corners, fill)
        if width:
            closed = np.vstack([corners, corners[:2]])
            self._draw.line(_flat(closed), _colour(edge), round(width * DENSITY))

    def write(
        self, x: float, y: float, words: str, colour: str, anchor: str, size: int = 13
    ) -> None:
        """`anchor` is Pillow's. Words that no font here has are left out, not shown as boxes."""
        if font := _font_for(words, size):
            self._draw.text((x * DENSITY, y * DENSITY), words, colour, font, anchor)
