"""Several classes: a set of two-class machines, and the way that their f decide a class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svmviz.core import voting
from svmviz.core.jit import Flags, Floats, Ints
from svmviz.core.probes import Probes
from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run

ONE_VS_ONE, ONE_VS_REST = WAYS = ("ovo", "ovr")
REST = 0  # in place of a label: all the other classes


class Machine(NamedTuple):
    """The classes that are its +1 and its −1."""

    positive: int
    negative: int

    def rows(self, y: Floats) -> Ints:
        """The points that it is trained on."""
        return np.flatnonzero((y == self.positive) | (y == self.negative) | (self.negative == REST))

    def signs(self, y: Floats) -> Floats:
        return np.where(y[self.rows(y)] == self.positive, 1.0, -1.0)


def classes_in(y: Floats) -> list[int]:
    return [int(label) for label in np.unique(y)]


def machines_for(y: Floats, way: str | None) -> list[Machine]:
    classes = classes_in(y)
    if way == ONE_VS_REST:
        return [Machine(label, REST) for label in classes]
    return [Machine(classes[a], classes[b]) for a, b in voting.pairs_of(len(classes))]


@dataclass(frozen=True, eq=False)
class Ensemble:
    """In its methods, `f` has a row for each point and a column for each machine."""

    X: Floats
    y: Floats
    machines: Sequence[Machine]
    runs: Sequence[Run]

    @cached_property
    def classes(self) -> list[int]:
        return classes_in(self.y)

    @property
    def takes_a_vote(self) -> bool:
        return self.machines[0].negative != REST

    def scores(self, f: Floats) -> Floats:
        """A column for each class: its votes, or the f of its own machine."""
        return voting.votes(f, len(self.classes)) if self.takes_a_vote else f

    def winners(self, f: Floats) -> Floats:
        """The class with the highest score. A tie goes to the earlier class."""
        return np.asarray(np.take(self.classes, self.scores(f).argmax(axis=1)), np.float64)

    def is_tied(self, f: Floats) -> Flags:
        return voting.is_tied(self.scores(f))

    def predict(self, X: Floats) -> Floats:
        return self.winners(np.column_stack([run.decision_function(X) for run in self.runs]))

    @property
    def is_solved(self) -> bool:
        return all(run.is_solved for run in self.runs)

    @property
    def status(self) -> str:
        """That of its worst run."""
        return min(self.runs, key=lambda run: (run.status != "no-margin", run.is_solved)).status

    @property
    def step_count(self) -> int:
        """Of its longest run."""
        return max(run.step_count for run in self.runs)

    @property
    def nbytes(self) -> int:
        return sum(run.nbytes for run in self.runs)

    def without_steps(self) -> "Ensemble":
        return replace(self, runs=[run.without_steps() for run in self.runs])


@dataclass(frozen=True, eq=False)
class EnsembleMoment:
    ensemble: Ensemble
    moments: Sequence[Moment]  # of each machine
    f: Floats  # at every point, also those that a machine was not trained on
    probe_f: Floats

    @cached_property
    def predicted(self) -> Floats:
        return self.ensemble.winners(self.f)

    @cached_property
    def machines_supported(self) -> Ints:
        """For each point, how many machines have it as a support vector."""
        counts = np.zeros(len(self.f), np.int64)
        for machine, moment in zip(self.ensemble.machines, self.moments, strict=True):
            counts[machine.rows(self.ensemble.y)] += moment.alpha > 0
        return counts


class EnsembleReplay:
    """The machines train side by side, and each stays at its result once it is there."""

    def __init__(self, ensemble: Ensemble, *probes: Probes) -> None:
        self._ensemble = ensemble
        self._replays = [Replay(run, ensemble.X, *probes) for run in ensemble.runs]

    def at(self, k: int) -> EnsembleMoment:
        pairs = zip(self._ensemble.runs, self._replays, strict=True)
        moments = [replay.at(k) if k < run.step_count else replay.final() for run, replay in pairs]
        f, m = np.column_stack([moment.probe_f for moment in moments]), len(self._ensemble.X)
        return EnsembleMoment(self._ensemble, moments, f[:m], f[m:])

    def final(self) -> EnsembleMoment:
        return self.at(self._ensemble.step_count)
