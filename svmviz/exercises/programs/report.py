"""What the check of a log found, in words and as data."""

import math
from typing import Any

from svmviz.content import counted
from svmviz.exercises.hints import causes_of, formulas_for
from svmviz.exercises.programs.causes import FORMULA_NAMES, case_of, worked
from svmviz.exercises.programs.columns import NEW_ALPHAS
from svmviz.exercises.programs.log import Log
from svmviz.exercises.programs.replay import Replay
from svmviz.exercises.programs.verdict import Finding
from svmviz.exercises.sheets import ASKED
from svmviz.explain.lines import Line, Quantities, Sentence, say
from svmviz.explain.model import problem_phrases
from svmviz.explain.numbers import place_for, significant

DUST = 1e-12  # of the step's largest value


def conventions(finding: Finding) -> list[str]:
    if (replay := finding.replay) is None:
        return []
    style = replay.style
    found = {
        "platt_b": style.subtracts_b,
        "cs229_eta": style.negates_eta,
        "single_precision": style.is_single,
        "small_moves": style.hides_small_moves or "small_move" in replay.outcomes,
        "skipped_pairs": "skipped" in replay.outcomes,
        "rounded_state": style.rounds,
        "old_alphas": any(name not in replay.log.headings for name in replay.log.undated),
    }
    return [name for name, applies in found.items() if applies]


def _columns(finding: Finding) -> tuple[list[str], list[str]]:
    """Those that were checked and those that were not, by the program's own names."""
    log = finding.log
    names = {name for step in log.steps for name in step.values}
    checked = [each for name, each in log.headings.items() if name in names]
    return checked, [each for each in log.headings.values() if each not in checked] + log.unknown


def _not_logged(finding: Finding) -> list[str]:
    """Of a step's results."""
    headings = (finding.replay or finding).log.headings
    return [name for name in (*NEW_ALPHAS, "b") if name not in headings]


def _causes(finding: Finding) -> list[Sentence]:
    if finding.verdict == "wrong":
        return causes_of(finding.diagnosis.causes)
    return [say(f"program.doubt.{finding.doubt}")] if finding.doubt else []


def _values(log: Log, replay: Replay) -> tuple[str, float, float]:
    """The wrong value's column, what it is and what it should be, in the program's own signs."""
    assert replay.mismatch
    column, start = replay.mismatch.column, replay.starts[-1].values
    pair = log.steps[replay.right_steps].values[column].value, replay.mismatch.expected
    sizes = ("alpha_i", "alpha_j") if column[0] in "aLH" else ("sum_i", "sum_j", "b", "target_i")
    dust = DUST * max(abs(start[name]) for name in sizes)
    found, expected = (0.0 if abs(value) <= dust else value for value in pair)
    if abs(expected) < replay.mismatch.spread:
        expected = 0.0
    return log.headings[column], found, expected * replay.style.sign(column) + 0.0


def summary(finding: Finding, language: str) -> dict[str, Any]:
    log, replay = finding.log, finding.replay
    checked, not_checked = _columns(finding)
    column, *values = _values(log, replay) if replay and replay.mismatch else (None, None, None)
    found, expected = (v if v is not None and math.isfinite(v) else None for v in values)
    return {
        "verdict": finding.verdict,
        "step": finding.step,
        "cause": " ".join(each.plain(language) for each in _causes(finding)) or None,
        "cause_keys": [finding.doubt] if finding.doubt else finding.diagnosis.causes,
        "row": finding.step and log.steps[finding.step - 1].row,
        "column": column,
        "found": found,
        "expected": expected,
        "steps": len(log.steps),
        "checked": checked,
        "not_checked": not_checked,
        "not_logged": _not_logged(finding),
        "counts_from": replay and replay.style.counts_from,
        "conventions": conventions(finding),
        "converged": finding.converged,
        "gap": finding.gap,
    }


def report(finding: Finding, tol: float, language: str) -> list[Line]:
    steps = counted("steps", len(finding.log.steps), language)
    checked, not_checked = _columns(finding)
    lines: list[Line]
    if finding.verdict == "wrong":
        lines = _mistake(finding)
    elif finding.verdict == "correct":
        lines = [say("program.right", steps=steps), _ending(finding, tol)]
    else:
        lines = [say("program.unchecked"), *_causes(finding)]
    lines += [say(f"program.convention.{name}") for name in conventions(finding)]
    if finding.replay:
        base = finding.replay.style.counts_from
        key = "program.checked_so_far" if finding.replay.mismatch else "program.checked"
        lines.append(say(key, columns=", ".join(checked), base=base))
    if not_checked and finding.log.steps:
        lines.append(say("program.not_checked", columns=", ".join(not_checked)))
    if finding.verdict == "correct" and (missing := _not_logged(finding)):
        lines.append(say("program.not_logged", columns=", ".join(missing)))
    return lines


def _ending(finding: Finding, tol: float) -> Sentence:
    if finding.gap is None:
        has_alphas = {*NEW_ALPHAS} - {*_not_logged(finding)}
        return say("program.rough_end" if has_alphas else "program.no_end")
    end = "solved" if finding.gap <= tol else "platt" if finding.converged else "unsolved"
    return say(f"program.{end}", gap=significant(finding.gap, 3), tol=significant(tol, 3))


def _mistake(finding: Finding) -> list[Line]:
    replay, step = finding.replay, finding.step
    assert replay
    assert step
    logged = finding.log.steps[step - 1]
    i, j = logged.pair
    lines: list[Line] = [say("program.wrong", step=f"{step:,}", row=logged.row, i=i, j=j)]
    if replay.mismatch is None:
        return [*lines, *_causes(finding)]
    column, *values = _values(finding.log, replay)
    digits = next((n for n in range(7, 17) if f"{values[0]:.{n}g}" != f"{values[1]:.{n}g}"), 7)
    found, expected = ("NaN" if math.isnan(v) else significant(v, digits) for v in values)
    lines.append(say("program.value", column=column, found=found, expected=expected))
    lines += [say("program.earlier")] * finding.diagnosis.is_earlier
    lines += [*_causes(finding), *_working(replay)]
    if step == 1 and not finding.diagnosis.causes:
        problem = replay.gram.problem
        C = say("model.C", C=significant(problem.C, 6))
        lines += [say("program.same_problem"), *problem_phrases(problem), C]
    return lines


def _working(replay: Replay) -> list[Line]:
    """The right value's formula, with the numbers that the program had before this step."""
    assert replay.mismatch
    column, v = replay.mismatch.column, worked(replay.starts[-1].values)
    name, case = FORMULA_NAMES.get(column, column), case_of(v)
    # The Lab's formulas have its own signs, and a label in E.
    is_other = replay.style.sign(column) < 0 or (
        name[0] == "E" and (replay.style.subtracts_b or v["y_i"] != v["target_i"])
    )
    if name not in ASKED or is_other or (name == "alpha_j_new" and not case.has_peak):
        return []
    if not abs(v[name] - replay.mismatch.expected) <= replay.mismatch.tolerance:
        return []  # a skipped pair, or another fair b
    quantities = Quantities()
    for each, value in v.items():
        if not math.isnan(value):
            shown = (
                0.0 if abs(value) < DUST * min(1, max(v["alpha_j"], v["alpha_j_new"])) else value
            )
            place = place_for(shown, 5) if 0 < abs(shown) < math.inf else 0
            quantities.put(place, **{each: float(shown)})
    labels = "same" if v["y_i"] == v["y_j"] else "opposite"
    return quantities.work_through(formulas_for(name, case, labels))
