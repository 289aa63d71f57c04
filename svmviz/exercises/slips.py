"""The right value of each quantity of a step, and the values that the usual slips give.

Both come from the Lab's own formulas. A slip is a right formula fed the wrong thing.
"""

from collections.abc import Mapping
from typing import NamedTuple

from svmviz.explain.formula import formula
from svmviz.explain.step import WorkedStep

Values = Mapping[str, float]  # by the names of `content/equations`


class Case(NamedTuple):
    """Which of a step's formulas apply."""

    has_peak: bool
    end: str  # "L" or "H", if it has none
    bias: str  # "from_i", "from_j", "mean" or "kept"

    @staticmethod
    def of(worked_step: WorkedStep) -> "Case":
        return Case(worked_step.has_peak, worked_step.end, worked_step.step.bias_case.name.lower())


def right(name: str, worked_step: WorkedStep, v: Values) -> float:
    return right_in(name, Case.of(worked_step), v)


def slips(name: str, worked_step: WorkedStep, v: Values) -> dict[str, float]:
    return slips_in(name, Case.of(worked_step), v)


def _work(key: str, values: Values, **changes: float) -> float:
    return float(formula(key).evaluate({**values, **changes}))


def _labels(v: Values, is_wrong: bool = False) -> str:
    return "same" if (v["y_i"] == v["y_j"]) != is_wrong else "opposite"


def _alpha_j(v: Values, **changes: float) -> float:
    return _work("clip", {**v, **changes}, alpha_j_unclipped=_work("peak", v, **changes))


def _biases(v: Values, **changes: float) -> dict[str, float]:
    moves = {name: _work(name, v) for name in ("delta_i", "delta_j")}
    both = {name: _work(name, {**v, **moves}, **changes) for name in ("b_i", "b_j")}
    mean = _work("b_mean", both)
    return {"from_i": both["b_i"], "from_j": both["b_j"], "mean": mean, "kept": v["b"]}


def right_in(name: str, case: Case, v: Values) -> float:
    """From these values of what comes before it, which may be the learner's rounded ones."""
    match name:
        case "E_i" | "E_j":
            return v[f"sum_{name[-1]}"] + v["b"] - v[f"target_{name[-1]}"]
        case "L" | "H":
            return _work(f"{name}_{_labels(v)}", v)
        case "alpha_j_new":
            return _alpha_j(v) if case.has_peak and v["eta"] > 0 else v[case.end]
        case "alpha_i_new":
            return _work("follow", v)
        case "b_new":
            return _biases(v)[case.bias]
    return _work(name, v)


def slips_in(name: str, case: Case, v: Values) -> dict[str, float]:
    """By the key of each one's explanation, the likeliest first."""
    if name in ("E_i", "E_j"):
        other = "E_j" if name == "E_i" else "E_i"
        return {
            "E.backwards": -right_in(name, case, v),
            "E.minus_b": right_in(name, case, {**v, "b": -v["b"]}),
            "E.no_b": right_in(name, case, {**v, "b": 0}),
            "E.no_label": v[f"sum_{name[-1]}"] + v["b"],
            "E.stale": -v[f"target_{name[-1]}"],
            "E.other_point": right_in(other, case, v),
        }
    if name in ("L", "H"):
        return {
            "bound.other_case": _work(f"{name}_{_labels(v, is_wrong=True)}", v),
            "bound.swapped": right_in(
                name, case, {**v, "alpha_i": v["alpha_j"], "alpha_j": v["alpha_i"]}
            ),
            "bound.box": 0 if name == "L" else v["C"],
            "bound.no_box": _unbounded(name, v),
        }
    if name == "eta":
        return {
            "eta.sign": -_work(name, v),
            "eta.plus": _work(name, v, K_ij=-v["K_ij"]),
            "eta.once": _work(name, v, K_ij=v["K_ij"] / 2),
        }
    if name == "alpha_j_new":
        return _alpha_j_slips(case, v)
    if name == "alpha_i_new":
        found = {
            "alpha_i.not_updated": v["alpha_i"],
            "alpha_i.sign": _work("follow", v, y_i=-v["y_i"]),
        }
        if case.has_peak and v["eta"] > 0:
            found["alpha_i.unclipped"] = _work("follow", v, alpha_j_new=_work("peak", v))
        return found
    return {
        "b.sign": -right_in(name, case, v),
        **{
            f"b.{other}": value
            for other, value in _biases(v).items()
            if other not in (case.bias, "kept")
        },
        "b.unchanged": v["b"],
        "b.no_old": _biases(v, b=0)[case.bias],
        "b.new_alphas": right_in(name, case, {**v, "alpha_i": 0, "alpha_j": 0}),
    }


def _unbounded(name: str, v: Values) -> float:
    """The second argument of the formula's min or max, on its own."""
    shift = v["alpha_j"] + v["y_i"] * v["y_j"] * v["alpha_i"]
    is_at_zero = (name == "H") == (_labels(v) == "same")
    return shift if is_at_zero else shift - v["y_i"] * v["y_j"] * v["C"]


def _alpha_j_slips(case: Case, v: Values) -> dict[str, float]:
    if not (case.has_peak and v["eta"] > 0):
        return {
            "alpha_j.skipped": v["alpha_j"],
            "alpha_j.other_end": v["H" if case.end == "L" else "L"],
        }
    swapped = {"E_i": v["E_j"], "E_j": v["E_i"]}
    return {
        "alpha_j.no_clip": _work("peak", v),
        "alpha_j.backwards": _alpha_j(v, **swapped),
        "alpha_j.box": _alpha_j(v, L=0, H=v["C"]),
        "alpha_j.no_label": _alpha_j(v, y_j=1),
        "alpha_j.backwards_no_clip": _work("peak", v, **swapped),
        "alpha_j.no_old": _alpha_j(v, alpha_j=0),
    }
