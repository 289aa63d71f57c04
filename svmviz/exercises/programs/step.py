"""One step on samples, with each value compared with the log as soon as it is worked out."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.pair_update import gain_in_W
from svmviz.exercises.programs.row import Bias, Mismatch, RowCheck
from svmviz.exercises.programs.samples import radius
from svmviz.exercises.programs.state import SMALL_MOVE, Samples, State
from svmviz.explain.formula import formula

PLATT_EPS = 1e-3  # of his test |Δαⱼ| < ε(αⱼ + αⱼ′ + ε)
SNAP = 1e-8  # within which Platt puts an α on its bound
NEAR_A_BOUND = 1e-5  # within which a program may call an α bound when it chooses b


class Outcome(NamedTuple):
    kind: str  # "moved", "skipped", or "small_move" if αⱼ alone moved
    values: Samples
    fair: list[Bias]
    fitting: list[Bias]  # those of them that the row allows


class StepCheck:
    def __init__(self, state: State, row: RowCheck, i: int, j: int) -> None:
        self._state, self._row, self.v = state, row, state.inputs(i, j)
        self._is_exact = bool(state.is_exact[i] and state.is_exact[j])
        self._is_flat = self._is_small = False  # whether η may be ≤ 0, and the move tiny
        self.open_rules: set[str] = set()  # for skipping, that apply although it was not assumed

    def _rounding(self, *terms: Floats) -> Floats:
        return self._state.noise(self._state.eps * sum(abs(term[0]) for term in terms))

    def errors(self) -> None:
        """More than one b may have been fair so far. The errors show which the program has."""
        row, v, state = self._row, self.v, self._state
        for role in "ij":
            row.take(f"y_{role}", v[f"y_{role}"])
            v[f"alpha_{role}"] = row.take(f"alpha_{role}_old", v[f"alpha_{role}"])

        def errors(bias: Bias) -> Samples:
            b = row.take("b_old", bias.samples)
            f = {r: row.take(f"f_{r}", v[f"sum_{r}"] + b) for r in "ij"}
            return {"b": b} | {f"E_{r}": row.take(f"E_{r}", f[r] - v[f"target_{r}"]) for r in "ij"}

        fitting = row.those_that_fit(state.biases, errors)
        state.narrow(state.biases, [bias for bias, _ in fitting])
        v |= fitting[0][1]

    def move(self) -> None:
        """The bounds, η, and where αⱼ goes if the step is taken."""
        row, v, C = self._row, self.v, self._state.C
        alpha_i, alpha_j = v["alpha_i"], v["alpha_j"]
        low, high = (
            (alpha_i + alpha_j - C, alpha_i + alpha_j)
            if v["y_i"] == v["y_j"]
            else (alpha_j - alpha_i, alpha_j - alpha_i + C)
        )
        L = row.take("L", np.maximum(0, low + self._rounding(alpha_i, alpha_j)))
        H = row.take("H", np.minimum(C, high + self._rounding(alpha_i, alpha_j)))
        row.may_be_skipped = (H - L).min() < SMALL_MOVE
        for name in ("K_ii", "K_jj", "K_ij"):
            v[name] = row.take(name, v[name])
        eta = formula("eta").evaluate(v)
        v["eta"] = row.take("eta", eta)
        self._is_flat, eta = min(eta.min(), v["eta"].min()) <= 0, v["eta"]
        peak = formula("peak").evaluate(v)
        if not self._is_flat:
            peak = row.take("alpha_j_unclipped", peak + self._rounding(peak))
        new = v["alpha_j_new"] = np.minimum(np.maximum(peak, L), H)
        if self._is_flat:
            slopes = v["y_j"] * (v["E_i"] - v["E_j"])
            for k in np.flatnonzero(~(eta > 0)):
                at_L, at_H = (gain_in_W(slopes[k], eta[k], end[k] - alpha_j[k]) for end in (L, H))
                new[k] = H[k] if at_H >= at_L else L[k]

    def outcome(self, assumed_rule: str, results: Collection[str]) -> Outcome:
        """Taking the step, or leaving it where Platt or CS229 would. So do blank `results`."""
        old, new = self.v["alpha_j"], self.v["alpha_j_new"]
        move, least = np.abs(new - old), PLATT_EPS * (old[0] + new[0] + PLATT_EPS)
        self._is_small = move.min() < SMALL_MOVE
        kinds = ["moved"] if math.isfinite(new[0]) else []
        if self._is_small or self._is_flat or move.min() < least or not kinds:
            rules = {"cs229": self._is_flat or move[0] < SMALL_MOVE, "platt": move[0] < least}
            ways = ["skipped", "small_move"] if self._is_small else ["skipped"]
            if rules.get(assumed_rule) or not all(map(self._row.has, results)):
                kinds = ways + kinds
            else:
                kinds += ways
                self.open_rules = {rule for rule, applies in rules.items() if applies}
        try:
            return self._row.those_that_fit(kinds, self._ending, most=1)[0][1]
        except Mismatch as mismatch:
            mismatch.is_unbounded = "moved" not in kinds
            raise

    def _ending(self, kind: str) -> Outcome:
        row, v = self._row, dict(self.v)
        row.may_be_skipped = kind != "moved"
        if kind == "moved":
            v["alpha_j_new"] = row.take("alpha_j_new", self._snapped(v["alpha_j_new"]))
            rounding = self._rounding(v["alpha_i"], v["alpha_j"], v["alpha_j_new"])
            follows = self._snapped(formula("follow").evaluate(v) + rounding)
            v["alpha_i_new"] = row.take("alpha_i_new", follows)
            fair = self._fair_biases(v)
        else:
            alpha_j = v["alpha_j" if kind == "skipped" else "alpha_j_new"]
            v["alpha_j_new"] = row.take("alpha_j_new", alpha_j)
            v["alpha_i_new"], fair = row.take("alpha_i_new", v["alpha_i"]), self._state.biases
        return Outcome(kind, v, fair, row.biases(fair))

    def _snapped(self, alpha: Floats) -> Floats:
        """Some programs put an α that is very near a bound on it."""
        for bound in (0, self._state.C):
            if abs(alpha[0] - bound) < SNAP * max(1, self._state.largest_alpha):
                return np.where(self._state.noise(1) > 0, bound, alpha)
        return alpha

    def _fair_biases(self, v: Samples) -> list[Bias]:
        """The textbook's comes first. Rounding can leave an α on either side of its bound."""
        for name in ("delta_i", "delta_j"):
            v[name] = formula(name).evaluate(v)
        alphas = sum(abs(v[f"alpha_{name}"][0]) for name in ("i", "j", "j_new"))
        terms = v["b"], v["E_i"], v["E_j"], alphas * v["K_ii"], alphas * v["K_jj"]
        for name in ("b_i", "b_j"):
            v[name] = self._row.take(name, formula(name).evaluate(v) + self._rounding(*terms))
        mean, b_j = Bias(formula("b_mean").evaluate(v)), Bias(v["b_j"])
        if self._is_small:  # many programs update b although nothing moved, and many do not
            return [*self._state.biases, mean, Bias(v["b_i"]), b_j]

        free, bound, least = {}, {}, {}
        for role in "ij":
            alpha = v[f"alpha_{role}_new"]
            room = np.minimum(alpha, self._state.C - alpha)
            free[role] = bool(room[0] + (0 if self._is_exact else radius(alpha)) > 0)
            least[role] = room[0] - radius(alpha)
            bound[role] = bool(least[role] <= NEAR_A_BOUND)
        if not bound["i"]:
            return [Bias(v["b_i"]), *[b_j] * free["j"]]
        b_i = Bias(v["b_i"], self._state.steps + 1 if least["i"] <= 0 and free["i"] else 0)
        return [mean] * bound["j"] + [b_j] * free["j"] + [b_i] * free["i"]
