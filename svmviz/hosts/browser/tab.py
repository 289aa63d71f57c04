"""The site's Python, which runs in a web worker for as long as the tab is open."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from svmviz.course.contents import LESSON_PAGES
from svmviz.hosts.direct import BriefScheduler, DirectLabEndpoint, take_upload
from svmviz.player.protocol import OpenPage, Restore, packed, read_request
from svmviz.session import edits
from svmviz.session.endpoint import Endpoint
from svmviz.session.pages import LECTURES, PAGES
from svmviz.session.state import LAB
from svmviz.session.visit import Visit


def endpoint_for(page: str) -> Endpoint:
    if page in (*LESSON_PAGES, LECTURES):
        from svmviz.hosts.browser import course_endpoints as course  # the Lab starts without it

        return course.SiteLecturesEndpoint() if page == LECTURES else course.SiteLessonEndpoint()
    return DirectLabEndpoint("site.other_formats") if page == LAB else Endpoint()


class Tab:
    """static/python.js calls these methods by name, one at a time."""

    def call(self, message: str, file: Any = None) -> bytes:
        """The answer is JSON. Pyodide would copy a string a character at a time."""
        name, arguments = msgspec.json.decode(message)
        if file is not None:
            arguments["data"] = file.to_bytes()  # a Uint8Array
        return packed(getattr(self, name)(**arguments))

    def arrive(self, page: str, query: Mapping[str, str], language: str, kept: Any) -> None:
        """`language` is the browser's, and `kept` what the tab has of an earlier session."""
        self._visit = Visit(page, query, language, BriefScheduler())
        self._endpoint = endpoint_for(page)
        self._visit.restore(msgspec.convert(kept, Restore))

    def go_to(self, page: str, query: dict[str, str], by_link: bool) -> None:
        """Only a link can ask for an example, or ask "Why?". Back only turns the page."""
        if by_link and page in PAGES:
            edits.apply(self._visit, OpenPage(page=page, query=query))
            self._visit.for_host.clear()
        self._visit.go_to(page, query.get("part"))
        self._endpoint = endpoint_for(page)

    def speak(self, language: str) -> None:
        self._visit.session = replace(self._visit.session, language=language)

    def upload(self, name: str, count: int, data: bytes) -> None:
        take_upload(self._visit, data, name, count)

    def respond(self, request: object) -> object:
        return self._endpoint.respond(self._visit, read_request(request))
