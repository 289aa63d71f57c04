"""A run on the plane and along the timeline, which every mode of the Lab starts from."""

from collections.abc import Collection
from typing import Protocol

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run
from svmviz.explain import verdict
from svmviz.explain.explainer import Explainer
from svmviz.explain.lines import Sentence, say
from svmviz.explain.model import model_line
from svmviz.explain.readouts import error_place
from svmviz.explain.step import Explanation
from svmviz.figures.model import PlaneDrawing
from svmviz.figures.tasks import pictures_of
from svmviz.figures.theme import Traces
from svmviz.figures.timescale import TimeScale
from svmviz.figures.view import View
from svmviz.model.scene import Scale
from svmviz.model.tasks import has_plane
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json

TIMELINE_STOPS = 500
MARK_SPOTS = 150  # along the timeline. Marks that share a spot are drawn once
MOST_MARKS = 24  # of one kind. More would run together, and are left out


class Frames(Protocol):
    """What the player shows in one mode: static data that stays, and a frame for each step.

    Frame 0 is the start, frame k is step k, and the closing frame is the result.
    """

    @property
    def closing(self) -> int: ...
    @property
    def notice(self) -> verdict.Notice | None: ...
    def static_data(self, markup: Markup) -> Json: ...
    def frame(self, k: int, markup: Markup) -> Json: ...


class RunDrawing:
    def __init__(
        self,
        run: Run,
        view: View,
        layers: Collection[str],
        scale: Scale | None = None,
        is_small: bool = False,
    ) -> None:
        """If the run was solved in a `scale`, `view` is in the user's units."""
        self.run, self.view, self.layers, self.scale = run, view, layers, scale
        self.closing, self.timescale = len(run.steps) + 1, TimeScale(len(run.steps))
        is_drawn = has_plane(run.problem)
        self.plane = PlaneDrawing(run, view, layers, scale, is_small) if is_drawn else None
        self.replay = Replay(run, self.plane.probes if self.plane else None)
        self.final = Explainer(run).final(self.replay)
        self._last: tuple[object, Moment, Traces] | None = None

    def at(self, k: int, language: str | None = None) -> tuple[Moment, Traces]:
        """The model of this frame. With a `language`, the result's regions say what they predict.

        The last is kept, for a probe that moves while the model stays.
        """
        k = min(k, self.closing)
        if self._last is None or self._last[0] != (k, language):
            moment = self.final if k == self.closing else self.replay.at(k)
            traces = self.model(moment)
            if self.plane and language and k == self.closing:
                traces |= self.plane.names(moment, language)
            self._last = (k, language), moment, traces
        return self._last[1:]

    def model(self, moment: Moment) -> Traces:
        return self.plane.model(moment) if self.plane else {}

    def hover(self, moment: Moment) -> Json:
        facts: Json = pictures_of(self.run.problem).hover(moment, -error_place(self.run))
        return facts | {"violates": moment.violating_points.astype(np.uint8)}

    def heading(self, k: int, language: str) -> Sentence:
        return step_heading(k, self.closing) or verdict.closing_heading(self.run, language)

    def static_data(self, language: str, markup: Markup) -> Json:
        return {
            "status": self.run.status,
            "steps": len(self.run.steps),
            "standardised": self.scale and self.run.problem.X.round(4),
            "statusLine": markup(verdict.status_line(self.final, language)),
            "model": [markup(phrase) for phrase in model_line(self.run)],
            "timeline": timeline(self.timescale),
        }


def step_heading(k: int, closing: int) -> Sentence | None:
    """None for the closing frame."""
    if k >= closing:
        return None
    if k == 0:
        return say("heading.opening")
    return say("heading.after", number=f"{k:,}", steps=f"{closing - 1:,}")


def timeline(scale: TimeScale) -> Json:
    stops = scale.spread(TIMELINE_STOPS)
    return {"stops": stops, "positions": scale.position(stops).round(4), "marks": {}}


def marks(positions: dict[str, Floats], most: int = MOST_MARKS) -> dict[str, Floats]:
    """For the timeline, from the positions of each kind of event."""
    spots = {
        k: np.unique(np.round(each * MARK_SPOTS)) / MARK_SPOTS for k, each in positions.items()
    }
    return {kind: each for kind, each in spots.items() if 0 < len(each) <= most}


def frame_of(
    markup: Markup, state: Json, heading: Sentence, *phases: tuple[Explanation, Traces]
) -> Json:
    """Each phase has its words, and the traces that it adds to those before it."""
    told = [
        {
            "working": [markup(line) for line in explanation.working],
            "caption": [markup(sentence) for sentence in explanation.caption],
            "layer": layer,
        }
        for explanation, layer in phases
    ]
    return {"state": state, "heading": markup(heading), "phases": told}
