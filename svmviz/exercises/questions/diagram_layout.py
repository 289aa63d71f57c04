"""Where each part of a diagram goes, in pixels from the top left, for any format to draw."""

from typing import NamedTuple

from svmviz.exercises.questions.diagram import Diagram, Dot, Place

LONGER_SIDE = 240  # inside the axes
LEFT, RIGHT, TOP, BOTTOM = 26, 24, 22, 20
DASHES = {"solid": (), "dashed": (6, 4), "dotted": (1.5, 3)}
FONT_SIZE, TITLE_SIZE = 13, 17
DISC_RADIUS, RING_RADIUS, MARK_OUTLINE = 4.5, 9.5, 1.3
TRIANGLE = (0, -6), (5.5, 3.5), (-5.5, 3.5)  # around a dot's place


class Stroke(NamedTuple):
    places: tuple[Place, ...]
    opacity: float = 1
    width: float = 1
    dashes: tuple[float, ...] = ()  # the lengths of a dash and a gap


class Label(NamedTuple):
    at: Place  # the middle of its baseline
    words: str
    size: int = FONT_SIZE
    is_bold: bool = False


class Layout(NamedTuple):
    size: tuple[int, int]
    strokes: list[Stroke]
    dots: list[Dot]
    labels: list[Label]


def laid_out(diagram: Diagram) -> Layout:
    (left, right), (low, high) = diagram.across, diagram.up
    unit = LONGER_SIDE / max(right - left, high - low)
    width, height = unit * (right - left), unit * (high - low)

    def at(place: Place) -> Place:
        return LEFT + unit * (place[0] - left), TOP + unit * (high - place[1])

    corners = (left, low), (right, low), (right, high), (left, high), (left, low)
    strokes = [Stroke(tuple(map(at, corners)), 0.5)]
    labels = [Label((LEFT + width / 2, TOP - 6), diagram.title, TITLE_SIZE, is_bold=True)]
    if diagram.has_grid:
        for k in range(left, right + 1):
            strokes.append(Stroke((at((k, low)), at((k, high))), 0.16 if k else 0.5))
            labels.append(Label((at((k, low))[0], TOP + height + 15), str(k).replace("-", "−")))
        for k in range(low, high + 1):
            strokes.append(Stroke((at((left, k)), at((right, k))), 0.16 if k else 0.5))
            labels.append(Label((LEFT - 13, at((left, k))[1] + 4), str(k).replace("-", "−")))
        labels.append(Label((LEFT + width + 13, TOP + height + 4), diagram.axes[0]))
        labels.append(Label((LEFT, TOP - 9), diagram.axes[1]))
    for places, style in diagram.curves:
        thickness = 1.8 if style == "solid" else 1.2
        strokes.append(Stroke(tuple(map(at, places)), width=thickness, dashes=DASHES[style]))
    dots = [dot._replace(at=at(dot.at)) for dot in diagram.dots]
    labels += [Label((dot.at[0] + 11, dot.at[1] - 7), dot.label, is_bold=True) for dot in dots]
    size = round(LEFT + width + RIGHT), round(TOP + height + BOTTOM)
    return Layout(size, strokes, dots, [label for label in labels if label.words])
