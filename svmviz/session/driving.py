"""The learner in the solver's seat: their half-made choice, and what the Lab shows of it."""

from typing import NamedTuple

import numpy as np

from svmviz.content import counted
from svmviz.core.jit import Floats
from svmviz.core.loop import Ending
from svmviz.core.optimality import is_ceiling, is_floor, violations
from svmviz.core.replay import Moment
from svmviz.core.rules import Reason
from svmviz.core.run import Run
from svmviz.exercises.driving import Prospect, likeliest, prospects, variables_of
from svmviz.explain.lines import Sentence, say
from svmviz.explain.notation import notation_of, variable_name
from svmviz.explain.numbers import at_place, significant
from svmviz.explain.readouts import error_place
from svmviz.figures.theme import texts
from svmviz.player.frames import FrameBuilder
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json, PickForPair

MOST_ROWS = 60
MOST_LABELS = 40  # on the plane, where more would cover each other


class HalfPair(NamedTuple):
    """i has been picked, and j has yet to be."""

    builder: FrameBuilder
    steps: int  # done before it
    now: Moment
    i: int
    partners: list[Prospect]
    refused: Prospect | None = None


def picked(
    half: HalfPair | None, edit: PickForPair, builder: FrameBuilder
) -> tuple[HalfPair | None, tuple[int, int, int] | None]:
    """What is left half made, and once a pair is whole, the steps before it, i and j."""
    half = half if half and half.builder is builder else None
    steps = half.steps if half else min(edit.after, len(builder.run.steps))
    now = half.now if half else builder.moment(steps)
    wanted = [edit.variable] if edit.variable is not None else variables_of(now, edit.point or 0)
    if not wanted or wanted[0] >= len(now.alpha):
        return half, None
    if half is None:
        i = wanted[0] if edit.variable is not None else likeliest(now, edit.point or 0)
        return HalfPair(builder, steps, now, i, prospects(now, i)), None
    if half.i in wanted:
        return None, None
    if (partner := next(p for p in half.partners if p.j in wanted)).obstacle:
        return half._replace(refused=partner), None
    return None, (steps, half.i, partner.j)


def panel(half: HalfPair | None, builder: FrameBuilder, places: Floats, markup: Markup) -> Json:
    """A choice is made at one frame, and its table takes the place of that frame's working."""
    run = builder.run
    if half:
        words, rows = _second_choice(half)
        best = {run.problem.point_of[p.j]: p for p in reversed(half.partners)}
        best.pop(run.problem.point_of[half.i], None)
        labelled = sorted(best.items(), key=lambda item: -item[1].gain)[:MOST_LABELS]
        point = run.problem.point_of[half.i]
        traces = {
            "plane.i": texts((*places[point], f"i = {point + 1}", "bottom center")),
            "plane.j": texts(),
            "plane.numbers": texts(
                *(
                    (*places[t], f"+{significant(p.gain, 2)}" if p.gain else "0", "top center")
                    for t, p in labelled
                )
            ),
        }
        frame = half.steps
    elif run.ending == Ending.PAUSED:
        (words, rows), frame = _first_choice(builder.moment(len(run.steps))), builder.closing
        firsts = run.problem.point_of[[row["variable"] for row in rows[:MOST_LABELS]]]
        numbers = ((places[t, 0], places[t, 1], str(t + 1), "top right") for t in firsts)
        traces = {"plane.numbers": texts(*numbers)}
    else:
        return {"frame": None, "isOver": True}
    number = (half.steps if half else len(run.steps)) + 1
    heading, prompt, *columns = map(markup, [say("drive.heading", number=f"{number:,}"), *words])
    return {
        "frame": frame,
        "isHalf": half is not None,
        "heading": heading,
        "prompt": prompt,
        "isRefusal": bool(half and half.refused),
        "columns": columns,
        "rows": [row | {"cells": [markup(cell) for cell in row["cells"]]} for row in rows],
        "traces": traces,
    }


def _value(shown: str) -> Sentence:
    return say("drive.value", value=shown)


def _row(now: Moment, t: int, *last: Sentence) -> Json:
    name, E = variable_name(now.run.problem, t), at_place(now.errors[t], error_place(now.run) + 1)
    cells = [_value(name), _value(significant(now.alpha[t])), _value(E), *last]
    return {"variable": t, "cells": cells}


def _columns(now: Moment, *last: str) -> list[Sentence]:
    names = ("point", "alpha", "E", *last)
    return [say(f"drive.column.{name}", notation_of(now.run.problem)) for name in names]


def _first_choice(now: Moment) -> tuple[list[Sentence], list[Json]]:
    problem = now.run.problem
    y, C = problem.signs, problem.C
    amounts = violations(y, now.alpha, now.beta, now.centred_b, C)
    floors, ceilings = is_floor(y, now.alpha, C), is_ceiling(y, now.alpha, C)
    rows = []
    for t in np.argsort(-amounts.round(9), kind="stable")[:MOST_ROWS].tolist():
        way = "either" if floors[t] and ceilings[t] else "up" if now.alpha[t] == 0 else "down"
        kkt = "violates" if now.violators[t] else "holds"
        rows.append(_row(now, t, say(f"drive.{way}"), say(f"drive.{kkt}")))
    return [say("drive.first", notation_of(problem)), *_columns(now, "way", "kkt")], rows


def _second_choice(half: HalfPair) -> tuple[list[Sentence], list[Json]]:
    now, problem = half.now, half.now.run.problem
    i = variable_name(problem, half.i)
    if refused := half.refused:
        prompt = say(f"drive.refused.{refused.obstacle}", i=i, j=variable_name(problem, refused.j))
    else:
        prompt = say("drive.second" if half.partners[0].gain else "drive.stuck", i=i)
    rows = [
        _row(
            now,
            p.j,
            say(f"drive.{p.obstacle}") if p.obstacle else _value(f"+{significant(p.gain)}"),
        )
        for p in half.partners[:MOST_ROWS]
    ]
    return [prompt, *_columns(now, "gain")], rows


def comparison(run: Run, rival: Run, language: str) -> Sentence:
    """The learner's run against the rule's on its own."""
    own = int(np.count_nonzero(run.steps.column("reason") == Reason.GIVEN))
    counts = {"own": own, "all": len(run.steps), "rule": len(rival.steps)}
    key = "alone" if own == len(run.steps) else "shared"
    if rival.ending != Ending.GAP_CLOSED:
        key = "unbeaten"
    return say(
        f"drive.compare.{key}",
        **{name: counted("steps", n, language) for name, n in counts.items()},
    )
