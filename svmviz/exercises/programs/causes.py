"""Names the slip behind a wrong value, by working the step again with each of the usual ones.

The slip may be in a quantity that was not logged, in this step or in the one before.
"""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from svmviz.core.pair_update import update_pair
from svmviz.exercises.programs.columns import COLUMNS
from svmviz.exercises.programs.log import Printed
from svmviz.exercises.programs.replay import Replay, Start
from svmviz.exercises.programs.state import SMALL_MOVE
from svmviz.exercises.programs.step import NEAR_A_BOUND
from svmviz.exercises.sheets import ASKED
from svmviz.exercises.slips import Case, Values, right_in, slips_in
from svmviz.explain.formula import formula

FORMULA_NAMES = {"alpha_i_old": "alpha_i", "alpha_j_old": "alpha_j", "b_old": "b", "b": "b_new"}
CHOICES_OF_B = ("b.from_i", "b.from_j", "b.mean", "b.unchanged")
RESULTS = {"alpha_i_new", "alpha_j_new", "b"}
IN_ONE = "?"  # marks a slip in only one of the two errors, which is named if no other fits
LEFT_OVER = 0.01  # the share of a wrong value's error that its cause need not explain

Changes = dict[str, float]


class Diagnosis(NamedTuple):
    causes: list[str]  # the likeliest first
    fit: float = 0  # the share of the row's values that they give
    is_exact: bool = False  # they give the wrong value to the last digit, and no rounding could
    is_clear: bool = False  # they give a value that is off by far more than its last digit
    is_earlier: bool = False  # the slip was made in the step before


def case_of(v: Values) -> Case:
    names = (
        "alpha_i",
        "alpha_j",
        "y_i",
        "y_j",
        "E_i",
        "E_j",
        "K_ii",
        "K_jj",
        "K_ij",
        "b",
        "C",
        "C",
    )
    end = "H" if update_pair(*(v[name] for name in names)).move.name.endswith("H") else "L"
    new = {role: v.get(f"alpha_{role}_new", 0) for role in "ij"}
    near = NEAR_A_BOUND * min(1, max(*new.values(), v["alpha_i"], v["alpha_j"]))
    free = [f"from_{role}" for role in "ij" if near < new[role] < v["C"] - near]
    return Case(v.get("eta", 1) > 0, end, [*free, "mean"][0])


def worked(start: Values, changes: Mapping[str, float] | None = None) -> dict[str, float]:
    """Every quantity of the step, if these take the place of the right ones."""
    v, changes = {**start, **(changes or {})}, changes or {}
    case = Case(True, "L", "mean")
    for name in ASKED[:-1]:
        if name == "alpha_j_new" and not v["eta"] > 0:
            case = case_of(v)
        v.setdefault(name, right_in(name, case, v))
    v.setdefault("alpha_j_unclipped", formula("peak").evaluate(v) if v["eta"] else math.nan)
    for name in ("delta_i", "delta_j", "b_i", "b_j"):
        v.setdefault(name, formula(name).evaluate(v))
    v.setdefault("b_new", formula(f"b_{case_of(v).bias}").evaluate(v))
    return v | {f"f_{role}": v[f"sum_{role}"] + v["b"] for role in "ij"}


def _slips(start: Values) -> Iterator[tuple[str, Changes]]:
    v = worked(start)
    case = case_of(v)
    errors = {name: slips_in(name, case, v) for name in ("E_i", "E_j")}
    for role in "ij":
        f, y = v[f"f_{role}"], v[f"target_{role}"]
        own = {"E.y_twice": f - 2 * y, "E.sign_of_f": float(np.sign(f)) - y}
        errors[f"E_{role}"] = own | errors[f"E_{role}"]
    for cause in errors["E_i"]:
        yield cause, {name: errors[name][cause] for name in errors}
    for at_zero in (1, -1):
        signs = {role: np.sign(v[f"f_{role}"]) or at_zero for role in "ij"}
        yield "E.sign_of_f", {f"E_{r}": float(signs[r] - v[f"target_{r}"]) for r in "ij"}
    yield "bound.exchanged", {"L": v["H"], "H": v["L"]}
    low, high = slips_in("L", case, v), slips_in("H", case, v)
    for cause in low:
        yield cause, {"L": low[cause], "H": high[cause]}
    for name in ("eta", "alpha_j_new", "alpha_i_new", "b_new"):
        if name == "b_new":
            yield from _slips_in_candidates(v)
        for cause, value in slips_in(name, case, v).items():
            yield cause, {name: value}
    if case.has_peak:
        for cause, value in slips_in(
            "alpha_j_new", case, v | {"L": -math.inf, "H": math.inf}
        ).items():
            yield cause, {"alpha_j_unclipped": value}
        # A program that works with the wrong sign of η still divides by it.
        backwards = slips_in("alpha_j_new", case, v)["alpha_j.backwards"]
        yield "eta.sign", {"eta": -v["eta"], "alpha_j_new": backwards}
    for name, wrong in errors.items():  # a cache may serve only one of the two
        for cause, value in wrong.items():
            yield cause + IN_ONE, {name: value}


def _slips_in_candidates(v: Values) -> Iterator[tuple[str, Changes]]:
    old_i, old_j = v["alpha_i"], v["alpha_j"]
    fed = [
        ("b.other_old_alpha", old_j, old_j, v["b"]),
        ("b.other_old_alpha", old_i, old_i, v["b"]),
        ("b.other_old_alpha", old_j, old_i, v["b"]),
        ("b.new_alphas", 0, 0, v["b"]),
        ("b.no_old", old_i, old_j, 0),
    ]
    yield "b.sign", {name: -v[name] for name in ("b_i", "b_j")}
    for cause, i, j, b in fed:
        wrong = {**v, "delta_i": v["alpha_i_new"] - i, "delta_j": v["alpha_j_new"] - j, "b": b}
        for names in (("b_i", "b_j"), ("b_i",), ("b_j",)):
            changes = {name: formula(name).evaluate(wrong) for name in names}
            yield cause, changes
            if cause == "b.other_old_alpha" and "b_i" in changes:  # rounding may leave αᵢ free
                yield cause, changes | {"b_new": changes["b_i"]}


def _wrong_setups(replay: Replay) -> Iterator[tuple[str, Changes]]:
    """Slips in what the program starts from."""
    (pair, v), gram = replay.starts[-1], replay.gram
    problem = gram.problem
    if (problem.signs == problem.targets).all():
        labels = {f"{name}_{r}": max(v[f"y_{r}"], 0) for name in ("y", "target") for r in "ij"}
        yield "labels.zero_one", labels
    if not replay.telling:  # nothing has moved yet
        points = problem.X[problem.point_of[gram.used[list(pair)]]]
        sum_i, sum_j = problem.kernel(points, problem.X) @ problem.coefficients(
            np.ones(len(problem.signs))
        )
        yield "alpha.starts_at_one", {"alpha_i": 1, "alpha_j": 1, "sum_i": sum_i, "sum_j": sum_j}


def _carried_over(replay: Replay, before: Start, wrong: Values) -> Changes:
    """What the step starts from, if the one before ended with these values."""
    (pair, v), right = replay.starts[-1], worked(before.values)
    changes = {"b": wrong["b_new"]}
    for role, t in zip("ij", pair, strict=True):
        total, alpha = v[f"sum_{role}"], v[f"alpha_{role}"]
        for other, u in zip("ij", before.pair, strict=True):
            shift = wrong[f"alpha_{other}_new"] - right[f"alpha_{other}_new"]
            total += shift * before.values[f"y_{other}"] * replay.gram.row(t)[u]
            alpha += shift * (t == u)
        changes |= {f"sum_{role}": total, f"alpha_{role}": alpha}
    return changes


def diagnosis(replay: Replay) -> Diagnosis:
    assert replay.mismatch
    column, expected, tolerance = (
        getattr(replay.mismatch, n) for n in ("column", "expected", "tolerance")
    )
    style, k = replay.style, replay.right_steps
    row, start = replay.log.steps[k].values, replay.starts[-1].values
    found = row[column].value * style.sign(column)
    miss = abs(found - expected)
    if not math.isfinite(found):
        return Diagnosis(["value.not_finite"])
    if column == "dual":
        return Diagnosis(["W.sign"] * (abs(found + expected) <= tolerance))

    def gap(values: Mapping[str, Printed], name: str, v: Values) -> float:
        return abs(values[name].value * style.sign(name) - v[FORMULA_NAMES.get(name, name)])

    def fits(values: Mapping[str, Printed], v: Values) -> dict[str, bool]:
        slack = tolerance + LEFT_OVER * (miss if math.isfinite(miss) else 0)
        return {
            name: not gap(values, name, v) > slack + (name != column) * (error + 1e-3 * abs(value))
            for name, (value, error) in values.items()
            if name != "dual"
        }

    def best(worlds: list[tuple[str, dict[str, float]]]) -> Diagnosis:
        scores: dict[str, float] = {}
        is_exact = False
        for cause, v in worlds:
            fit = fits(row, v)
            is_first_wrong = all(fit[n] for n in fit if COLUMNS.index(n) <= COLUMNS.index(column))
            if is_first_wrong and not math.isnan(gap(row, column, v)):
                scores[cause] = max(scores.get(cause, 0), sum(fit.values()) / len(fit))
                is_exact |= (
                    gap(row, column, v) <= tolerance < miss / 100 > SMALL_MOVE
                    and cause not in CHOICES_OF_B
                )
        top = max(scores.values(), default=0)
        causes = [cause for cause in scores if scores[cause] == top]
        in_both = [cause for cause in causes if not cause.endswith(IN_ONE)]
        causes = in_both or [each.removesuffix(IN_ONE) for each in causes]
        return Diagnosis(causes, top, is_exact, bool(causes) and miss > 10 * tolerance)

    slips = [*_wrong_setups(replay), *_slips(start)]
    now = best([(cause, worked(start, changes)) for cause, changes in slips])
    if k and now.fit < 1 and not (logged := replay.log.steps[k - 1].values).keys() >= RESULTS:
        before = replay.starts[-2]
        unseen = [(cause, worked(before.values, each)) for cause, each in _slips(before.values)]
        earlier = best(
            [
                (cause, worked(start, _carried_over(replay, before, v)))
                for cause, v in unseen
                if all(fits(logged, v).values())
            ]
        )
        if earlier.fit > now.fit:
            return earlier._replace(is_earlier=True, is_exact=False)
    if not now.causes and column in ("alpha_i_old", "alpha_j_old"):
        return Diagnosis(["alpha.not_kept" if replay.telling else "alpha.start"])
    return now
