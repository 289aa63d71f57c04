"""The maths font without the scripts and symbols that the course has no use for."""

import io

from fontTools import subset, ttLib

from svmviz.hosts.browser.building.caching import Files, cached
from svmviz.player.files import math_font

BLOCKS = (
    (0x20, 0x17F),  # Latin
    (0x2B0, 0x3FF),  # accents and Greek
    (0x2000, 0x22FF),  # punctuation, letter-like symbols, arrows and operators
    (0x2308, 0x230B),  # floor and ceiling
    (0x23DC, 0x23DF),  # braces over and under
    (0x25A0, 0x25FF),  # shapes
    (0x27E6, 0x27FF),  # angle brackets and long arrows
    (0x1D400, 0x1D467),  # bold and italic letters
    (0x1D6A4, 0x1D71B),  # and the same in Greek
)
KEPT = [code for first, last in BLOCKS for code in range(first, last + 1)]


def small_math_font() -> bytes:
    """As WOFF. The whole font would hold up the first picture."""
    whole = math_font().read_bytes()

    def make() -> Files:
        font = ttLib.TTFont(io.BytesIO(whole), recalcTimestamp=False)
        options = subset.Options(layout_features=["*"], name_IDs=["*"], hinting=False)
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=KEPT)
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(buffer := io.BytesIO())
        return {"": buffer.getvalue()}

    return cached("font", {"font": whole, "blocks": repr(BLOCKS).encode()}, make)[""]
