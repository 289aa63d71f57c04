"""The lectures that can be opened by name, and whether a lecture fits the course."""

from functools import cache
from pathlib import Path

from svmviz.content import counted, text
from svmviz.course.contents import NAMES, lesson
from svmviz.course.lectures import SHIPPED, shipped
from svmviz.course.outline import passages
from svmviz.errors import InputError, Listed
from svmviz.io import lecture_file
from svmviz.io.formats import decoded
from svmviz.io.lecture import LabStop, Lecture, LessonStop, Stop
from svmviz.model.presets import names_in
from svmviz.model.scene import short
from svmviz.session.stops import PROBLEM

OWN = "mine"  # the name of the visitor's lecture in the making
PUBLISHED = Path(__file__).parents[1] / "published"  # only a built site has it


def read_lecture(data: bytes) -> Lecture:
    lecture_file.check_size(len(data))
    try:
        source = decoded(data)
    except InputError:
        raise InputError("lecture.other_file") from None
    lecture = lecture_file.from_json(source)
    for number, stop in enumerate(lecture.stops, 1):
        if isinstance(stop, LessonStop):
            with lecture_file.in_stop(number):
                check_lesson_stop(stop)
    return lecture


def lecture_in(path: Path) -> Lecture:
    try:
        with path.expanduser().open("rb") as file:
            return read_lecture(file.read(lecture_file.MOST_BYTES + 1))
    except OSError as error:
        raise InputError("lecture.in_file", path=path, reason=error.strerror) from None
    except InputError as error:
        raise InputError("lecture.in_file", path=path, reason=error) from None


def _check_name(kind: str, name: str, choices: list[str]) -> None:
    if name not in choices:
        raise InputError(f"lecture.no_{kind}", name=short(name), choices=Listed(choices))


def check_lesson_stop(stop: LessonStop) -> None:
    _check_name("lesson", stop.lesson, list(NAMES))
    parts = {part.name: part for part in lesson(stop.lesson).parts}
    _check_name("part", stop.part, list(parts))
    for line in filter(None, (stop.line, stop.last_line)):
        _check_name("line", line, lines_of(stop))
    if stop.line and not clicked_lines(stop):  # it ends before it starts
        raise InputError("lecture.entry", entry="last_line")
    task = parts[stop.part].task or lesson(stop.lesson).task
    if stop.points and stop.points.scene.settings.task != task:
        raise InputError("lecture.entry", entry="scene.task")
    if PROBLEM in stop.values:
        from svmviz.session import problems  # the Lab starts without the bank

        problems.problem_in(stop.lesson, str(stop.values[PROBLEM]))


def lines_of(stop: LessonStop) -> list[str]:
    """All those of its part."""
    return [p.line for p in passages(stop.lesson, "en") if p.part == stop.part and p.line]


def clicked_lines(stop: LessonStop) -> list[str]:
    """The newest line on arrival, and after each click."""
    lines = lines_of(stop)
    first = lines.index(stop.line) if stop.line else 0
    return lines[first : (lines.index(stop.last_line) if stop.last_line else first) + 1]


@cache
def _published() -> dict[str, Lecture]:
    return {file.stem: lecture_in(file) for file in sorted(PUBLISHED.glob("*.json"))}


def ready_lectures(language: str) -> dict[str, Lecture]:
    """Those that were published with this site, and those that come with svmviz."""
    return _published() | {name: shipped(name, language) for name in SHIPPED}


def stop_title(stop: Stop, language: str) -> str:
    return stop.title or subject_of(stop, language)


def subject_of(stop: Stop, language: str) -> str:
    """What it shows, in a few words."""
    if isinstance(stop, LessonStop):
        part = next(p for p in passages(stop.lesson, language) if p.part == stop.part)
        name = text(f"page.{stop.lesson}", language)
        return text("lecture.subject", language, first=name, second=part.part_title)
    return text(
        "lecture.subject", language, first=_points(stop, language), second=_place(stop, language)
    )


def _points(stop: LabStop, language: str) -> str:
    saved = stop.saved
    if saved.preset:
        return text(f"preset.{saved.preset}", language)
    source = names_in(saved.scene, language).source
    return source or counted("points", len(saved.scene.points), language)


def _place(stop: LabStop, language: str) -> str:
    step, mode = stop.saved.step, stop.saved.display.mode
    if mode != "train":
        return text(f"mode.{mode}", language)
    if not step:
        return text("lecture.at_the_start" if step == 0 else "lecture.at_the_result", language)
    return text("lecture.at_step", language, step=f"{step:,}")
