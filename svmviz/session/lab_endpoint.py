"""The Lab's endpoint: it solves the scene and sends frames."""

from dataclasses import replace
from typing import Any

from svmviz.core.exact import can_be_exact
from svmviz.core.manual_pairs import BY_RULE
from svmviz.exercises.gallery import CASES
from svmviz.explain.lines import Sentence, say
from svmviz.explain.model import model_line
from svmviz.explain.notation import Notation
from svmviz.explain.numbers import significant
from svmviz.explain.verdict import Notice, notice_of
from svmviz.model.scene import PlanelessPoints
from svmviz.model.solve_job import SolveJob
from svmviz.player.assets import lab_assets
from svmviz.player.frames import FrameBuilder
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json, Request
from svmviz.session import driving
from svmviz.session.address import digest
from svmviz.session.endpoint import Endpoint, unless_held, with_shown_points
from svmviz.session.examples import example
from svmviz.session.runs import Scheduler
from svmviz.session.visit import Visit

MOST_POINT_STATES = 40_000  # points × frames in one reply, which keeps it to a few megabytes
_STATUS_OF_ERROR = {"error.no_points": "no-points", "error.one_class": "one-class"}


class LabEndpoint(Endpoint):
    has_settings = True

    def answer(self, visit: Visit, request: Request, markup: Markup) -> dict[str, Any]:
        session, workspace, scheduler = visit.session, visit.session.workspace, visit.runs.scheduler
        job = visit.runs.solved(workspace.scene)
        builder = visit.runs.builder(job, workspace.view, session.language)
        is_busy = builder is None and job.error is None
        if visit.half_pair and visit.half_pair.builder is not builder:
            visit.half_pair = None

        rev = (
            f"{workspace.scene.digest} {digest(repr(workspace.view))} {session.language} {is_busy}"
        )
        answer: dict[str, Any] = {
            "rev": rev,
            "assets": unless_held(lab_assets, session.language, workspace.task, request),
            "busy": markup(progress(job)) if is_busy else None,
            "opening": session.opening,
            "place": session.history().place,
            "invitation": _invitation(visit, builder, markup),
        }
        if workspace.scene.manual_pairs.pause_at is not None:
            places = workspace.scene.points.X
            answer["drive"] = (
                driving.panel(visit.half_pair, builder, places, markup)
                if builder
                else {"frame": None}
            )
        if request.rev != rev:
            with scheduler.urgently():
                answer["static_data"] = _static_data(visit, job, builder, markup)
                if builder:
                    answer["frames"] = frames_for(request, True, builder, scheduler, markup)
        elif builder:
            answer["frames"] = frames_for(request, False, builder, scheduler, markup)
        return answer


def frames_for(
    request: Request, is_new: bool, builder: FrameBuilder, scheduler: Scheduler, markup: Markup
) -> dict[str, Json]:
    """Of a run that is new to the player, the frames on show. Otherwise those that it asks for."""
    wanted = (
        _within(builder, [*request.showing, builder.closing])
        if is_new
        else scheduler.in_time(_within(builder, request.frames))
    )
    return {str(k): builder.frame(k, markup) for k in wanted}


def progress(job: SolveJob) -> Sentence:
    return say("busy.solving", steps=f"{job.steps:,}", gap=significant(job.gap, 3))


def _within(builder: FrameBuilder, wanted: list[int]) -> list[int]:
    most = max(3, MOST_POINT_STATES // len(builder.run.alpha))
    return list(dict.fromkeys(min(max(k, 0), builder.closing) for k in wanted[:most]))


def _static_data(visit: Visit, job: SolveJob, builder: FrameBuilder | None, markup: Markup) -> Json:
    notice: Notice | None = None
    if builder:
        data, notice = builder.static_data(markup), builder.notice
        data["model"] = [markup(phrase) for phrase in model_line(builder.run)]
        data["fractions"] = job.scene.in_fractions if can_be_exact(builder.run.problem) else None
    elif job.error:
        status = _STATUS_OF_ERROR.get(job.error.key, "error")
        heading = say("heading.failed" if status == "error" else "heading.no_run")
        data = {"status": status, "heading": markup(heading)}
        notice = notice_of(job.error, Notation(visit.session.task))
    else:
        data = {"status": "solving", "heading": markup(say("heading.busy"))}
    data["isPlaneless"] = isinstance(job.scene.points, PlanelessPoints)  # even with no run
    return with_shown_points(visit, data, notice, markup)


def _invitation(visit: Visit, builder: FrameBuilder | None, markup: Markup) -> Json | None:
    """What the user is here to see, and the way on from it."""
    workspace, borrowed = visit.session.workspace, visit.session.borrowed
    is_solved = builder and builder.run.status in ("optimal", "stationary")
    if builder and is_solved and workspace.scene.manual_pairs.pairs:
        return _against_the_rule(visit, builder, markup)
    name = borrowed.example if borrowed and workspace.is_sample else None
    if name is None or (name in CASES and workspace.scene.settings != example(name).scene.settings):
        return None
    if name in CASES:
        sentence, back, label = f"gallery.notice.{name}", "gallery", "gallery.back"
    else:
        sentence, back, label = f"invitation.{name}", f"{name}?part=check", "course.back_to_lesson"
    words = {"sentence": markup(say(sentence)), "label": markup(say(label))}
    return words | {"back": back, "stays": name in CASES}


def _against_the_rule(visit: Visit, builder: FrameBuilder, markup: Markup) -> Json | None:
    scene = replace(visit.session.workspace.scene, manual_pairs=BY_RULE)
    rival = visit.runs.solved(scene, "by the rule alone")
    if rival.error:  # the rule's own path overflows
        return None
    sentence = say("drive.compare.waiting")
    if rival.run:
        sentence = driving.comparison(builder.run, rival.run, visit.session.language)
    return {"sentence": markup(sentence), "forgets": True, "isWaiting": rival.run is None}
