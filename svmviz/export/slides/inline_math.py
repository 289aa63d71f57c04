"""Mathematics as ordinary runs of text, which every slide program can show and edit."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from math import ceil
from typing import Literal, NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import Element

from svmviz.export.slides.deck import Text
from svmviz.export.slides.math_tree import SCRIPTED, ems, is_variable, point_of, scripts_of, tree_of

Level = Literal["", "_", "^"]
_FRACTIONS = {"1/2": "½", "1/4": "¼", "3/4": "¾"}  # those that every font has
_SCRIPTS = {
    level: {normalize("NFKC", letter): letter for letter in letters}
    for level, letters in {"_": "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙₜᵤᵥ", "^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵈⁿ"}.items()
}
_MARKS = ("′", "″", "*")  # which are raised already


class MathRun(NamedTuple):
    words: str
    is_italic: bool = False
    level: Level = ""
    point: str = ""  # i or j, if it has that point's colour


def math_runs(latex: str) -> list[MathRun]:
    """Any formula. One that is not simple is written on one line, as in (a + b)/2."""
    return [
        MathRun("".join(run.words for run in runs), *style)
        for style, runs in groupby(_runs(tree_of(latex), ""), lambda run: run[1:])
    ]


def is_simple(latex: str) -> bool:
    """Whether its runs look as the formula should."""
    return not any(map(_is_stacked, tree_of(latex).iter()))


def as_plain(text: Text) -> str:
    """For where styles may be lost, as in notes, in which 10² must not become 102."""
    return "".join(_plain_formula(words) if style == "math" else words for words, style in text)


def _plain_formula(latex: str) -> str:
    written = ""
    for level, runs in groupby(math_runs(latex), lambda run: run.level):
        words = "".join(run.words for run in runs)
        if level and set(words) <= _SCRIPTS[level].keys():
            written += "".join(_SCRIPTS[level][letter] for letter in words)
        else:
            written += f"{level}({words})" if level and len(words) > 1 else level + words
    return written


def _letters(node: Element | None) -> str:
    return "" if node is None else "".join(node.itertext())


def _as_character(node: Element) -> str:
    """A fraction such as ½, or nothing."""
    return _FRACTIONS.get("/".join(map(_letters, node)), "") if node.tag == "mfrac" else ""


def _is_stacked(node: Element) -> bool:
    _, below, above = scripts_of(node)
    scripts = [script for script in (below, above) if script is not None]
    return (
        (node.tag in ("mfrac", "msqrt", "mover") and not _as_character(node))
        or (len(scripts) == 2 and len(_letters(above)) > 1)
        or any(inner.tag in SCRIPTED for script in scripts for inner in script.iter())
    )


def _space(width: float) -> str:
    """The layout counts on no line ending inside a formula."""
    return "\N{NO-BREAK SPACE}" * ceil(2 * width)


def _runs(node: Element, level: Level) -> Iterator[MathRun]:
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            before, after = (_space(ems(node, side)) for side in ("lspace", "rspace"))
            yield MathRun(before + (node.text or "") + after, is_variable(node), level)
        case "mspace":
            yield MathRun(_space(ems(node, "width")), level=level)
        case "mrow" | "mstyle":
            yield from _row(node, level)
        case "mfenced":
            yield MathRun(node.attrib["open"], level=level)
            yield from _row(node, level)
            yield MathRun(node.attrib["close"], level=level)
        case "msub" | "msup" | "msubsup":
            point = point_of(node)
            yield from (run._replace(point=run.point or point) for run in _scripted(node, level))
        case "mfrac" if _as_character(node):
            yield MathRun(_as_character(node), level=level)
        case "mfrac":
            yield from _as_one(node[0], level)
            yield MathRun("/", level=level)
            yield from _as_one(node[1], level)
        case "msqrt":
            yield MathRun("√", level=level)
            yield from _as_one(node[0], level)
        case "mover" if node[1].text == "~":
            *rest, last = _runs(node[0], level)
            yield from (*rest, last._replace(words=last.words + "\N{COMBINING TILDE}"))
        case _:
            raise ValueError(f"no text for <{node.tag}>")


def _bracketed(runs: Iterable[MathRun], level: Level) -> Iterable[MathRun]:
    return MathRun("(", level=level), *runs, MathRun(")", level=level)


def _as_one(node: Element, level: Level) -> Iterable[MathRun]:
    """In brackets, unless it is a single thing."""
    runs = _runs(node, level)
    is_single = node.tag != "mrow" or (len(node) == 1 and node[0].tag != "mfrac")
    return runs if is_single else _bracketed(runs, level)


def _scripted(node: Element, level: Level) -> Iterator[MathRun]:
    base, below, above = scripts_of(node)
    yield from _runs(base, level)
    is_mark = _letters(above) in _MARKS
    if above is not None and is_mark:
        yield from _runs(above, level)
    scripts: dict[Level, Element | None] = {"_": below, "^": None if is_mark else above}
    for place, script in scripts.items():
        if script is not None and level:  # text has no script of a script
            yield from (MathRun(place, level=level), *_as_one(script, level))
        elif script is not None:
            yield from _runs(script, place)


def _row(row: Element, level: Level) -> Iterator[MathRun]:
    for node, after in zip_longest(row, row[1:]):
        is_factor = after is not None and not ems(after, "lspace") and after.text != ","
        if node.tag in ("mfrac", "msqrt") and not _as_character(node) and is_factor:
            yield from _bracketed(_runs(node, level), level)  # √2x would be read as √(2x)
        else:
            yield from _runs(node, level)
        if node.tag in SCRIPTED and after is not None and scripts_of(after)[0].text == "f":
            yield MathRun(_space(0.1), level=level)  # or its tail runs into the subscript
