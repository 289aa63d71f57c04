"""What all of a PowerPoint file's XML has in common: names, units, colours and type."""

import re
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape

from pptx.oxml import parse_xml
from pptx.util import Emu

from svmviz.export.slides.pages import Box
from svmviz.figures.theme import THEMES, Theme

NAMESPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "a14": "http://schemas.microsoft.com/office/drawing/2010/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "p14": "http://schemas.microsoft.com/office/powerpoint/2010/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
}
# The slot of PowerPoint's theme that has each colour, so that a deck follows a change of theme.
SLOTS = {
    "ink": "tx1", "paper": "bg1", "muted": "tx2", "panel": "bg2",
    "blue": "accent1", "orange": "accent2", "j": "accent3", "i": "accent4",
    "alert": "accent5", "grid": "accent6",
}  # fmt: skip
SCHEME = Theme(**vars(THEMES["light"]) | SLOTS)

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(xml: str) -> Any:
    """It declares the namespaces that its tags use."""
    used = (
        f' xmlns:{prefix}="{name}"'
        for prefix, name in NAMESPACES.items()
        if re.search(f'<{prefix}:| {prefix}:\\w+="|Requires="[^"]*\\b{prefix}\\b', xml)
    )
    return parse_xml(re.sub(r"<[\w:]+", lambda tag: tag[0] + "".join(used), xml, count=1))


def allowed(words: str) -> str:
    """With a mark for each character that XML cannot hold."""
    return _FORBIDDEN.sub("\N{REPLACEMENT CHARACTER}", words)


def escaped(words: str) -> str:
    return escape(allowed(words), {'"': "&quot;"})


def emu(px: float) -> Emu:
    return Emu(round(px * 9525))


def centipoints(px: float) -> int:
    return round(px * 7.5) * 10


def frame(box: Box) -> str:
    left, top, width, height = map(emu, box)
    return f'<a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'


def fill(colour: str) -> str:
    return f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'


@dataclass(frozen=True)
class Pen:
    """How a run is set. What is left out comes from the placeholder, or from the theme."""

    language: str  # such as en-GB
    size: float | None = None  # px
    colour: str = ""
    font: str = ""  # of formulas and code
    is_bold: bool = False
    is_italic: bool = False
    baseline: int = 0  # per cent of the size

    def properties(self, tag: str = "rPr") -> str:
        # In a Chinese run, α and ≤ would be taken from the Chinese font.
        said = f'lang="{"en-US" if self.font else self.language}"'
        said += f' sz="{centipoints(self.size)}"' if self.size else ""
        said += ' b="1"' if self.is_bold else ""
        said += f' i="{self.is_italic:d}"' if self.is_italic or self.font else ""
        said += f' baseline="{self.baseline * 1000}"' if self.baseline else ""
        said += ' noProof="1"' if self.font else ""
        colour = fill(self.colour) if self.colour else ""
        font = f'<a:latin typeface="{self.font}"/>' if self.font else ""
        return f"<a:{tag} {said}>{colour}{font}</a:{tag}>"

    def runs(self, words: str) -> str:
        look = self.properties()
        lines = (
            f"<a:r>{look}<a:t>{escaped(line)}</a:t></a:r>" for line in re.split("\r?\n", words)
        )
        return f"<a:br>{look}</a:br>".join(lines)
