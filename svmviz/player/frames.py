"""Everything the player shows of one run: static data that stays, and a frame for each step.

Frame 0 is the start, frame k is step k, and frame n + 1 is the closing frame.
"""

from dataclasses import asdict

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run
from svmviz.explain import derivations, ends, verdict
from svmviz.explain.events import events
from svmviz.explain.explainer import Explainer
from svmviz.explain.lines import Sentence, say
from svmviz.explain.notation import Notation, notation_of
from svmviz.explain.readouts import error_place, readouts
from svmviz.explain.step import Explanation, WorkedStep
from svmviz.explain.verdict import Notice
from svmviz.figures import alphas, kkt, plane
from svmviz.figures.box import BoxDrawing
from svmviz.figures.model import drawing_of, in_user_units
from svmviz.figures.objective import ObjectiveDrawing
from svmviz.figures.parabola import ParabolaDrawing
from svmviz.figures.tasks import PICTURES, pictures_of
from svmviz.figures.theme import Traces
from svmviz.figures.timescale import TimeScale
from svmviz.figures.view import TALLEST, WIDEST, View
from svmviz.model.scene import Names, Scene
from svmviz.model.tasks import has_plane, task_of
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json

TIMELINE_STOPS = 500
MARK_SPOTS = 150  # along the timeline. Marks that share a spot are drawn once


class FrameBuilder:
    def __init__(
        self, run: Run, view: View, language: str, playable: bool = True, scene: Scene | None = None
    ) -> None:
        """`playable` is false for frames that will be photographed, and so have no buttons.

        The run's `scene` says how to tell it. If that standardises, `view` is in the user's units.
        """
        scale = scene.scale if scene else None
        self._explainer = Explainer(run, bool(scene and scene.in_fractions), scale is not None)
        self.run, self.view, self.language, self._playable = run, view, language, playable
        self.closing = len(run.steps) + 1
        self.notation, self._top = notation_of(run.problem), alphas.largest_alpha(run)
        self._units, self._solver_view = scale, view.standardised(scale) if scale else view
        self._plane = (
            drawing_of(run.problem, self._solver_view, self._top)
            if has_plane(run.problem)
            else None
        )
        self._replay = Replay(run, self._plane.probes if self._plane else None)
        self._final = self._explainer.final(self._replay)
        self._scale = TimeScale(len(run.steps))
        self._objective = ObjectiveDrawing(run, self._scale, self._final)
        self.notice = verdict.notice_for(self._final, scene)

    def static_data(self, markup: Markup) -> Json:
        run, top = self.run, self._top
        stops = self._scale.spread(TIMELINE_STOPS)
        marks = {
            name: np.unique(np.round(self._scale.position(np.flatnonzero(steps) + 1) * MARK_SPOTS))
            / MARK_SPOTS
            for name, steps in events(run.steps.records).items()
        }
        return {
            "status": run.status,
            "steps": len(run.steps),
            "isPlaneless": self._plane is None,
            "standardised": self._units and run.problem.X.round(4),
            "statusLine": markup(verdict.status_line(self._final, self.language)),
            "timeline": {
                "stops": stops,
                "positions": self._scale.position(stops).round(4),
                "marks": marks,
            },
            "layouts": {
                "objective": self._objective.layout(),
                "alphas": alphas.layout(run, top),
                "kkt": kkt.layout(run, top),
            },
            "traces": self._objective.curves()
            | alphas.backdrop(run, top)
            | kkt.staircase(run, top),
        }

    def frame(self, k: int, markup: Markup) -> Json:
        if k == self.closing:
            return self._closing_frame(markup) | {
                "derivations": [derivations.closing(self.notation)]
            }
        moment = self._replay.at(k)
        state = self._state(moment, k, markup)
        if k == 0:
            frame = _frame(markup, state, say("heading.opening"), [ends.opening(self.run)], [{}])
            return frame | {"derivations": [derivations.opening(self.notation)]}
        worked_step = self._explainer.step(k)
        explanations = [
            Explanation([*working, *self._explainer.why_decimals(k)], caption)
            for working, caption in worked_step.explanations()
        ]
        frame = _frame(
            markup, state, worked_step.heading(), explanations, self._layers(worked_step, moment)
        )
        outcomes = [markup(outcome) for outcome in worked_step.outcomes()]
        return frame | {"outcomes": outcomes, "derivations": derivations.of_step(worked_step)}

    def glide(self, since: int, k: int, fraction: float) -> Traces:
        """The model part of the way to step k. It has no numbers, as the solver was never there."""
        moment = self._replay.at(k, fraction, since)
        return self._model(moment) | alphas.bars(moment, self._top)

    def moment(self, k: int) -> Moment:
        return self._replay.at(k)

    def _model(self, moment: Moment) -> Traces:
        return self._placed(self._plane.model(moment)) if self._plane else {}

    def _placed(self, traces: Traces) -> Traces:
        return in_user_units(traces, self._units, self._solver_view)

    def _closing_frame(self, markup: Markup) -> Json:
        run, final = self.run, self._final
        heading = verdict.closing_heading(run, self.language)
        brief = self.notice is not None
        explanation = self._explainer.closing(final, brief)
        if self._playable and not brief and len(run.steps):
            explanation.caption.append(say("closing.invitation"))
        places = task_of(run.problem).places(run.problem)
        layer = (
            self._placed(plane.numbers(places, ends.labelled_points(final))) if self._plane else {}
        )
        return _frame(
            markup, self._state(final, len(run.steps), markup), heading, [explanation], [layer]
        )

    def _layers(self, worked_step: WorkedStep, after: Moment) -> list[Traces]:
        """What each phase adds to those before it. The whole step shows them all."""
        box, parabola = (
            BoxDrawing(worked_step, self.language),
            ParabolaDrawing(worked_step, self.language),
        )
        top, step, old = self._top, worked_step.step, after.alpha.copy()
        old[[step.i, step.j]] = step.alpha_i_old, step.alpha_j_old
        old_f = self.run.problem.targets[[step.i, step.j]] + [step.E_i, step.E_j]
        pair = self._placed(plane.pair(worked_step)) if self._plane else {}
        pair |= alphas.pair(worked_step, old, top) | kkt.pair(worked_step, old, old_f, top)
        return [
            pair | box.choose() | parabola.choose(),
            {},
            box.bounds() | parabola.bounds(),
            box.peak() | parabola.peak(),
            box.clip() | parabola.clip() | alphas.pair(worked_step, after.alpha, top),
            kkt.pair(worked_step, after.alpha, after.f[worked_step.points], top),
            {},
        ]

    def _state(self, moment: Moment, step: int, markup: Markup) -> Json:
        """The model after a step. The next step's first five phases show it too."""
        traces = self._model(moment) | self._objective.now(moment, step)
        traces |= alphas.bars(moment, self._top) | kkt.points(moment, self._top)
        return {
            "traces": traces,
            "readouts": {name: markup(line) for name, line in readouts(moment).items()},
            "hover": self._hover(moment) | {"violates": moment.violating_points.astype(np.uint8)},
        }

    def _hover(self, moment: Moment) -> Json:
        return pictures_of(self.run.problem).hover(moment, -error_place(self.run))


def with_points(
    static: Json,
    task: str,
    rows: Floats,
    names: Names,
    view: View,
    notice: Notice | None,
    markup: Markup,
) -> Json:
    """Adds what all static data has: the points, their names and view, and any notice."""
    notation, (across, up) = Notation(task), PICTURES[task].axis_titles
    if notice:
        remedies = {name: markup(say(f"remedy.{name}", notation)) for name in notice.remedies}
        static = static | {"notice": {"sentence": markup(notice.sentence), "remedies": remedies}}
    return static | {
        "points": rows,
        "isSampled": len(rows) > plane.MOST_NEEDLES,
        "axes": [names.across or across, names.up or up],
        "classes": [names.positive, names.negative] if names.has_classes else ["", ""],
        "view": asdict(view) | {"widest": WIDEST, "tallest": TALLEST},
        "traces": plane.point_styles(len(rows)) | static.get("traces", {}),
    }


def _frame(
    markup: Markup,
    state: Json,
    heading: Sentence,
    explanations: list[Explanation],
    layers: list[Traces],
) -> Json:
    phases = [
        {
            "working": [markup(line) for line in explanation.working],
            "caption": [markup(sentence) for sentence in explanation.caption],
            "layer": layer,
        }
        for explanation, layer in zip(explanations, layers, strict=True)
    ]
    return {"state": state, "heading": markup(heading), "phases": phases}
