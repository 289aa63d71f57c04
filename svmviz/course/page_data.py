"""Turns a filled board into what the page draws."""

from typing import Any

import numpy as np

from svmviz.content import text
from svmviz.course import contents
from svmviz.course.board import Board, Picture, Unsuitable
from svmviz.course.controls import LessonControl
from svmviz.course.digits import Digits
from svmviz.course.lesson import Lesson, Part
from svmviz.course.prose import prose
from svmviz.course.sides import fitting_digits
from svmviz.explain.verdict import Notice
from svmviz.player import protocol
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json


def unsuitable_notice(reason: Unsuitable, part: Part, can_undo: bool) -> Notice:
    remedies: tuple[str, ...] = ("other_class",) if reason.key == "one_class" else ()
    if part.uses_points:
        remedies += ("fitting_set" if part.is_shared else "start_again",) + ("undo",) * can_undo
    return Notice(reason.sentence, remedies)


def page_data(lesson: Lesson, part: Part, board: Board, markup: Markup) -> Json:
    words, digits = prose(lesson.name, board.language), fitting_digits(board.equations.values())
    pictures = [_picture(board, picture, markup) for picture in board.figures]
    # With nothing else to show, the plane is where the points can be put right.
    plane = board.on_plane or (Picture() if part.uses_points and not pictures else None)
    return {
        "lesson": lesson.name,
        "part": part.name,
        "title": words.title,
        "question": words.question if part is lesson.parts[0] else "",
        "parts": {each.name: words.sections[each.name].title for each in lesson.parts},
        "optional": [name for name, section in words.sections.items() if section.is_optional],
        "prose": words.sections[part.name].html,
        "next": _next_lesson(lesson.name, board.language),
        "values": equation_values(board, digits),
        "broken": [
            f"{key} {piece}"
            for key, sides in board.equations.items()
            for piece, holds in sides.verdict_by_piece.items()
            if not holds and key not in board.goals
        ],
        "words": slot_words(board, digits),
        "inserts": {
            name: [markup(line) for line in lines] for name, lines in board.inserts.items()
        },
        "readout": [markup(sentence) for sentence in board.readouts],
        "controls": [_control(control, markup) for control in board.controls],
        "plane": plane and _picture(board, plane, markup),
        "figures": pictures,
        "traces": plane.model if plane else {},
    }


def _control(control: LessonControl, markup: Markup) -> protocol.Control:
    details = control.details | {"options": list(control.details.get("options", {}).items())}
    shape: dict[str, Any] = {"kind": control.kind, "value": control.value, **details}
    return protocol.Control(name=control.name, label=markup.html(control.label), **shape)


def _next_lesson(name: str, language: str) -> Json | None:
    if (following := contents.following(name)) is None:
        return None
    first_part = next(iter(prose(following, language).sections))
    return {
        "address": f"{following}?part={first_part}",
        "title": text(f"page.{following}", language),
    }


def slot_words(board: Board, digits: Digits) -> dict[str, str]:
    """A number that an equation shows too has the same digits in the prose."""
    numbers = board.slot_numbers.items()
    return board.slots | {name: digits.written(v) for name, v in numbers if v in digits}


def equation_values(board: Board, digits: Digits) -> dict[str, str]:
    """Under "KEY INDEX" for each piece of an equation, and "KEY verdict"."""
    values: dict[str, str] = {}
    for key, sides in board.equations.items():
        values |= {f"{key} {index}": value for index, value in enumerate(sides.texts(digits))}
        verdicts = sides.verdicts
        failed = text("course.not_yet", board.language) if key in board.goals else "✗"
        values[f"{key} verdict"] = "" if not verdicts else "✓" if all(verdicts) else failed
    return values


def _picture(board: Board, picture: Picture, markup: Markup) -> Json:
    handles = [
        handle._asdict()
        | {"at": np.asarray(handle.at, float), "spoken": board.text(f"handle.{handle.name}")}
        for handle in picture.handles
    ]
    traces = picture.figure.data if picture.figure else picture.traces
    return {
        "caption": [markup(picture.caption)] if picture.caption else [],
        "data": [trace.to_plotly_json() for trace in traces],
        "layout": picture.figure.layout.to_plotly_json() if picture.figure else {},
        "handles": handles,
        "weight": picture.weight,
        "isHardMargin": picture.is_hard_margin,
    }
