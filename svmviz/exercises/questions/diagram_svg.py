"""A diagram as SVG. It takes the colour of the text around it, so it suits any theme and paper."""

from collections.abc import Iterable
from html import escape

from svmviz.exercises.questions.diagram import Diagram, Dot, Place
from svmviz.exercises.questions.diagram_layout import (
    DISC_RADIUS,
    FONT_SIZE,
    MARK_OUTLINE,
    RING_RADIUS,
    TRIANGLE,
    Label,
    Stroke,
    laid_out,
)


def _points(places: Iterable[Place]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def _stroke(stroke: Stroke) -> str:
    look = f' opacity="{stroke.opacity}"' * (stroke.opacity != 1)
    look += f' stroke-width="{stroke.width}"' * (stroke.width != 1)
    if stroke.dashes:
        look += ' stroke-dasharray="{} {}"'.format(*stroke.dashes)
    return f'<polyline points="{_points(stroke.places)}" fill="none" stroke="currentColor"{look}/>'


def _dot(dot: Dot) -> str:
    mark = f'<circle r="{DISC_RADIUS}" fill="currentColor"/>'
    if dot.sign < 0:
        look = 'fill="var(--sv-paper, white)" stroke="currentColor"'
        mark = f'<path d="M{_points(TRIANGLE)}z" {look}/>'
    ring = f'<circle r="{RING_RADIUS}" fill="none" stroke="currentColor"/>' * dot.is_ringed
    place = f'transform="translate({_points([dot.at])})"'
    return f'<g {place} stroke-width="{MARK_OUTLINE}">{mark}{ring}</g>'


def _label(label: Label) -> str:
    look = f' font-size="{label.size}"' * (label.size != FONT_SIZE)
    if label.is_bold:  # a point's number, which a line may cross
        look += ' font-weight="650" paint-order="stroke"'
        look += ' stroke="var(--sv-paper, white)" stroke-width="3"'
    return f'<text x="{label.at[0]:.1f}" y="{label.at[1]:.1f}"{look}>{escape(label.words)}</text>'


def diagram_svg(diagram: Diagram, spoken: str) -> str:
    """`spoken` is what a screen reader says of it."""
    (width, height), strokes, dots, labels = laid_out(diagram)
    parts = [*map(_stroke, strokes), *map(_dot, dots), *map(_label, labels)]
    return (
        f'<svg class="sv-diagram" xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{escape(spoken)}" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="{FONT_SIZE}" text-anchor="middle" '
        f'fill="currentColor" stroke="none">{"".join(parts)}</svg>'
    )
