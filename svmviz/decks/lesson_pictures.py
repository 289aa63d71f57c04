"""Plays the part of a lesson that a stop is at, and makes a still figure of each picture."""

from dataclasses import replace
from typing import NamedTuple

from svmviz.content import catalogue, text
from svmviz.course.board import Board, Picture, Unsuitable
from svmviz.course.lesson import Part
from svmviz.errors import InputError
from svmviz.explain.lines import Sentence, say
from svmviz.explain.notation import Notation
from svmviz.export.plane_figure import plane_figure, with_handles
from svmviz.export.slides.deck import Figure, Text
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.spans import joined, sentence_spans
from svmviz.figures.theme import Layout, merged
from svmviz.io.lecture import Camera, LessonStop
from svmviz.model.solve_job import SolveJob
from svmviz.player.static_data import ShownPoints
from svmviz.session import pages, plane
from svmviz.session.playing import asked_step, empty_board, look_of
from svmviz.session.state import Session
from svmviz.session.stops import session_at

SOLID_ASPECT = 1.2  # of a figure in three dimensions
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
    lesson, reason = text(f"page.{stop.lesson}", language), trouble.sentence.plain(language)
    return InputError("figure.unsuitable", lesson=lesson, part=stop.part, reason=reason)


def stills_of(played: Played, stop: LessonStop, options: DeckOptions) -> tuple[Figure, ...]:
    """In the page's order, which has the plane first."""
    board = played.board
    figures = [
        _figure(board, picture, stop.cameras.get(index))
        for index, picture in enumerate(board.figures)
    ]
    on_plane = board.on_plane or (Picture() if played.part.uses_points and not figures else None)
    return (_plane(played, on_plane, options.theme), *figures) if on_plane else tuple(figures)


def seen_from(layout: Layout, camera: Camera) -> Layout:
    vectors = {name: dict(zip("xyz", at, strict=True)) for name, at in camera._asdict().items()}
    return merged(layout, {"scene": {"camera": vectors}})


def _figure(board: Board, picture: Picture, camera: Camera | None) -> Figure:
    assert picture.figure is not None
    assert picture.caption
    layout = with_handles(picture.figure.layout.to_plotly_json(), picture.handles, board.theme)
    is_solid = "scene" in layout
    plot = {
        "data": [trace.to_plotly_json() for trace in picture.figure.data],
        "layout": seen_from(layout, camera) if camera and is_solid else layout,
    }
    aspect = SOLID_ASPECT if is_solid else 1.0 if "scaleanchor" in layout["yaxis"] else None
    return Figure(plot, _caption(picture.caption, board.language), picture.weight, aspect)


def _plane(played: Played, picture: Picture, theme: str) -> Figure:
    session, _, board = played
    look, scene = look_of(session), plane.shown_history(session).present.scene
    figure = plane_figure(
        look, theme, ShownPoints.of(scene, board.language), board.view, picture.model,
        [trace.to_plotly_json() for trace in picture.traces], picture.handles,
    )  # fmt: skip
    caption = (
        _caption(picture.caption, board.language)
        if picture.caption
        else _legend(picture, Notation(look.task), board.language)
    )
    return replace(figure, caption=caption, weight=picture.weight)


def _caption(caption: Sentence, language: str) -> Text:
    """One that asks for a drag or a click has other words for a slide."""
    still = f"figure.still.{caption.key}"
    return sentence_spans(
        caption._replace(key=still) if still in catalogue() else caption, language
    )


def _legend(picture: Picture, notation: Notation, language: str) -> Text:
    names = [name for name in EXPLAINED if len(picture.model.get(f"plane.{name}", {}).get("x", ()))]
    if picture.is_hard_margin:  # where every support vector is free
        names = ["support" if name == "free" else name for name in names]
    sentences = [sentence_spans(say(f"figure.key.{name}", notation), language) for name in names]
    return joined(sentences, text("figure.between_sentences", language))
