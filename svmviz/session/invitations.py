"""The note under Train's working: what the user is here to see, and the way on from it."""

from dataclasses import replace

from svmviz.core.manual_pairs import BY_RULE
from svmviz.core.rules import Reason
from svmviz.core.run import Run
from svmviz.exercises.gallery import CASES
from svmviz.explain.lines import say
from svmviz.player.markup import Markup
from svmviz.player.protocol import Invitation
from svmviz.session import driving
from svmviz.session.examples import FROM_PROBLEM, example
from svmviz.session.visit import Visit


def invitation(visit: Visit, run: Run, markup: Markup) -> Invitation | None:
    workspace, borrowed = visit.session.workspace, visit.session.borrowed
    if run.is_solved and workspace.scene.manual_pairs.pairs:
        return _against_the_rule(visit, run, markup)
    name = borrowed.example if borrowed and workspace.is_sample else None
    if name is None:
        return None
    if name in CASES:
        is_as_lent = workspace.scene.settings == example(name).scene.settings
        return _edge_case(name, len(run.steps) + 1, markup) if is_as_lent else None
    lesson = name.removeprefix(FROM_PROBLEM)
    return Invitation(
        words=markup.html(say(f"invitation.{name}" if name == lesson else "problem.in_lab")),
        link=(f"{lesson}?part=check", markup.html(say("course.back_to_lesson"))),
    )


def _edge_case(name: str, closing: int, markup: Markup) -> Invitation:
    step = example(name).step
    elsewhere = say("gallery.at_step", number=f"{step:,}") if step else say("gallery.at_result")
    return Invitation(
        words=markup.html(say(f"gallery.notice.{name}")),
        link=("gallery", markup.html(say("gallery.back"))),
        frames=(step, step + CASES[name].steps - 1) if step else (closing, closing),
        elsewhere=markup.html(elsewhere),
    )


def _against_the_rule(visit: Visit, run: Run, markup: Markup) -> Invitation:
    scene = replace(visit.session.workspace.on_show, manual_pairs=BY_RULE)
    rival, steps = visit.runs.solved(scene, "by the rule alone"), len(run.steps)
    is_own = bool(steps) and run.steps[-1].reason == Reason.GIVEN
    sentences = [say(f"drive.reached.{run.status}")] * is_own
    if rival.run:
        sentences.append(driving.comparison(run, rival.run, visit.session.language))
    elif not rival.error:  # the rule's own path may overflow
        sentences.append(say("drive.compare.waiting"))
    return Invitation(
        words=" ".join(map(markup.html, sentences)),
        frames=(steps, steps + 1) if is_own else None,
        forgets=True,
        is_waiting=not rival.is_done,
    )
