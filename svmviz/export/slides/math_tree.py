"""LaTeX as a MathML tree in which brackets hold their contents, as they do in Office."""

from functools import cache
from xml.etree.ElementTree import Element, fromstring

from svmviz.player.markup import mathml
from svmviz.player.spacing import FUNCTIONS

SCRIPTED = ("msub", "msup", "msubsup")
_OPENING, _CLOSING, _BARS = set("([{⌊"), set(")]}⌋"), set("|‖")


@cache
def tree_of(latex: str) -> Element:
    """An `mrow`, spaced and coloured as on the page. It is shared, so it must not be changed."""
    return _tidied(fromstring(mathml(latex or "{}"))[0])


def point_of(node: Element) -> str:
    """The point of the pair, i or j, whose colour it has. Most have none."""
    return {"sv-i": "i", "sv-j": "j"}.get(node.get("class", ""), "")


def scripts_of(node: Element) -> tuple[Element, Element | None, Element | None]:
    """The base, the subscript and the superscript."""
    if node.tag not in SCRIPTED:
        return node, None, None
    below = None if node.tag == "msup" else node[1]
    return node[0], below, None if node.tag == "msub" else node[-1]


def is_function(node: Element) -> bool:
    """Or a sum: something that applies to what follows it."""
    base = scripts_of(node)[0]
    return base.tag == "mo" and base.text in (*FUNCTIONS, "∑")


def is_variable(node: Element) -> bool:
    """Whether it is set in italics, which a capital Greek letter is not."""
    letter = node.text or ""
    is_letter = len(letter) == 1 and (letter.isascii() or "α" <= letter <= "ω") and letter.isalpha()
    return node.tag == "mi" and is_letter and node.get("mathvariant") != "normal"


def ems(node: Element, length: str) -> float:
    return float(node.get(length, "0").removesuffix("em"))


def _tidied(node: Element) -> Element:
    children = [_tidied(child) for child in node]
    if node.tag in ("mrow", "mstyle"):
        children = _fenced([each for each in children if each.tag != "mi" or each.text])
    node[:] = children
    return node


def _fenced(row: list[Element]) -> list[Element]:
    """A bracket that has no partner is left as it is."""
    done: list[Element] = []
    opened: list[int] = []
    for node in row:
        base = scripts_of(node)[0]  # the square of a norm comes as the square of its last bar
        sign = base.text if base.tag == "mo" else ""
        last = done[opened[-1]].text if opened else None
        if (sign in _CLOSING and last in _OPENING) or (sign in _BARS and sign == last):
            start = opened.pop()
            fence = Element("mfenced", open=last or "", close=sign or "")
            fence.extend(done[start + 1 :])
            if node is not base:
                node[0] = fence
            done[start:] = [fence if node is base else node]
        else:
            if node is base and sign in _OPENING | _BARS:
                opened.append(len(done))
            done.append(node)
    return done
