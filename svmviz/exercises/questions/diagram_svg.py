"""A diagram as SVG. It takes the colour of the text around it, so it suits any theme and paper."""

from html import escape

from svmviz.exercises.questions.diagram import Diagram, Dot, Place

LONGER_SIDE = 240  # px, inside the axes
LEFT, RIGHT, TOP, BOTTOM = 26, 24, 22, 20
DASHES = {"solid": "none", "dashed": "6 4", "dotted": "1.5 3"}


def _text(x: float, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {more}>{escape(words)}</text>'


def _dot(dot: Dot, x: float, y: float) -> str:
    mark = '<circle r="4.5" fill="currentColor"/>'
    if dot.sign < 0:
        mark = '<path d="M0 -6l5.5 9.5h-11z" fill="var(--sv-paper, white)" stroke="currentColor"/>'
    ring = '<circle r="9.5" fill="none" stroke="currentColor"/>' * dot.is_ringed
    label = _text(11, -7, dot.label, 'font-weight="650"')
    return f'<g transform="translate({x:.1f} {y:.1f})" stroke-width="1.3">{mark}{ring}{label}</g>'


def diagram_svg(diagram: Diagram, spoken: str) -> str:
    """`spoken` is what a screen reader says of it."""
    (left, right), (low, high) = diagram.across, diagram.up
    unit = LONGER_SIDE / max(right - left, high - low)
    width, height = unit * (right - left), unit * (high - low)

    def at(place: Place) -> Place:
        return LEFT + unit * (place[0] - left), TOP + unit * (high - place[1])

    def line(places: tuple[Place, ...], look: str) -> str:
        points = " ".join("{:.1f},{:.1f}".format(*at(place)) for place in places)
        return f'<polyline points="{points}" fill="none" stroke="currentColor" {look}/>'

    corners = (left, low), (right, low), (right, high), (left, high), (left, low)
    parts = [line(corners, 'opacity="0.5"')]
    for k in range(left, right + 1) if diagram.has_grid else ():
        parts.append(line(((k, low), (k, high)), f'opacity="{0.16 if k else 0.5}"'))
        parts.append(_text(at((k, low))[0], TOP + height + 15, str(k).replace("-", "−")))
    for k in range(low, high + 1) if diagram.has_grid else ():
        parts.append(line(((left, k), (right, k)), f'opacity="{0.16 if k else 0.5}"'))
        parts.append(_text(LEFT - 13, at((left, k))[1] + 4, str(k).replace("-", "−")))
    for places, style in diagram.curves:
        thickness = 1.8 if style == "solid" else 1.2
        parts.append(line(places, f'stroke-width="{thickness}" stroke-dasharray="{DASHES[style]}"'))
    parts += [_dot(dot, *at(dot.at)) for dot in diagram.dots]
    if diagram.has_grid:
        parts.append(_text(LEFT + width + 13, TOP + height + 4, diagram.axes[0]))
        parts.append(_text(LEFT, TOP - 9, diagram.axes[1]))
    parts.append(
        _text(LEFT + width / 2, TOP - 6, diagram.title, 'font-size="17" font-weight="650"')
    )
    size = f"{LEFT + width + RIGHT:.0f}", f"{TOP + height + BOTTOM:.0f}"
    return (
        f'<svg class="sv-diagram" xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{escape(spoken)}" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {" ".join(size)}" font-size="13" text-anchor="middle" fill="currentColor" '
        f'stroke="none">{"".join(parts)}</svg>'
    )
