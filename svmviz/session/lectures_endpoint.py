"""The page of lectures. It lists them, and presents one.

Each stop on show, or being made ready, is a visit of its own. So the visitor's session has no
part in it, and a stop that is shown again is as it was saved.
"""

from typing import Any

from msgspec.structs import replace

from svmviz.errors import InputError
from svmviz.explain.notation import PLAIN
from svmviz.io.lecture import LabStop, Lecture, Stop
from svmviz.player.assets import translated
from svmviz.player.markup import Markup
from svmviz.player.protocol import (
    Edit,
    LecturesPage,
    OnShow,
    OpenLectureFile,
    Place,
    Reply,
    Request,
    ShownStop,
    StopOutline,
)
from svmviz.session.endpoint import Endpoint
from svmviz.session.form import COLOURS
from svmviz.session.lab_endpoint import LabEndpoint
from svmviz.session.lecture_edits import lecture_named
from svmviz.session.lectures import OWN, clicked_lines, stop_title
from svmviz.session.lectures_html import LecturesHtml
from svmviz.session.lesson_endpoint import LessonEndpoint
from svmviz.session.stops import session_at
from svmviz.session.visit import Visit

MOST_AT_ONCE = 4  # the stop on show, its two neighbours, and one that is jumped to


class LecturesEndpoint(Endpoint):
    def __init__(self) -> None:
        super().__init__()
        self._fault: InputError | None = None  # of a file, or of a lecture that was asked for
        self._presented: Lecture | None = None  # as it was at its start
        self._stops: dict[str, tuple[Visit, Endpoint]] = {}  # the longest idle first

    def respond(self, visit: Visit, request: Request) -> Reply:
        if request.stop is None:
            return super().respond(visit, request)
        reply = super().respond(visit, replace(request, edits=[], position=None))
        if request.visit != visit.name or not (found := self._stop(visit, request, request.stop)):
            return replace(reply, ack=0, stop=request.stop.id)  # the tab restores its session first
        stop_visit, endpoint = found
        own = replace(request, visit=None, restore=None, kept_lecture=None)
        return replace(endpoint.respond(stop_visit, own), saved=reply.saved, stop=request.stop.id)

    def apply(self, visit: Visit, edit: Edit) -> None:
        self._fault = None
        try:
            super().apply(visit, edit)
        except InputError as error:
            if not isinstance(edit, OpenLectureFile):
                raise
            self._fault = error.with_traceback(None)

    def answer(self, visit: Visit, request: Request, markup: Markup) -> dict[str, Any]:
        if request.stop:
            return {}
        self._stops, visit.runs.of_stops = {}, []
        language, lecture = visit.session.language, self._opened(visit, request.lecture)
        if lecture:
            bar = translated("presenter.html", language, PLAIN)
            stops = [_outline(stop, language) for stop in lecture.stops]
            return {"lectures": LecturesPage(html=bar, colours=COLOURS, stops=stops)}
        html = LecturesHtml(language).page(visit.own_lecture, self._fault)
        download, visit.download = visit.download, None
        return {"lectures": LecturesPage(html=html, colours=COLOURS), "download": download}

    def _opened(self, visit: Visit, name: str | None) -> Lecture | None:
        self._presented = None
        if name and (name != OWN or visit.own_lecture.is_known):
            try:
                if not (lecture := lecture_named(visit, name)).stops:
                    raise InputError("lecture.no_stops")
                self._presented, self._fault = lecture, None
            except InputError as error:
                self._fault = error.with_traceback(None)
        return self._presented

    def _stop(
        self, visit: Visit, request: Request, shown: ShownStop
    ) -> tuple[Visit, Endpoint] | None:
        lecture = self._presented or self._opened(visit, request.lecture)
        if not (lecture and shown.index < len(lecture.stops)):
            return None
        found = self._stops.pop(shown.id, None) or _visit_to(lecture.stops[shown.index], visit)
        self._stops = dict([*self._stops.items(), (shown.id, found)][-MOST_AT_ONCE:])
        visit.runs.of_stops = [each.runs for each, _ in self._stops.values()]
        return found


def _visit_to(stop: Stop, presenter: Visit) -> tuple[Visit, Endpoint]:
    visit = Visit(scheduler=presenter.runs.scheduler)
    visit.session = session_at(stop, presenter.session.language)
    endpoint = LabEndpoint() if isinstance(stop, LabStop) else LessonEndpoint()
    endpoint.keeps_session = False
    return visit, endpoint


def _outline(stop: Stop, language: str) -> StopOutline:
    title = stop_title(stop, language)
    if isinstance(stop, LabStop):
        on_show = OnShow(
            showing=stop.showing, shows_working=stop.shows_working,
            enlarged=stop.enlarged, is_log_scale=stop.is_log_scale,
        )  # fmt: skip
        places = [Place(step=step, phase=phase) for step, phase in stop.places]
        plays = stop.click == "play"
        return StopOutline(title=title, note=stop.note, on_show=on_show, places=places, plays=plays)
    on_show = OnShow(showing=stop.showing, cameras=list(stop.cameras.items()))
    lines = clicked_lines(stop)
    return StopOutline(title=title, note=stop.note, on_show=on_show, part=stop.part, lines=lines)
