"""A step of SMO as it goes on from a student's own values, right or wrong."""

from collections.abc import Mapping
from copy import copy
from fractions import Fraction

from svmviz.core.exact import ExactState
from svmviz.core.pair_update import BiasCase
from svmviz.exercises import slips
from svmviz.explain.formula import formula
from svmviz.explain.step import WorkedStep

_UPDATES_OF_B = ("b.from_i", "b.from_j", "b.mean")


class OwnStep:
    """`start` has their α and b before the step, and `found` their values within it so far."""

    def __init__(
        self, worked_step: WorkedStep, start: ExactState, found: Mapping[str, Fraction]
    ) -> None:
        i, j, K = worked_step.step.i, worked_step.step.j, start.K
        v = {"b": start.b, "C": start.bounds[i], "K_ii": K[i][i], "K_jj": K[j][j], "K_ij": K[i][j]}
        for role, t in (("i", i), ("j", j)):
            v[f"alpha_{role}"], v[f"sum_{role}"] = start.alpha[t], start.signs[t] - start.beta(t)
            v[f"y_{role}"] = v[f"target_{role}"] = start.signs[t]
        v |= found
        self._values = {name: float(value) for name, value in v.items()}
        # Which formula applies is also decided by their values, and not by the true ones.
        self._case = case = copy(worked_step)
        if "eta" in found:
            case.has_peak = v["eta"] > 0
            if not case.has_peak:
                is_H = formula("gain_H").evaluate(v) >= formula("gain_L").evaluate(v)
                case.end = "H" if is_H else "L"
        if "alpha_i_new" in found:
            case.step = case.step._replace(bias_case=_bias_case(v))

    def right(self, quantity: str) -> Fraction:
        return _fraction(slips.right(quantity, self._case, self._values))

    def slips(self, quantity: str) -> dict[str, Fraction]:
        found = slips.slips(quantity, self._case, self._values)
        if quantity == "b_new" and self._case.step.bias_case == BiasCase.KEPT:
            # The words of the others would say that the mean is right here.
            found = {"step.b_moved": found["b.mean"]} | {
                cause: value for cause, value in found.items() if cause not in _UPDATES_OF_B
            }
        right = self.right(quantity)
        values = {cause: _fraction(value) for cause, value in found.items()}
        return {cause: value for cause, value in values.items() if value != right}


def _bias_case(v: Mapping[str, Fraction]) -> BiasCase:
    if (v["alpha_i_new"], v["alpha_j_new"]) == (v["alpha_i"], v["alpha_j"]):
        return BiasCase.KEPT
    if 0 < v["alpha_i_new"] < v["C"]:
        return BiasCase.FROM_I
    return BiasCase.FROM_J if 0 < v["alpha_j_new"] < v["C"] else BiasCase.MEAN


def _fraction(value: float) -> Fraction:
    """The slips are worked in floats, whose error is far too small to hide a short fraction."""
    return Fraction(value).limit_denominator(10**9)
