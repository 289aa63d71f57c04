"""Finds the style of program that explains most of a log, and says what that shows."""

from collections.abc import Iterator
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from svmviz.core.problem import Problem
from svmviz.errors import InputError
from svmviz.exercises.programs.causes import Diagnosis, diagnosis
from svmviz.exercises.programs.columns import NEW_ALPHAS
from svmviz.exercises.programs.log import Log
from svmviz.exercises.programs.replay import Replay
from svmviz.exercises.programs.row import BIASES, OUTPUTS, Style
from svmviz.exercises.programs.samples import Gram
from svmviz.model.scene import Scene
from svmviz.model.solving import check_solvable
from svmviz.model.tasks import task_for

OPENING = 2  # steps, which usually settle the conventions
TELLING = 0.9  # the share of its moves in which a correct log must have been checked closely
# Rounding leaves αᵢ just inside its bound about one time in three. If b is bᵢ every time, then
# after so many times it is in doubt, and after so many it is wrong.
DOUBTFUL_RUN, WRONG_RUN = 5, 14
BEYOND_SINGLE = 1e-10  # a value that is right to this share of itself is no float32
DUST = 1e-6  # of the largest α

Pairs = list[tuple[int, int]]


class Finding(NamedTuple):
    verdict: Literal["correct", "wrong", "unchecked"]
    log: Log
    replay: Replay | None = None
    step: int | None = None  # the first wrong one, from 1
    diagnosis: Diagnosis = Diagnosis([])  # of a wrong log
    doubt: str = ""  # why it is unchecked
    gap: float | None = None  # after the last step, if the log shows it
    converged: bool | None = None

    @property
    def pairs(self) -> Pairs:
        """For the solver, up to the first wrong step. It would not skip those that were skipped."""
        if self.replay is None:
            return []
        used, steps = self.replay.gram.used.tolist(), self.replay.starts[: self.step]
        skipped = {k for k, kind in enumerate(self.replay.outcomes) if kind != "moved"}
        return [(used[s.pair[0]], used[s.pair[1]]) for k, s in enumerate(steps) if k not in skipped]


def check_log(scene: Scene, log: Log) -> Finding:
    problem = _problem(scene)
    if not (problem.signs == problem.targets).all():  # a regression's y may be a sign or a value
        log = _without(log, {"y_i", "y_j"})
    if not log.steps:
        return Finding("unchecked", log, doubt="no_steps")
    readings = list(_readings(problem, log))
    if not any(step.values for step in log.steps):
        return Finding("unchecked", log, doubt="no_columns")
    failures = []
    for reading in _likeliest(readings):
        replay, found = _explained(*reading)
        if replay.mismatch is None:
            return _passed(replay, scene.settings.tol)
        failures.append((replay, found))
    replay, found = max(failures, key=lambda each: _progress(*each))
    if replay.mismatch and replay.mismatch.is_unbounded:
        raise InputError("program.unbounded", row=log.steps[replay.right_steps].row)
    return Finding("wrong", replay.log, replay, replay.right_steps + 1, found)


def _problem(scene: Scene) -> Problem:
    settings, task = scene.settings, task_for(scene.settings)
    if task.has_machines:
        raise InputError("program.several_classes")
    if settings.class_weight or settings.trade_off != "C":
        raise InputError("program.one_C")
    y = scene.points.outputs(settings.task)
    check_solvable(y, settings)
    return task.problem(np.array(scene.inputs, float), np.array(y, float), settings)


def _without(log: Log, names: set[str]) -> Log:
    steps = [
        step._replace(values={n: v for n, v in step.values.items() if n not in names})
        for step in log.steps
    ]
    headings = {name: each for name, each in log.headings.items() if name not in names}
    unknown = [*log.unknown, *(each for name, each in log.headings.items() if name in names)]
    return log._replace(steps=steps, headings=headings, unknown=unknown)


Reading = tuple[Log, Pairs, Gram, Style]


def _readings(problem: Problem, log: Log) -> Iterator[Reading]:
    """Each way to read its numbering, its signs and its names, the plainest first."""
    logs = [log]
    undated = [step.values[n].value for step in log.steps for n in log.undated if n in step.values]
    if any(undated) and not undated[0]:
        logs.append(log.with_undated_as_old())
    written = np.array([[float(t) for t in step.pair] for step in log.steps])
    written += len(problem.X) * np.array([step.stars for step in log.steps])
    strays = []
    for base in (1, 0):
        pairs = written - base
        is_stray = ((pairs < 0) | (pairs >= len(problem.signs))).any(axis=1)
        if (is_stray := is_stray | (pairs[:, 0] == pairs[:, 1])).any():
            strays.append(log.steps[int(is_stray.argmax())].row)
            continue
        used, places = np.unique(pairs.astype(np.int64), return_inverse=True)
        gram, numbered = Gram(problem, used), [(i, j) for i, j in places.reshape(-1, 2).tolist()]
        b_signs = {False, bool(log.headings.keys() & BIASES)}
        for each, b, eta in product(logs, sorted(b_signs), sorted({False, "eta" in log.headings})):
            yield each, numbered, gram, Style(base, b, eta)
    if len(strays) == 2:
        raise InputError("program.pair", row=max(strays))


def _likeliest(readings: list[Reading]) -> list[Reading]:
    """Those that get furthest into the opening, even with room for rounding."""
    reached = []
    for log, pairs, gram, style in readings:
        loose = style._replace(is_single=True, hides_small_moves=True)
        reached.append(Replay(log, pairs[:OPENING], gram, loose).right_steps)
    return [each for each, steps in zip(readings, reached, strict=True) if steps == max(reached)]


def _explained(log: Log, pairs: Pairs, gram: Gram, style: Style) -> tuple[Replay, Diagnosis]:
    """By the strictest arithmetic that passes it, or else by the one that gets furthest."""

    def replayed(**changes: Any) -> Replay:
        replay = Replay(log, pairs, gram, style._replace(**changes))
        for rule in sorted(replay.open_rules):
            if replay.mismatch:
                other = Replay(log, pairs, gram, style._replace(**changes, skips=rule))
                replay = max(replay, other, key=_reach)
        return replay

    replays = [strict := replayed()]
    if strict.mismatch:
        loose = replayed(is_single=True, hides_small_moves=True)
        if _reach(loose) > _reach(strict):
            passed = (v for step in log.steps[: strict.right_steps] for v in step.values.values())
            is_double = any(0 < each.error < BEYOND_SINGLE * abs(each.value) for each in passed)
            for name in ("is_single", "hides_small_moves")[:: -1 if is_double else 1]:
                if replays[-1].mismatch:
                    replays.append(replayed(**{name: True}))
            replays.append(loose)
    best = max(replays, key=_reach)
    if best.mismatch is None:
        return best, Diagnosis([])
    # Looser arithmetic may let a wrong program past the first step at which its slip shows.
    if (found := diagnosis(strict)).is_exact:
        return strict, found
    found = found if best is strict else diagnosis(best)
    if not found.is_clear and log.headings.keys() >= {*NEW_ALPHAS}:
        rounding = replayed(rounds=True)
        if rounding.mismatch is None:
            return rounding, Diagnosis([])
        if rounding.right_steps > best.right_steps and (other := diagnosis(rounding)).is_clear:
            return rounding, other
    return best, found


def _reach(replay: Replay) -> tuple[int, int]:
    return replay.right_steps, replay.mismatch.place if replay.mismatch else 0


def _progress(replay: Replay, found: Diagnosis) -> tuple[int, float, int]:
    steps, place = _reach(replay)
    return steps, place if found.fit == 1 else -1, place


def _passed(replay: Replay, tol: float) -> Finding:
    """No value is wrong, which makes the log correct only if enough of it could have been."""
    log, telling = replay.log, replay.telling
    excused = [] if replay.state.has_passed_over_b_i else replay.state.excused
    if len(excused) >= WRONG_RUN:
        return Finding("wrong", log, replay, excused[0], Diagnosis(["b.always_from_i"]))
    filled = {name for step in log.steps for name in step.values}
    has_alphas, has_results = filled & {*NEW_ALPHAS}, filled & {*NEW_ALPHAS, *OUTPUTS, "dual"}
    doubts = {
        "no_moves": not telling,
        "unknown_columns": log.unknown and not has_alphas,
        "no_results": not has_results and len(log.steps) > 1,
        "rough": has_results and sum(telling) < TELLING * len(telling),
        "choice_of_b": len(excused) >= DOUBTFUL_RUN,
    }
    if doubt := next((name for name, applies in doubts.items() if applies), ""):
        return Finding("unchecked", log, replay, doubt=doubt)
    if not has_alphas:
        return Finding("correct", log, replay)
    gaps = _gaps(replay)
    # Platt's test lets each point be tol from its condition, so two may be twice that apart.
    is_closed = gaps[0] <= 2 * tol
    if not is_closed and gaps[0] - np.ptp(gaps) <= 2 * tol:  # α is too rough to tell
        return Finding("correct", log, replay)
    return Finding("correct", log, replay, gap=gaps[0], converged=is_closed)


def _gaps(replay: Replay) -> list[float]:
    """The KKT gap of the best estimate of α, and of a few of its samples."""
    problem, samples = replay.gram.problem, replay.state.alpha
    dust = DUST * samples[:, 0].max() + np.abs(samples - samples[:, :1]).max(axis=1)
    alpha, snapped = np.zeros((2, len(problem.signs)))
    best = samples[:, 0]
    snapped[replay.gram.used] = np.where(
        best <= dust, 0, np.where(best >= problem.C - dust, problem.C, best)
    )
    gaps = []
    for sample in samples.T[:5]:
        alpha[replay.gram.used] = sample
        gaps.append(max(problem.gap(snapped, problem.beta(alpha)), 0.0))
    return gaps
