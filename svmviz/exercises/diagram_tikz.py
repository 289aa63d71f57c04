"""A question's diagram in TikZ, so that a paper's LaTeX needs no other file."""

import re

from svmviz.exercises.questions.diagram import Diagram, Dot, Place
from svmviz.export.latex import escaped

STYLES = {"solid": "thick", "dashed": "dashed", "dotted": "thick, dotted"}
_UNSUNK = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def _at(place: Place) -> str:
    return "({:g},{:g})".format(*(round(float(each), 3) for each in place))


def _words(words: str, language: str) -> str:
    parts = re.split("([₀-₉]+)", words)
    parts[::2] = [escaped(part, language) for part in parts[::2]]
    parts[1::2] = [f"$_{{{part.translate(_UNSUNK)}}}$" for part in parts[1::2]]
    return "".join(parts)


def _dot(dot: Dot, language: str) -> str:
    at = _at(dot.at)
    mark = rf"\fill {at} circle[radius=2.6pt];"
    if dot.sign < 0:
        mark = rf"\draw[fill=white] {at} +(0pt,3.6pt) -- +(3.3pt,-2pt) -- +(-3.3pt,-2pt) -- cycle;"
    ring = rf" \draw {at} circle[radius=5.6pt];" * dot.is_ringed
    label = rf" \node[shift={{(7pt,7pt)}}] at {at} {{\bfseries {_words(dot.label, language)}}};"
    return mark + ring + label * bool(dot.label)


def diagram_tikz(diagram: Diagram, centimetres: float, language: str) -> str:
    """Its longer side is that long, inside the axes."""
    (left, right), (low, high) = diagram.across, diagram.up
    unit = f"{centimetres / max(right - left, high - low):.3f}cm"
    first, last = _at((left, low)), _at((right, high))
    parts = [rf"\begin{{tikzpicture}}[x={unit}, y={unit}, font=\scriptsize]"]
    if diagram.has_grid:
        across, up = (_words(name, language) for name in diagram.axes)
        parts += [
            rf"\foreach \k in {{{left},...,{right}}} \draw[black!20] (\k,{high}) -- (\k,{low})"
            r" node[black, below] {$\k$};",
            rf"\foreach \k in {{{low},...,{high}}} \draw[black!20] ({right},\k) -- ({left},\k)"
            r" node[black, left] {$\k$};",
            rf"\node[right] at {_at((right, low))} {{{across}}};",
            rf"\node[above] at {_at((left, high))} {{{up}}};",
        ]
        parts += [rf"\draw[gray] (0,{low}) -- (0,{high});"] * (left < 0 < right)
        parts += [rf"\draw[gray] ({left},0) -- ({right},0);"] * (low < 0 < high)
    parts.append(rf"\draw[gray] {first} rectangle {last};")
    for places, style in diagram.curves:
        path = "\n  -- ".join(map(_at, places))
        parts.append(rf"\draw[{STYLES[style]}] {path};")
    parts += [_dot(dot, language) for dot in diagram.dots]
    if diagram.title:
        top, title = _at(((left + right) / 2, high)), _words(diagram.title, language)
        parts.append(rf"\node[above, font=\bfseries] at {top} {{{title}}};")
    return "\n".join([*parts, r"\end{tikzpicture}"])
