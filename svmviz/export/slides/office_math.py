"""Mathematics as Office's own editable equations, in the forms that PowerPoint writes.

The converters on PyPI write for Word, lose spaces and accents, and leave roots invalid.
[MS-ODRAWXML] 2.2.5 says what an equation in a slide may hold.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from svmviz.export.slides.deck import Piece
from svmviz.export.slides.math_tree import (
    ems,
    is_function,
    is_variable,
    point_of,
    scripts_of,
    tree_of,
)
from svmviz.export.slides.office_xml import SCHEME, Pen, escaped
from svmviz.export.slides.style import verdict_colour
from svmviz.player.spacing import FUNCTIONS

FONT = "Cambria Math"
_ITALICS = {
    unicodedata.normalize("NFKC", letter): letter
    for letter in map(chr, (*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6FC, 0x1D715)))
}
_ENDS_A_TERM = set("+−±=≠≈<>≤≥∈⇒→,;")


def inline(latex: str, pen: Pen) -> str:
    """To stand among a paragraph's runs."""
    return f"<a14:m><m:oMath>{_Writer(pen).node(tree_of(latex))}</m:oMath></a14:m>"


def displayed(pieces: Sequence[Piece], verdict: str, pen: Pen) -> str:
    """One row of an equation, to be all that a paragraph holds."""
    writer, row = _Writer(pen), ""
    for piece in pieces:
        if piece.operator:
            row += writer.node(tree_of(piece.operator))
        elif row:
            row += writer.run("\N{EM SPACE}")
        row += writer.with_value(piece)
    if verdict:
        verdict_pen = replace(pen, colour=verdict_colour(verdict, SCHEME))
        row += _Writer(verdict_pen).words(f"\N{EN SPACE}{verdict}")
    return (
        '<a14:m><m:oMathPara><m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
        f"<m:oMath>{row}</m:oMath></m:oMathPara></a14:m>"
    )


def _set(**values: str) -> str:
    return "".join(f'<m:{name} m:val="{value}"/>' for name, value in values.items())


def _term_length(nodes: Sequence[Element]) -> int:
    """How many of them a sum or a minimum before them applies to."""
    ends = (index for index, node in enumerate(nodes) if node.text in _ENDS_A_TERM)
    return next(ends, len(nodes))


def _unspaced(nodes: list[Element]) -> list[Element]:
    """Office puts its own thin spaces around sums and functions."""
    return [
        node
        for index, node in enumerate(nodes)
        if not 0 < ems(node, "width") < 1
        or not any(map(is_function, nodes[max(index - 1, 0) : index + 2]))
    ]


@dataclass(frozen=True)
class _Writer:
    pen: Pen

    def run(self, words: str, style: str = "", is_italic: bool = False) -> str:
        look = replace(self.pen, font=FONT, is_italic=is_italic).properties()
        style = f"<m:rPr>{style}</m:rPr>" if style else ""
        return f"<m:r>{style}{look}<m:t>{escaped(words)}</m:t></m:r>"

    def words(self, words: str) -> str:
        return self.run(words, "<m:nor/>")

    def built(self, kind: str, settings: str = "", **parts: str) -> str:
        """A fraction, say. Its own strokes take their size and colour from `ctrlPr`."""
        look = replace(self.pen, font=FONT, is_italic=True).properties()
        inside = "".join(f"<m:{name}>{part}</m:{name}>" for name, part in parts.items())
        own = f"<m:{kind}Pr>{settings}<m:ctrlPr>{look}</m:ctrlPr></m:{kind}Pr>"
        return f"<m:{kind}>{own}{inside}</m:{kind}>"

    def with_value(self, piece: Piece) -> str:
        symbols = self.node(tree_of(piece.latex))
        if not piece.value:
            return symbols
        blue = replace(self.pen, colour=SCHEME.blue)
        value = _Writer(replace(blue, is_bold=True)).words(piece.value)
        underlined = _Writer(blue).built("bar", _set(pos="bot"), e=symbols)
        return self.built("limLow", e=underlined, lim=value)

    def node(self, node: Element) -> str:
        if (point := point_of(node)) and self.pen.colour != getattr(SCHEME, point):
            return _Writer(replace(self.pen, colour=getattr(SCHEME, point))).node(node)
        letters = node.text or ""
        match node.tag:
            case "mi" if is_variable(node):
                return self.run(_ITALICS[letters], is_italic=True)
            case "mi" | "mn" | "mo":
                is_name = letters.isalpha() and unicodedata.is_normalized("NFKC", letters)
                return self.run(
                    letters.replace("*", "\N{ASTERISK OPERATOR}"), _set(sty="p") if is_name else ""
                )
            case "mtext":
                return self.words(letters)
            case "mspace":
                return self.run("\N{EM SPACE}" if ems(node, "width") >= 1 else "\N{THIN SPACE}")
            case "mstyle" if node.get("displaystyle") == "false":
                smaller = f"<m:argPr>{_set(argSz='-1')}</m:argPr>"
                return self.built("box", e=smaller + self.row(list(node)))
            case "mrow" | "mstyle":
                return self.row(list(node))
            case "mfenced":
                ends = _set(begChr=node.attrib["open"], endChr=node.attrib["close"])
                return self.built("d", ends, e=self.row(list(node)))
            case "msub":
                return self.built("sSub", e=self.node(node[0]), sub=self.node(node[1]))
            case "msup":
                return self.built("sSup", e=self.node(node[0]), sup=self.node(node[1]))
            case "msubsup":
                base, below, above = map(self.node, node)
                return self.built("sSubSup", e=base, sub=below, sup=above)
            case "mfrac":
                return self.built("f", num=self.node(node[0]), den=self.node(node[1]))
            case "msqrt":
                return self.built("rad", _set(degHide="on"), deg="", e=self.row(list(node)))
            case "mover" if node[1].text == "~":
                return self.built("acc", _set(chr="\N{COMBINING TILDE}"), e=self.node(node[0]))
        raise ValueError(f"no Office math for <{node.tag}>")

    def row(self, nodes: list[Element]) -> str:
        """A sum or a function holds what it applies to. Office shows a box if that is empty."""
        nodes, written = _unspaced(nodes), ""
        while nodes:
            node, *nodes = nodes
            if is_function(node) and (length := _term_length(nodes)):
                if node.text in FUNCTIONS and nodes[0].tag == "mfenced":
                    length = 1
                written += self._applied(node, self.row(nodes[:length]))
                nodes = nodes[length:]
            else:
                written += self.node(node)
        return written

    def _applied(self, node: Element, body: str) -> str:
        """Limits stand beside their signs, since that is what the layout left room for."""
        base, *limits = scripts_of(node)
        if base.text != "∑":
            return self.built("func", fName=self.node(node), e=body)
        below, above = ("" if each is None else self.node(each) for each in limits)
        settings = _set(chr="∑", limLoc="subSup")
        settings += ("" if below else _set(subHide="on")) + ("" if above else _set(supHide="on"))
        return self.built("nary", settings, sub=below, sup=above, e=body)
