"""Follows a log step by step, as a correct program of one style would have written it.

The state is worked out here and never taken on trust. A logged value replaces the estimate only
once it has agreed with it, and only if it is the more precise, so the check cannot drift away
from a correct program, nor follow a wrong one.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.pair_update import gain_in_W
from svmviz.exercises.programs.columns import NEW_ALPHAS
from svmviz.exercises.programs.log import Log
from svmviz.exercises.programs.row import Bias, Mismatch, RowCheck, Style
from svmviz.exercises.programs.samples import DOUBLE, SAMPLES, SINGLE, Gram, Noise, radius
from svmviz.explain.formula import formula

SMALL_MOVE = 1e-5  # below which CS229's notes leave the step, with αⱼ already changed
PLATT_EPS = 1e-3  # of his test |Δαⱼ| < ε(αⱼ + αⱼ′ + ε)
SNAP = 1e-8  # within which Platt puts an α on its bound
NEAR_A_BOUND = 1e-5  # within which a program may call an α bound when it chooses b
MOST_BIASES = 8

Samples = dict[str, Floats]


class Start(NamedTuple):
    """What a step began with."""

    pair: tuple[int, int]
    values: dict[str, float]  # by the names of `content/equations`


class Outcome(NamedTuple):
    kind: str  # "moved", "skipped", or "small_move" if αⱼ alone moved
    alpha_i: Floats
    alpha_j: Floats
    biases: list[Bias]
    offered: list[Bias]  # those that were fair before the row's own b was looked at


class Replay:
    def __init__(self, log: Log, pairs: Sequence[tuple[int, int]], gram: Gram, style: Style):
        """`pairs` number the Gram matrix's variables. It stops at their end, or a mismatch."""
        self.log, self.gram, self.style, self._noise = log, gram, style, Noise()
        self._C = gram.problem.C
        self._eps = (SINGLE if style.is_single else DOUBLE) * gram.condition
        self.alpha = np.zeros((len(gram.used), SAMPLES))
        self._biases = [Bias(np.zeros(SAMPLES))]
        self._dual = np.zeros(SAMPLES)
        self._seen_at = np.zeros(len(gram.used))  # the step that last had each variable
        self._is_exact = np.ones(len(gram.used), bool)  # it has only ever been 0 or C
        self._cache_error = 0.0  # squared, of an error cache that is updated and never renewed
        self._largest_alpha = 0.0
        self.starts: list[Start] = []
        self.outcomes: list[str] = []
        self.telling: list[bool] = []  # for each step that moved: was a result checked closely?
        self.open_rules: set[str] = set()  # the rules for skipping that might explain more
        self.excused: list[int] = []  # steps whose b is right only if αᵢ just missed its bound
        self.has_passed_over_b_i = False
        self.mismatch: Mismatch | None = None
        with np.errstate(all="ignore"):  # η may be 0, and C infinite
            try:
                for logged, (i, j) in zip(log.steps, pairs, strict=False):
                    self._step(RowCheck(logged.values, style, self._noise, self._eps), i, j)
            except Mismatch as mismatch:
                self.mismatch = mismatch

    @property
    def right_steps(self) -> int:
        return len(self.outcomes)

    def _step(self, row: RowCheck, i: int, j: int) -> None:
        v = self._inputs(i, j)
        self.starts.append(Start((i, j), {name: float(v[name][0]) for name in v}))
        for role in "ij":
            row.take(f"y_{role}", v[f"y_{role}"])
            v[f"alpha_{role}"] = row.take(f"alpha_{role}_old", v[f"alpha_{role}"])
        self._errors(row, v)
        self._move(row, v)
        outcome = self._outcome(row, v, self._is_exact[i] and self._is_exact[j])
        self._store(row, v, outcome, i, j)

    def _inputs(self, i: int, j: int) -> Samples:
        gram, noise, eps = self.gram, self._noise, self._eps
        K_i, K_j, b = gram.row(i), gram.row(j), self._biases[0].samples
        sizes = np.abs(self.alpha[:, 0])
        length, rest = sizes @ gram.lengths, abs(b[0]) + math.sqrt(self._cache_error)
        v = {"b": b, "C": np.array([self._C])}
        for role, t, K in (("i", i, K_i), ("j", j, K_j)):
            size = max(gram.lengths[t] * length, sizes @ np.abs(K)) + rest + abs(gram.targets[t])
            v[f"sum_{role}"] = (K * gram.signs) @ self.alpha + noise(eps * size)
            v[f"alpha_{role}"] = self.alpha[t].copy()
            v[f"y_{role}"], v[f"target_{role}"] = gram.signs[t : t + 1], gram.targets[t : t + 1]
        size = max(abs(K_i[i]), abs(K_j[j]), abs(K_i[j]))
        for name, value in (("K_ii", K_i[i]), ("K_jj", K_j[j]), ("K_ij", K_i[j])):
            v[name] = value + noise(eps * size)
        if self.style.hides_small_moves:
            # Since it was last logged, any α may have made a few moves that left no row.
            variances = (3 * SMALL_MOVE) ** 2 * (self.right_steps - self._seen_at)
            shared, apart = (noise(math.sqrt(variances @ K**2)) for K in (K_i, K_j - K_i))
            v["sum_i"], v["sum_j"] = v["sum_i"] + shared, v["sum_j"] + shared + apart
            for role, t in (("i", i), ("j", j)):
                v[f"alpha_{role}"] += noise(math.sqrt(variances[t]))
            self._dual = self._dual + noise(math.sqrt(variances.sum()) * (1 + abs(b[0])))
        return v

    def _errors(self, row: RowCheck, v: Samples) -> None:
        """More than one b may have been fair so far. The errors show which the program has."""

        def errors(bias: Bias) -> Samples:
            b = row.take("b_old", bias.samples)
            f = {r: row.take(f"f_{r}", v[f"sum_{r}"] + b) for r in "ij"}
            return {"b": b} | {f"E_{r}": row.take(f"E_{r}", f[r] - v[f"target_{r}"]) for r in "ij"}

        fitting = row.those_that_fit(self._biases, errors)
        self._biases = self._narrowed(self._biases, [bias for bias, _ in fitting])
        v |= fitting[0][1]
        self.starts[-1].values["b"] = float(v["b"][0])

    def _move(self, row: RowCheck, v: Samples) -> None:
        """The bounds, η, and where αⱼ goes if the step is taken."""
        alpha_i, alpha_j, C, eps = v["alpha_i"], v["alpha_j"], self._C, self._eps
        low, high = (
            (alpha_i + alpha_j - C, alpha_i + alpha_j)
            if v["y_i"] == v["y_j"]
            else (alpha_j - alpha_i, alpha_j - alpha_i + C)
        )
        size = abs(alpha_i[0]) + abs(alpha_j[0])
        L = row.take("L", np.maximum(0, low + self._noise(eps * size)))
        H = row.take("H", np.minimum(C, high + self._noise(eps * size)))
        for name in ("K_ii", "K_jj", "K_ij"):
            v[name] = row.take(name, v[name])
        eta = formula("eta").evaluate(v)
        is_flat = eta.min() <= 0
        row.may_be_skipped = is_flat or (H - L).min() < SMALL_MOVE
        eta = v["eta"] = row.take("eta", eta)
        peak = formula("peak").evaluate(v)
        if not is_flat:
            peak = row.take("alpha_j_unclipped", peak + self._noise(eps * abs(peak[0])))
        new = np.minimum(np.maximum(peak, L), H)
        if is_flat:
            slopes = v["y_j"] * (v["E_i"] - v["E_j"])
            for k in np.flatnonzero(~(eta > 0)):
                at_L, at_H = (gain_in_W(slopes[k], eta[k], end[k] - alpha_j[k]) for end in (L, H))
                new[k] = H[k] if at_H >= at_L else L[k]
        v["alpha_j_new"], v["is_flat"] = new, np.array([is_flat])

    def _outcome(self, row: RowCheck, v: Samples, is_exact: bool) -> Outcome:
        """Taking the step, or leaving it where Platt or CS229 would."""
        old, new = v["alpha_j"], v["alpha_j_new"]
        move, least = np.abs(new - old), PLATT_EPS * (old[0] + new[0] + PLATT_EPS)
        is_small, is_flat = move.min() < SMALL_MOVE, bool(v["is_flat"][0])
        kinds = ["moved"] if math.isfinite(new[0]) else []
        if is_small or is_flat or move.min() < least:
            rules = {"cs229": is_flat or move[0] < SMALL_MOVE, "platt": move[0] < least}
            ways = ["skipped", "small_move"] if is_small else ["skipped"]
            results = self.log.headings.keys() & {*NEW_ALPHAS, "b"}
            if rules.get(self.style.skips) or not all(map(row.has, results)):
                kinds = ways + kinds
            else:
                kinds += ways
                self.open_rules |= {rule for rule, applies in rules.items() if applies}

        def outcome(kind: str) -> Outcome:
            row.may_be_skipped = kind != "moved"
            if kind == "moved":
                return self._moved(row, dict(v), is_exact, is_small)
            alpha_j = row.take("alpha_j_new", old if kind == "skipped" else new)
            alpha_i = row.take("alpha_i_new", v["alpha_i"])
            return Outcome(kind, alpha_i, alpha_j, row.biases(self._biases), self._biases)

        try:
            return row.those_that_fit(kinds, outcome, most=1)[0][1]
        except Mismatch as mismatch:
            mismatch.is_unbounded = "moved" not in kinds
            raise

    def _moved(self, row: RowCheck, v: Samples, is_exact: bool, is_small: bool) -> Outcome:
        noise, eps = self._noise, self._eps
        v["alpha_j_new"] = row.take("alpha_j_new", self._snapped(v["alpha_j_new"]))
        size = abs(v["alpha_i"][0]) + abs(v["alpha_j"][0]) + abs(v["alpha_j_new"][0])
        follows = formula("follow").evaluate(v) + noise(eps * size)
        v["alpha_i_new"] = row.take("alpha_i_new", self._snapped(follows))
        for name in ("delta_i", "delta_j"):
            v[name] = formula(name).evaluate(v)
        size *= abs(v["K_ii"][0]) + abs(v["K_jj"][0])
        size += abs(v["b"][0]) + abs(v["E_i"][0]) + abs(v["E_j"][0])
        for name in ("b_i", "b_j"):
            v[name] = row.take(name, formula(name).evaluate(v) + noise(eps * size))

        free, bound = {}, {}
        for role in "ij":
            alpha = v[f"alpha_{role}_new"]
            room = np.minimum(alpha, self._C - alpha)
            free[role] = room[0] > 0 if is_exact else room.max() > 0
            bound[role] = room.min() <= NEAR_A_BOUND
        is_doubtful = bound["i"] and radius(v["alpha_i_new"]) > 0 and not is_small
        fair = [Bias(v["b_i"], self.right_steps + 1 if is_doubtful else 0)] * bool(
            free["i"] or is_small
        )
        fair += [Bias(v["b_j"])] * bool(free["j"] or is_small)
        if (bound["i"] and bound["j"]) or is_small:
            fair.append(Bias(formula("b_mean").evaluate(v)))
        if bound["i"]:  # the likeliest comes first
            fair = sorted(
                fair,
                key=lambda bias: (
                    bias.samples is v["b_i"] or (bound["j"] and bias.samples is v["b_j"])
                ),
            )
        if is_small:  # many programs update b although nothing moved, and many do not
            fair = [*self._biases, *fair]
        return Outcome("moved", v["alpha_i_new"], v["alpha_j_new"], row.biases(fair), fair)

    def _snapped(self, alpha: Floats) -> Floats:
        """Some programs put an α that is very near a bound on it."""
        for bound in (0, self._C):
            if abs(alpha[0] - bound) < SNAP * max(1, self._largest_alpha):
                return np.where(self._noise(1) > 0, bound, alpha)
        return alpha

    def _narrowed(self, before: list[Bias], after: list[Bias]) -> list[Bias]:
        doubtful = [bias.doubtful_at for bias in after]
        if any(bias.doubtful_at for bias in before) and len(after) < len(before):
            self.excused += doubtful[:1] * all(doubtful)
            self.has_passed_over_b_i |= not any(doubtful)
        return after[:MOST_BIASES]

    def _store(self, row: RowCheck, v: Samples, outcome: Outcome, i: int, j: int) -> None:
        d_i = v["y_i"] * (outcome.alpha_i - v["alpha_i"])
        d_j = v["y_j"] * (outcome.alpha_j - v["alpha_j"])
        if "dual" in self.log.headings:
            gain = d_i * (v["target_i"] - v["sum_i"] - d_i * v["K_ii"] / 2 - d_j * v["K_ij"])
            gain += d_j * (v["target_j"] - v["sum_j"] - d_j * v["K_jj"] / 2)
            size = abs(self._dual[0]) + (np.abs(self.alpha[:, 0]) @ self.gram.lengths) ** 2
            self._dual = row.take("dual", self._dual + gain + self._noise(self._eps * size))
        for t, name, alpha in (
            (i, "alpha_i_new", outcome.alpha_i),
            (j, "alpha_j_new", outcome.alpha_j),
        ):
            self.alpha[t] = row.values[name].value if self.style.rounds and row.has(name) else alpha
            self._is_exact[t] &= alpha[0] in (0, self._C)
            self._seen_at[t] = self.right_steps
            self._largest_alpha = max(self._largest_alpha, float(alpha[0]))
        self._is_exact[[i, j]] = self._is_exact[i] and self._is_exact[j]
        self._biases = self._narrowed(outcome.offered, outcome.biases)
        size = abs(d_j[0]) * (abs(v["K_ii"][0]) + abs(v["K_jj"][0])) + abs(v["b"][0])
        self._cache_error += size * size / 4
        if outcome.kind == "moved" and abs(d_j[0]) > DOUBLE * self._largest_alpha:
            self.telling.append(row.is_telling(self._largest_alpha, self.gram.output_size))
        self.outcomes.append(outcome.kind)
