"""The Lab's end of the conversation with the player: it solves the scene and sends frames."""

from contextlib import nullcontext
from dataclasses import replace

from svmviz.core.exact import can_be_exact
from svmviz.core.manual_pairs import BY_RULE
from svmviz.errors import InputError
from svmviz.exercises.gallery import CASES
from svmviz.explain.lines import Sentence, say
from svmviz.explain.model import model_line
from svmviz.explain.notation import Notation
from svmviz.explain.numbers import significant
from svmviz.explain.verdict import Notice, notice_of
from svmviz.player.assets import lab_assets
from svmviz.player.frames import FrameBuilder, Json
from svmviz.player.markup import Markup
from svmviz.session.address import digest
from svmviz.session.desk import Desk
from svmviz.session.driver import Driver, comparison
from svmviz.session.editing import Edit
from svmviz.session.errands import errand
from svmviz.session.exporting import Exporting
from svmviz.session.fairness import in_time, urgently
from svmviz.session.importing import Importing
from svmviz.session.job import Job
from svmviz.session.link import PATIENCE, Link, Request
from svmviz.session.sharing import Sharing

MOST_POINT_STATES = 40_000  # points × frames in one reply, which keeps it to a few megabytes


class LabLink(Link):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._job: Job | None = None
        self._film: FrameBuilder | None = None
        self._driver = Driver()
        self._rival: Job | None = None  # the rule on its own, where the learner chose some pairs
        self.exporting, self.importing, self.sharing = Exporting(), Importing(desk), Sharing(desk)

    def apply(self, edit: Edit) -> None:
        # After "Why?", the lesson must not swap these points for a sample of its own.
        if edit["kind"] == "open" and "line" in edit["query"]:
            self.workspace.data = replace(self.workspace.data, is_sample=False)
        if edit["kind"] == "export" and (film := self._solve()[0]):
            self.exporting.open(
                film, self.workspace.scene, edit["frame"], edit["phase"], edit["theme"]
            )
        if edit["kind"] == "share":
            self.sharing.open(edit["page"], edit["place"])
        if edit["kind"] == "pick" and (film := self._solve()[0]):
            self._driver.pick(edit, film, self.workspace)
        if edit["kind"] == "unpick":
            self._driver.drop()
        super().apply(edit)

    @property
    def surroundings(self) -> tuple[object, ...]:
        """All that an edit can change of the sidebar and the dialogs."""
        desk, workspace, data = self.desk, self.workspace, self.workspace.data
        return (
            (desk.task, desk.language, desk.has_heard_browser),
            (workspace.settings, data.preset, data.recipe, data.names.source, data.scale),
            (data.automatic, workspace.slider_shifts),
            (bool(workspace.set_aside), self.importing.report, self.sharing.fits_a_link),
            (self.exporting.film, self.sharing.page),
        )

    def kit(self) -> Json:
        return lab_assets(self.language, self.desk.task)

    def answer(self, request: Request, markup: Markup) -> Json:
        workspace = self.workspace
        with (
            urgently() if self._job is None or self._job.scene != workspace.scene else nullcontext()
        ):
            film, problem = self._solve()
        busy = film is None and problem is None
        rev = f"{workspace.scene.digest} {digest(repr(workspace.data.view))} {self.language} {busy}"
        answer: Json = {"rev": rev, "busy": markup(self._progress()) if busy else None}
        answer |= {
            "loads": f"{workspace.task} {workspace.loads}",
            "errand": self._errand(film, markup),
        }
        if workspace.data.manual_pairs.pause_at is not None:
            answer["drive"] = (
                self._driver.panel(film, workspace, markup) if film else {"frame": None}
            )
        answer["opensAt"] = dict(zip(("step", "phase"), workspace.opens_at, strict=True))
        wanted = request.get("frames", [])
        if request.get("rev") != rev:
            answer["stage"] = self._stage(film, problem, markup)
            wanted = [*request.get("showing", []), film.closing] if film else []
            with urgently():
                answer["frames"] = (
                    {str(k): film.frame(k, markup) for k in _within(film, wanted)} if film else {}
                )
        elif film:
            answer["frames"] = {
                str(k): film.frame(k, markup) for k in in_time(_within(film, wanted))
            }
        return answer

    def _solve(self) -> tuple[FrameBuilder | None, InputError | None]:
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
            self._film = FrameBuilder(run, view, self.language, scene=scene)
        return self._film, None

    def _errand(self, film: FrameBuilder | None, markup: Markup) -> Json | None:
        """What the user is here to see, and the way on from it."""
        workspace = self.workspace
        if (
            film
            and workspace.data.manual_pairs.pairs
            and film.run.status in ("optimal", "stationary")
        ):
            return self._against_the_rule(film, markup)
        name = workspace.data.errand
        if name is None or (name in CASES and workspace.settings != errand(name).scene.settings):
            return None
        if name in CASES:
            sentence, back = say(f"gallery.notice.{name}"), "gallery"
        else:
            sentence, back = say(f"errand.{name}"), f"{name}?part=check"
        label = say("gallery.back" if name in CASES else "course.back_to_lesson")
        return {
            "sentence": markup(sentence),
            "back": back,
            "label": markup(label),
            "stays": name in CASES,
        }

    def _against_the_rule(self, film: FrameBuilder, markup: Markup) -> Json | None:
        scene = replace(self.workspace.scene, manual_pairs=BY_RULE)
        if self._rival is None or self._rival.scene != scene:
            if self._rival:
                self._rival.cancel()
            self._rival = Job(scene)
        try:
            rival = self._rival.result(PATIENCE)
        except InputError:  # the rule's own path overflows
            return None
        sentence = (
            comparison(film.run, rival, self.language) if rival else say("drive.compare.waiting")
        )
        return {"sentence": markup(sentence), "forgets": True, "isWaiting": rival is None}

    def _progress(self) -> Sentence:
        progress = self._job and self._job.progress
        if not progress and not Job.solver_is_ready:
            return say("busy.compiling")
        steps, gap = progress or (0, 2.0)
        return say("busy.solving", steps=f"{steps:,}", gap=significant(gap, 3))

    def _stage(self, film: FrameBuilder | None, problem: InputError | None, markup: Markup) -> Json:
        notice: Notice | None = None
        if film:
            stage, notice = film.static_data(markup), film.notice
            stage["model"] = [markup(phrase) for phrase in model_line(film.run)]
            stage["fractions"] = (
                self.workspace.in_fractions if can_be_exact(film.run.problem) else None
            )
        elif problem:
            status = {"error.no_points": "no-points", "error.one_class": "one-class"}.get(
                problem.key, "error"
            )
            heading = say("heading.failed" if status == "error" else "heading.no_run")
            stage = {"status": status, "heading": markup(heading)}
            notice = notice_of(problem, Notation(self.desk.task))
        else:
            stage = {"status": "solving", "heading": markup(say("heading.busy"))}
        return self.with_points(stage, notice, markup)


def _within(film: FrameBuilder, wanted: list[int]) -> list[int]:
    most = max(3, MOST_POINT_STATES // len(film.run.alpha))
    return list(dict.fromkeys(min(max(k, 0), film.closing) for k in wanted[:most]))
