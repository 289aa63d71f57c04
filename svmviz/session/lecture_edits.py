"""The edits of the visitor's own lecture. None of them changes the session."""

import secrets
from dataclasses import replace

from svmviz.course.contents import NAMES
from svmviz.errors import InputError, Listed, Message
from svmviz.io.lecture import Lecture, Stop
from svmviz.io.lecture_file import to_file
from svmviz.model.scene import short
from svmviz.player import protocol
from svmviz.session.lectures import OWN, check_lesson_stop, read_lecture, ready_lectures
from svmviz.session.state import LAB, Session
from svmviz.session.stop_dialog import StopDialog
from svmviz.session.stops import lab_stop, lesson_stop
from svmviz.session.visit import Visit


def lecture_named(visit: Visit, name: str) -> Lecture:
    if name == OWN:
        return visit.own_lecture.lecture
    ready = ready_lectures(visit.session.language)
    if name not in ready:
        raise InputError("lecture.no_lecture", name=short(name), choices=Listed(ready))
    return ready[name]


def add(visit: Visit, edit: protocol.AddToLecture) -> Session:
    session = visit.session
    stop: Stop
    if session.page == LAB:
        stop = lab_stop(session, edit.place, edit.on_show)
    elif session.page in NAMES:
        stop = lesson_stop(session, edit.on_show)
        check_lesson_stop(stop)
    else:
        raise InputError("bad_message", reason=session.page)
    visit.dialog = StopDialog(visit, stop)
    return session


def edit_stop(visit: Visit, edit: protocol.EditStop) -> Session:
    lecture, index = visit.own_lecture.lecture, edit.index
    stops = list(lecture.stops)
    if index >= len(stops):
        raise InputError("lecture.changed")
    stop = stops.pop(index)
    if edit.action == "edit":
        visit.dialog = StopDialog(visit, stop, index)
        return visit.session
    if edit.action != "remove":
        stops.insert(index + 1 if edit.action == "later" else max(index - 1, 0), stop)
    visit.own_lecture.change(replace(lecture, stops=tuple(stops)))
    return visit.session


def retitle(visit: Visit, edit: protocol.RetitleLecture) -> Session:
    visit.own_lecture.change(replace(visit.own_lecture.lecture, title=edit.title))
    return visit.session


def open_file(visit: Visit, edit: protocol.OpenLectureFile) -> Session:
    _replace(visit, read_lecture(edit.data))
    return visit.session


def use(visit: Visit, edit: protocol.UseLecture) -> Session:
    if edit.action == "undo":
        visit.own_lecture.undo()
    elif edit.action == "save":
        visit.download = _file(visit, edit.name)
    else:
        _replace(visit, Lecture() if edit.action == "new" else lecture_named(visit, edit.name))
    return visit.session


def _replace(visit: Visit, lecture: Lecture) -> None:
    own = visit.own_lecture
    before = own.text
    own.change(lecture)
    if before not in ("", own.text, to_file(Lecture()).decode()):
        visit.confirmation = Message("lecture.replaced")


def _file(visit: Visit, name: str) -> protocol.Download:
    try:
        lecture = lecture_named(visit, name)
        text = to_file(lecture).decode()
    except InputError:
        if name != OWN:
            raise
        lecture, text = Lecture(), visit.own_lecture.text  # another release may read it
    return protocol.Download(id=secrets.token_hex(4), name=f"{lecture.file_stem}.json", text=text)
