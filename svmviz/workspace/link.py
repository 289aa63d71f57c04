"""Python's end of the conversation with the player. The protocol is in docs/architecture.md."""

import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import orjson

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.errors import InputError
from svmviz.figures import plane
from svmviz.figures.view import TALLEST, WIDEST
from svmviz.player.film import Film, Json
from svmviz.player.kit import kit
from svmviz.player.markup import Markup
from svmviz.story.lines import Sentence, say
from svmviz.story.numbers import significant
from svmviz.story.verdict import Notice, notice_of
from svmviz.workspace.editing import Workspace
from svmviz.workspace.job import Job

Request = Mapping[str, Any]

PATIENCE = 0.25  # seconds to wait for the solver before replying with its progress
FRAME_TIME = 0.25  # seconds to spend on frames that the player wants ahead of time


class Link:
    def __init__(self, workspace: Workspace, language: str = DEFAULT_LANGUAGE) -> None:
        self.workspace, self.language = workspace, language
        self._ack = 0
        self._job: Job | None = None
        self._film: Film | None = None

    def receive(self, request: Request) -> list[InputError]:
        """Apply each edit once, in order. Returns why any were refused."""
        refusals = []
        for edit in request.get("edits", ()):
            if edit["seq"] > self._ack:
                self._ack = edit["seq"]
                try:
                    self.workspace.apply(edit)
                except InputError as error:
                    refusals.append(error)
        return refusals

    def reply(self, request: Request) -> bytes:
        workspace, markup = self.workspace, Markup(self.language)
        film, problem = self._solve()
        busy = film is None and problem is None
        rev = f"{workspace.scene.digest} {hash(workspace.data.view)} {self.language} {busy}"
        reply: Json = {
            "id": request.get("id"),
            "ack": self._ack,
            "rev": rev,
            "loads": workspace.loads,
            "canUndo": workspace.can_undo,
            "canRedo": workspace.can_redo,
            "busy": markup(self._progress()) if busy else None,
        }
        if request.get("kit") != self.language:
            reply["kit"] = kit(self.language) | {"name": self.language}
        is_news = request.get("rev") != rev
        if is_news:
            reply["stage"] = self._stage(film, problem, markup)
        if film:
            wanted = (
                [*request.get("showing", []), film.closing]
                if is_news
                else request.get("frames", [])
            )
            reply["frames"] = _frames(film, wanted, markup)
        reply["templates"] = markup.templates
        return orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY)

    def _solve(self) -> tuple[Film | None, InputError | None]:
        """Neither, while the solver is still at work."""
        scene, view = self.workspace.scene, self.workspace.data.view
        if self._job is None or self._job.scene != scene:
            if self._job:
                self._job.cancel()
            self._job, self._film = Job(scene), None
        try:
            run = self._job.result(PATIENCE)
        except InputError as error:
            return None, error
        if run and not (
            self._film and (self._film.view, self._film.language) == (view, self.language)
        ):
            self._film = Film(run, view, self.language)
        return self._film, None

    def _progress(self) -> Sentence:
        progress = self._job and self._job.progress
        if not progress and not Job.solver_is_ready:
            return say("busy.compiling")
        steps, gap = progress or (0, 2.0)
        return say("busy.solving", steps=f"{steps:,}", gap=significant(gap, 3))

    def _stage(self, film: Film | None, problem: InputError | None, markup: Markup) -> Json:
        data = self.workspace.data
        notice: Notice | None = None
        if film:
            stage, notice = film.stage(markup), film.notice
        elif problem:
            status = {"error.no_points": "no-points", "error.one_class": "one-class"}.get(
                problem.key, "error"
            )
            heading = say("heading.failed" if status == "error" else "heading.no_run")
            stage, notice = {"status": status, "heading": markup(heading)}, notice_of(problem)
        else:
            stage = {"status": "solving", "heading": markup(say("heading.busy"))}
        if notice:
            remedies = {name: markup(say(f"remedy.{name}")) for name in notice.remedies}
            stage["notice"] = {"sentence": markup(notice.sentence), "remedies": remedies}
        return stage | {
            "points": data.points.rows,
            "view": asdict(data.view) | {"widest": WIDEST, "tallest": TALLEST},
            "traces": stage.get("traces", {}) | plane.point_styles(len(data.points)),
        }


def _frames(film: Film, wanted: list[int], markup: Markup) -> Json:
    """The first three in any case, since they make the picture on show; then as time allows."""
    frames: Json = {}
    deadline = time.perf_counter() + FRAME_TIME
    for k in wanted:
        if len(frames) >= 3 and time.perf_counter() > deadline:
            break
        k = min(max(k, 0), film.closing)
        frames[str(k)] = film.frame(k, markup)
    return frames
