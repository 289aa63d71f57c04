"""Plays the part of a lesson that a stop is at, and makes a still figure of each picture."""

from dataclasses import replace
from typing import NamedTuple

from svmviz.content import catalogue, text
from svmviz.course.board import Board, Picture, Unsuitable
from svmviz.course.lesson import Part
from svmviz.course.outline import outline
from svmviz.errors import InputError
from svmviz.explain.lines import Sentence, say
from svmviz.explain.notation import Notation
from svmviz.export.plane_figure import plane_figure, with_handles
from svmviz.export.slides.deck import Figure, Text
from svmviz.export.slides.inline_math import as_plain
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.spans import joined, sentence_spans, spans_of
from svmviz.figures.theme import Layout, merged
from svmviz.io.lecture import Camera, LessonStop
from svmviz.model.solve_job import SolveJob
from svmviz.player.static_data import ShownPoints
from svmviz.session import pages, plane
from svmviz.session.playing import asked_step, empty_board, look_of
from svmviz.session.state import Session
from svmviz.session.stops import session_at

SOLID_ASPECT = 1.3  # of a figure in three dimensions
# The Lab's traces that a plane with no caption of its own explains, where it has them.
EXPLAINED = (
    "boundary", "margin_positive", "machines", "free", "support", "bound", "slack", "outliers",
    "region_tied",
)  # fmt: skip


class Played(NamedTuple):
    session: Session
    part: Part
    board: Board


def played(stop: LessonStop, options: DeckOptions) -> Played:
    session = session_at(stop, options.language)
    job = SolveJob(session.workspace.on_show) if pages.question_of(session) else None
    while job and not job.advance():
        pass
    part, values = pages.open_part(session), dict(pages.lesson_state(session).values)
    board = empty_board(session, options.theme, values, asked=asked_step(session, job))
    if trouble := part.play(board):
        raise _refusal(trouble, stop, options.language)
    return Played(session, part, board)


def _refusal(trouble: Unsuitable, stop: LessonStop, language: str) -> InputError:
    title = spans_of(outline(stop.lesson, language)[stop.part][0].part_title)
    reason = sentence_spans(trouble.sentence, language)
    return InputError("figure.unsuitable", part=as_plain(title), reason=as_plain(reason))


def stills_of(played: Played, stop: LessonStop, options: DeckOptions) -> tuple[Figure, ...]:
    """In the page's order, which has the plane first."""
    board = played.board
    figures = [
        _figure(board, picture, stop.cameras.get(index), options)
        for index, picture in enumerate(board.figures)
    ]
    on_plane = board.on_plane or (Picture() if played.part.uses_points and not figures else None)
    return (_plane(played, on_plane, options), *figures) if on_plane else tuple(figures)


def _seen_from(layout: Layout, camera: Camera) -> Layout:
    vectors = {name: dict(zip("xyz", at, strict=True)) for name, at in camera._asdict().items()}
    return merged(layout, {"scene": {"camera": vectors}})


def _figure(board: Board, picture: Picture, camera: Camera | None, options: DeckOptions) -> Figure:
    assert picture.figure is not None
    assert picture.caption
    layout = with_handles(picture.figure.layout.to_plotly_json(), picture.handles, board.theme)
    is_solid = "scene" in layout
    plot = {
        "data": [trace.to_plotly_json() for trace in picture.figure.data],
        "layout": _seen_from(layout, camera) if camera and is_solid else layout,
    }
    aspect = SOLID_ASPECT if is_solid else 1.0 if "scaleanchor" in layout["yaxis"] else None
    return Figure(plot, _caption(picture.caption, options), picture.weight, aspect)


def _plane(played: Played, picture: Picture, options: DeckOptions) -> Figure:
    session, _, board = played
    look, scene = look_of(session), plane.shown_history(session).present.scene
    figure = plane_figure(
        look, options.theme, ShownPoints.of(scene, board.language), board.view, picture.model,
        [trace.to_plotly_json() for trace in picture.traces], picture.handles,
    )  # fmt: skip
    caption = _caption(picture.caption, options) if picture.caption else ()
    if not (caption or board.figures):  # beside others it has no room for a legend
        caption = _legend(picture, Notation(look.task), board.language)
    return replace(figure, caption=caption, weight=picture.weight)


def _caption(caption: Sentence, options: DeckOptions) -> Text:
    """One that asks for a drag has other words on a slide. So has one that names a lost colour."""
    kinds = ("grey", "still") if options.is_grey else ("still",)
    keys = [*(f"figure.{kind}.{caption.key}" for kind in kinds), caption.key]
    key = next(key for key in keys if key in catalogue())
    return sentence_spans(caption._replace(key=key), options.language)


def _legend(picture: Picture, notation: Notation, language: str) -> Text:
    names = [name for name in EXPLAINED if len(picture.model.get(f"plane.{name}", {}).get("x", ()))]
    if picture.is_hard_margin:  # where every support vector is free
        names = ["support" if name == "free" else name for name in names]
    sentences = [sentence_spans(say(f"figure.key.{name}", notation), language) for name in names]
    return joined(sentences, text("figure.between_sentences", language))
