"""What is solved, on the plane and along the timeline. Every mode of the Lab starts from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from svmviz.core.ensemble import Ensemble, EnsembleMoment, EnsembleReplay
from svmviz.core.jit import Floats
from svmviz.core.probes import Probes
from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run
from svmviz.explain import machines, summary, verdict
from svmviz.explain.explainer import Explainer
from svmviz.explain.lines import Sentence
from svmviz.explain.model import model_line, shared_phrases
from svmviz.explain.readouts import error_place
from svmviz.explain.tasks import wording_of
from svmviz.figures.model import PlaneDrawing
from svmviz.figures.tasks import pictures_of
from svmviz.figures.theme import Traces
from svmviz.figures.timescale import TimeScale
from svmviz.figures.view import View
from svmviz.model.batch import Solved
from svmviz.model.scene import Scale, Scene
from svmviz.model.tasks import has_plane, task_of
from svmviz.model.validation import Predictions
from svmviz.player.frame_parts import step_heading, timeline
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json

M = TypeVar("M", Moment, EnsembleMoment)


class Drawing(ABC, Generic[M]):
    """Of one run, or of the machines of several classes. `M` is its model at one moment."""

    final: M

    def __init__(
        self,
        solved: Solved,
        view: View,
        layers: Collection[str],
        scale: Scale | None = None,
        is_small: bool = False,
    ) -> None:
        """If it was solved in a `scale`, `view` is in the user's units."""
        self.solved, self.view, self.layers, self.scale = solved, view, layers, scale
        self.closing, self.timescale = solved.step_count + 1, TimeScale(solved.step_count)
        self._subject = solved.problem if isinstance(solved, Run) else solved
        self.task = task_of(self._subject)
        is_drawn = has_plane(self._subject)
        self.plane = PlaneDrawing(solved, view, layers, scale, is_small) if is_drawn else None
        self._probes = [self.plane.probes] if self.plane else []
        self._moment_at: Callable[[int], M] = self.moments(*self._probes)
        self.final = self._moment_at(self.closing)
        self._last: tuple[object, M, Traces] | None = None
        self._notices: dict[object, verdict.Notice | None] = {}

    @abstractmethod
    def moments(self, *probes: Probes) -> Callable[[int], M]:
        """Gives the model of each frame, with its f at these points."""

    @abstractmethod
    def judged(self, moment: M) -> tuple[Predictions, Floats]:
        """What the task's error takes: for the training points, and f at the probes."""

    @abstractmethod
    def hover(self, moment: M) -> Json: ...

    @abstractmethod
    def measures(self, moment: M, language: str) -> list[Sentence]: ...

    @abstractmethod
    def remarks(self, moment: M) -> list[Sentence]: ...

    @abstractmethod
    def _find_notice(self, scene: Scene | None, language: str) -> verdict.Notice | None: ...

    @abstractmethod
    def _closing_heading(self, language: str) -> Sentence: ...

    @abstractmethod
    def _status_line(self, language: str) -> Sentence: ...

    @abstractmethod
    def _model_line(self, scene: Scene | None) -> list[Sentence]: ...

    def notice(self, scene: Scene | None, language: str) -> verdict.Notice | None:
        """It is kept, since the range of ν that one gives takes several solves."""
        if (key := (scene, language)) not in self._notices:
            self._notices[key] = self._find_notice(scene, language)
        return self._notices[key]

    def at(self, k: int, language: str | None = None) -> tuple[M, Traces]:
        """The model of this frame. With a `language`, the result's regions say what they predict.

        The last is kept, for a probe that moves while the model stays.
        """
        k = min(k, self.closing)
        if self._last is None or self._last[0] != (k, language):
            moment = self.final if k == self.closing else self._moment_at(k)
            traces = self.model(moment)
            if self.plane and language and k == self.closing:
                traces |= self.plane.names(moment, language)
            self._last = (k, language), moment, traces
        return self._last[1:]

    def model(self, moment: M) -> Traces:
        return self.plane.model(moment) if self.plane else {}

    def heading(self, k: int, language: str) -> Sentence:
        return step_heading(k, self.closing) or self._closing_heading(language)

    def static_data(self, scene: Scene | None, language: str, markup: Markup) -> Json:
        return {
            "status": self.solved.status,
            "steps": self.solved.step_count,
            "standardised": self.scale and self._subject.X.round(4),
            "statusLine": markup(self._status_line(language)),
            "model": [markup(phrase) for phrase in self._model_line(scene)],
            "timeline": timeline(self.timescale),
        }


class RunDrawing(Drawing[Moment]):
    solved: Run

    @property
    def run(self) -> Run:
        return self.solved

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.run, *self._probes)

    def moments(self, *probes: Probes) -> Callable[[int], Moment]:
        # It must not refer to self, or a cycle would keep the run after its visitor has left.
        run, replay, closing = self.run, Replay(self.run, *probes), self.closing
        return lambda k: replay.at(k) if k < closing else Explainer(run).final(replay)

    def judged(self, moment: Moment) -> tuple[Predictions, Floats]:
        return Predictions(self.run.problem.y, self.task.training_f(moment)), moment.probe_f

    def hover(self, moment: Moment) -> Json:
        facts: Json = pictures_of(self.run.problem).hover(moment, -error_place(self.run))
        return facts | {"violates": moment.violating_points.astype(np.uint8)}

    def measures(self, moment: Moment, language: str) -> list[Sentence]:
        return summary.measures(moment, language)

    def remarks(self, moment: Moment) -> list[Sentence]:
        wording = wording_of(self.run.problem)
        return [*wording.equivalent(self.run), *wording.remarks(moment)]

    def _find_notice(self, scene: Scene | None, language: str) -> verdict.Notice | None:
        return verdict.notice_for(self.final, scene)

    def _closing_heading(self, language: str) -> Sentence:
        return verdict.closing_heading(self.run, language)

    def _status_line(self, language: str) -> Sentence:
        return verdict.status_line(self.final, language)

    def _model_line(self, scene: Scene | None) -> list[Sentence]:
        return model_line(self.run)


class EnsembleDrawing(Drawing[EnsembleMoment]):
    solved: Ensemble

    def moments(self, *probes: Probes) -> Callable[[int], EnsembleMoment]:
        return EnsembleReplay(self.solved, *probes).at

    def judged(self, moment: EnsembleMoment) -> tuple[Predictions, Floats]:
        return Predictions(self.solved.y, moment.predicted), self.solved.winners(moment.probe_f)

    def hover(self, moment: EnsembleMoment) -> Json:
        is_wrong = moment.predicted != self.solved.y
        return {"machines": moment.machines_supported, "kind": is_wrong.astype(np.uint8)}

    def measures(self, moment: EnsembleMoment, language: str) -> list[Sentence]:
        return machines.measures(moment, language)

    def remarks(self, moment: EnsembleMoment) -> list[Sentence]:
        return [machines.recall(moment)]

    def _find_notice(self, scene: Scene | None, language: str) -> verdict.Notice | None:
        return machines.notice(self.final, scene, language)

    def _closing_heading(self, language: str) -> Sentence:
        return machines.heading(self.solved)

    def _status_line(self, language: str) -> Sentence:
        return machines.status_line(self.final, language)

    def _model_line(self, scene: Scene | None) -> list[Sentence]:
        return shared_phrases(scene) if scene else []


def drawing_of(
    solved: Solved, view: View, layers: Collection[str], scale: Scale | None, is_small: bool = False
) -> RunDrawing | EnsembleDrawing:
    kind = EnsembleDrawing if isinstance(solved, Ensemble) else RunDrawing
    return kind(solved, view, layers, scale, is_small)
