"""A browser tab without a browser: it speaks the protocol, and keeps what the player keeps."""

import json

from svmviz.course.contents import LESSON_PAGES
from svmviz.player.protocol import OpenPage, packed, read_request
from svmviz.session.endpoint import Endpoint, SettingsEndpoint
from svmviz.session.import_dialog import take_file
from svmviz.session.lab_endpoint import LabEndpoint
from svmviz.session.lectures_endpoint import LecturesEndpoint
from svmviz.session.lesson_endpoint import LessonEndpoint
from svmviz.session.visit import Visit


def endpoint_for(page):
    own = {"lab": LabEndpoint, "race": SettingsEndpoint, "lectures": LecturesEndpoint}
    return LessonEndpoint() if page in LESSON_PAGES else own.get(page, Endpoint)()


class Tab:
    def __init__(self, page="lab", **query):
        self.parts, self.seq, self.refusals = {}, 0, []
        self._load(page, query, is_same_address=False)

    def _load(self, page, query, is_same_address):
        self.visit, self._endpoint = Visit(page, query), endpoint_for(page)
        restore = {"parts": self.parts, "isSameAddress": is_same_address} if self.parts else None
        self.ask(restore=restore)

    def reload(self):
        """To Python, a restart of the server is the same."""
        self._load(self.session.page, self.query, is_same_address=True)

    def follow_link(self, page="lab", **query):
        self._load(page, query, is_same_address=False)

    def go_to(self, page, part=None):
        self.visit.go_to(page, part)
        self._endpoint = endpoint_for(page)
        return self.ask()

    def send(self, **request):
        """One request and its reply."""
        request = read_request({"visit": self.visit.name, "parts": list(self.parts), **request})
        reply = self._endpoint.respond(self.visit, request)
        self.refusals += reply.refusals
        self.reply = json.loads(packed(reply))
        saved = self.reply["saved"]
        self.parts = {name: text or self.parts[name] for name, text in saved["parts"].items()}
        self.query = saved["query"]
        return self.reply

    def ask(self, **request):
        while self.send(**request)["busy"]:
            pass
        return self.reply

    def edit(self, kind, **details):
        """Returns what is then on show."""
        self.seq += 1
        self.ask(edits=[{"seq": self.seq, "edit": {"kind": kind, **details}}])
        wanted, self.visit.for_host = self.visit.for_host, []
        for edit in (each for each in wanted if isinstance(each, OpenPage)):
            self.go_to(edit.page, edit.query.get("part"))
        return self.shown

    def set(self, **values):
        for name, value in values.items():
            self.edit("set", name=name, value=value)
        return self.shown

    def step_to(self, step, phase=None):
        self.ask(
            position={"opening": self.session.opening, "place": {"step": step, "phase": phase}}
        )

    def upload(self, name, data):
        take_file(self.visit, data, name)
        self.ask()

    @property
    def session(self):
        return self.visit.session

    @property
    def scene(self):
        return self.session.workspace.scene

    @property
    def rows(self):
        return self.scene.points.rows.tolist()

    @property
    def shown(self):
        return self.reply["staticData"]

    @property
    def controls(self):
        return {each["name"]: each for each in self.reply["settings"]["controls"]}
