"""`--lesson`, with the points that it is given."""

import argparse
import sys
from dataclasses import replace

from svmviz.cli import controls, scenes
from svmviz.cli.export_flags import OF_A_SOURCE, refuse
from svmviz.cli.words import language, text
from svmviz.course.contents import lesson
from svmviz.course.lesson import Part
from svmviz.decks.lecture_deck import lesson_lecture
from svmviz.decks.lesson_slides import needs_points
from svmviz.decks.survey import on_own_examples
from svmviz.errors import InputError, Listed, Message
from svmviz.io.lecture import Lecture, LessonStop
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import Scene
from svmviz.model.tasks import task_named


def lecture_of(args: argparse.Namespace, is_deck: bool) -> Lecture:
    """For a single figure, it has only the parts that take all that was given."""
    name, _, part = args.lesson.partition("/")
    lecture = lesson_lecture(name, language.get(), part or None)
    settings = controls.asked_for(args.set or [])
    has_points = args.file is not None or args.preset is not None

    def is_drawn(stop: LessonStop) -> bool:
        return needs_points(stop) or not is_deck

    if has_points:
        takers = [s for s in _stops(lecture) if is_drawn(s) and _takes_points(s, bool(part))]
        stop = _with_points(takers, args)
        if part:  # whether they suit it may depend on the controls, so the plan judges that
            lecture = replace(lecture, stops=(stop,))
        else:
            lecture = lesson_lecture(name, language.get(), shown=stop)
    else:
        refuse(args, OF_A_SOURCE, "needs_points")

    moved = iter(controls.applied([*filter(is_drawn, _stops(lecture))], settings))
    stops = [next(moved) if is_drawn(stop) else stop for stop in _stops(lecture)]
    if is_deck:
        _tell_where_unused(lecture)
    else:
        stops = [s for s in stops if bool(s.points) == has_points and {*settings} <= {*s.values}]
        if not stops:
            raise InputError("slides.no_one_part", name=name)
    return replace(lecture, stops=tuple(stops))


def _stops(lecture: Lecture) -> list[LessonStop]:
    return [stop for stop in lecture.stops if isinstance(stop, LessonStop)]


def _part(stop: LessonStop) -> Part:
    return next(part for part in lesson(stop.lesson).parts if part.name == stop.part)


def _task(stop: LessonStop) -> str:
    return _part(stop).task or lesson(stop.lesson).task


def _takes_points(stop: LessonStop, is_alone: bool) -> bool:
    """A part's own example is replaced only if that part alone is asked for."""
    return _part(stop).uses_points if is_alone else _part(stop).is_shared


def _with_points(takers: list[LessonStop], args: argparse.Namespace) -> LessonStop:
    """The first whose task they are for."""
    if not takers:
        raise InputError("slides.takes_no_points", name=args.lesson)
    flags = {task_named(_task(stop)).flag for stop in takers}
    given = scenes.points_of(args, flags.pop() if len(flags) == 1 else None)
    for stop in takers:
        if _task(stop) == given.settings.task:
            scene = Scene(given.points, given.settings, names=given.names)
            return replace(stop, points=SavedScene(scene))
    wanted = Listed(Message(f"slides.points.{task}") for task in dict.fromkeys(map(_task, takers)))
    found = Message(f"slides.points.{given.settings.task}")
    raise InputError("slides.other_task", name=args.lesson, wanted=wanted, found=found)


def _tell_where_unused(lecture: Lecture) -> None:
    if parts := [f"{stop.lesson}/{stop.part}" for stop in on_own_examples(lecture)]:
        print(text("slides.own_examples", parts=", ".join(parts)), file=sys.stderr)
