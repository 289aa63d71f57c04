"""The page of lectures, as HTML. Titles and notes are the user's, so all words are escaped."""

import json
from html import escape

from svmviz.content import counted, text
from svmviz.errors import InputError
from svmviz.explain.notation import PLAIN
from svmviz.io.lecture import LONGEST_TITLE, LabStop, Lecture, Stop
from svmviz.io.lecture_file import MOST_BYTES
from svmviz.player.assets import translated
from svmviz.session.lectures import OWN, clicked_lines, ready_lectures, stop_title, subject_of
from svmviz.session.own_lecture import OwnLecture

_ARROWS = {"earlier": "↑", "later": "↓", "edit": "✎", "remove": "✕"}


def _clicks(stop: Stop) -> int:
    return max(len(stop.places if isinstance(stop, LabStop) else clicked_lines(stop)), 1)


class LecturesHtml:
    def __init__(self, language: str) -> None:
        self._language = language

    def page(self, own: OwnLecture, fault: InputError | None) -> str:
        ready = "".join(self._ready(*each) for each in ready_lectures(self._language).items())
        return (
            translated("icons.html", self._language, PLAIN)
            + f"<h1>{self._words('page.lectures')}</h1><p>{self._words('lecture.intro')}</p>"
            + self._alert(fault)
            + f'<h2>{self._words("lecture.ready")}</h2><ul class="sv-ready">{ready}</ul>'
            + (f"<section data-own>{self._own(own)}</section>" if own.is_known else "")
        )

    def _words(self, key: str, **values: object) -> str:
        return escape(text(key, self._language, **values))

    def _alert(self, fault: InputError | None) -> str:
        return f'<p role="alert">{escape(fault.told(self._language))}</p>' if fault else ""

    def _button(self, key: str, edit: dict[str, object], is_off: bool = False) -> str:
        attributes = f'data-sends="{escape(json.dumps(edit))}"' + " disabled" * is_off
        return f"<button {attributes}>{self._words(key)}</button>"

    def _use(self, action: str, name: str, is_off: bool = False) -> str:
        edit: dict[str, object] = {"kind": "lecture", "action": action, "name": name}
        return self._button(f"lecture.{action}", edit, is_off)

    def _ways_out(self, name: str, lecture: Lecture) -> str:
        off = " disabled" * (not lecture.stops)
        return (
            f'<button class="sv-main" data-presents="{escape(name)}"{off}>'
            f"{self._words('lecture.present')}</button>"
            f'<button data-exports="{escape(name)}"{off}>{self._words("lecture.export")}</button>'
        )

    def _length(self, lecture: Lecture) -> str:
        counts = {"stops": len(lecture.stops), "clicks": sum(map(_clicks, lecture.stops))}
        return " · ".join(counted(key, count, self._language) for key, count in counts.items())

    def _ready(self, name: str, lecture: Lecture) -> str:
        buttons = self._ways_out(name, lecture) + self._use("save", name) + self._use("copy", name)
        return (
            f'<li data-lecture="{escape(name)}"><h3>{escape(lecture.title or name)}</h3>'
            f'<p>{self._length(lecture)}</p><div class="sv-actions">{buttons}</div></li>'
        )

    def _own(self, own: OwnLecture) -> str:
        try:
            lecture = own.lecture
            body = self._stops(lecture)
        except InputError as error:
            lecture, body = Lecture(), self._alert(error)
        buttons = (
            self._ways_out(OWN, lecture)
            + self._use("save", OWN, not own.text)
            + f'<button data-opens="{MOST_BYTES}">{self._words("lecture.open")}</button>'
            + self._use("new", OWN, not own.text)
            + self._use("undo", OWN, not own.past)
        )
        return (
            f'<h2>{self._words("lecture.own")}</h2><div class="sv-actions">'
            f'<input type="text" data-title value="{escape(lecture.title)}" '
            f'maxlength="{LONGEST_TITLE}" aria-label="{self._words("lecture.own_title")}" '
            f'placeholder="{self._words("lecture.untitled")}">{buttons}</div>{body}'
        )

    def _stops(self, lecture: Lecture) -> str:
        if not lecture.stops:
            return f'<p>{self._words("lecture.empty")} <svg><use href="#sv-add-stop"/></svg></p>'
        count = len(lecture.stops)
        rows = "".join(self._stop(stop, index, count) for index, stop in enumerate(lecture.stops))
        return (
            f'<ol class="sv-stops">{rows}</ol><p>{self._length(lecture)} · '
            f"<span data-kept>{self._words('lecture.kept')}</span>"
            f"<b data-not-kept>{self._words('lecture.not_kept')}</b></p>"
        )

    def _stop(self, stop: Stop, index: int, count: int) -> str:
        def named(key: str) -> str:
            words = self._words(key, number=index + 1)
            return f'aria-label="{words}" title="{words}"'

        buttons = (
            f'<button data-presents="{OWN}" data-stop="{index}" {named("lecture.show_stop")}>'
            '<svg><use href="#sv-play"/></svg></button>'
        )
        for action, sign in _ARROWS.items():
            edit = escape(json.dumps({"kind": "stop", "action": action, "index": index}))
            is_off = (action, index) in (("earlier", 0), ("later", count - 1))
            attributes = named(f"lecture.stop.{action}") + " disabled" * is_off
            buttons += f'<button data-sends="{edit}" {attributes}>{sign}</button>'
        about = [subject_of(stop, self._language)] if stop.title else []
        about.append(counted("clicks", _clicks(stop), self._language))
        note = f"<p>{escape(stop.note)}</p>" if stop.note else ""
        return (
            f"<li><div><b>{escape(stop_title(stop, self._language))}</b> "
            f"<small>{escape(' · '.join(about))}</small>{note}</div>"
            f'<div class="sv-group">{buttons}</div></li>'
        )
