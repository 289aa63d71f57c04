"""What a correct program holds between steps, as samples of each α and each fair b."""

import math

import numpy as np

from svmviz.core.jit import Floats
from svmviz.exercises.programs.row import Bias, RowCheck, Style
from svmviz.exercises.programs.samples import DOUBLE, SAMPLES, SINGLE, Gram, Noise

SMALL_MOVE = 1e-5  # below which CS229's notes leave the step, with αⱼ already changed
MOST_BIASES = 8

Samples = dict[str, Floats]  # by the names of `content/equations`


class State:
    def __init__(self, gram: Gram, style: Style) -> None:
        self._gram, self._style, self.noise = gram, style, Noise()
        self.C, self.steps = gram.problem.C, 0
        self.eps = (SINGLE if style.is_single else DOUBLE) * gram.condition
        self.alpha = np.zeros((len(gram.used), SAMPLES))
        self.largest_alpha = 0.0
        self.is_exact = np.ones(len(gram.used), bool)  # it has only ever been 0 or C
        self.biases = [Bias(np.zeros(SAMPLES))]
        self.excused: list[int] = []  # steps whose b is right only if αᵢ just missed its bound
        self.has_passed_over_b_i = False  # at such a step
        self._dual: Floats = np.zeros(SAMPLES)
        self._seen_at = np.zeros(len(gram.used))  # the step that last had each variable
        self._cache_error = 0.0  # squared, of an error cache that is updated and never renewed

    def inputs(self, i: int, j: int) -> Samples:
        gram, noise, eps = self._gram, self.noise, self.eps
        K_i, K_j, b = gram.row(i), gram.row(j), self.biases[0].samples
        sizes = np.abs(self.alpha[:, 0])
        length, rest = sizes @ gram.lengths, abs(b[0]) + math.sqrt(self._cache_error)
        v = {"b": b, "C": np.array([self.C])}
        for role, t, K in (("i", i, K_i), ("j", j, K_j)):
            size = max(gram.lengths[t] * length, sizes @ np.abs(K)) + rest + abs(gram.targets[t])
            v[f"sum_{role}"] = (K * gram.signs) @ self.alpha + noise(eps * size)
            v[f"alpha_{role}"] = self.alpha[t].copy()
            v[f"y_{role}"], v[f"target_{role}"] = gram.signs[t : t + 1], gram.targets[t : t + 1]
        size = max(abs(K_i[i]), abs(K_j[j]), abs(K_i[j]))
        for name, value in (("K_ii", K_i[i]), ("K_jj", K_j[j]), ("K_ij", K_i[j])):
            v[name] = value + noise(eps * size)
        if self._style.hides_small_moves:
            # Since it was last logged, any α may have made a few moves that left no row.
            variances = (3 * SMALL_MOVE) ** 2 * (self.steps - self._seen_at)
            shared, apart = (noise(math.sqrt(variances @ K**2)) for K in (K_i, K_j - K_i))
            v["sum_i"], v["sum_j"] = v["sum_i"] + shared, v["sum_j"] + shared + apart
            for role, t in (("i", i), ("j", j)):
                v[f"alpha_{role}"] += noise(math.sqrt(variances[t]))
            self._dual = self._dual + noise(math.sqrt(variances.sum()) * (1 + abs(b[0])))
        return v

    def narrow(self, fair: list[Bias], fitting: list[Bias]) -> None:
        """Of the values of b that were fair, the log has shown that it is one of these."""
        if any(bias.doubtful_at for bias in fair) and len(fitting) < len(fair):
            doubtful = [bias.doubtful_at for bias in fitting]
            self.excused += doubtful[:1] * all(doubtful)
            self.has_passed_over_b_i |= not any(doubtful)
        self.biases = fitting[:MOST_BIASES]

    def check_dual(self, row: RowCheck, v: Samples) -> None:
        d_i, d_j = (v[f"y_{r}"] * (v[f"alpha_{r}_new"] - v[f"alpha_{r}"]) for r in "ij")
        gain = d_i * (v["target_i"] - v["sum_i"] - d_i * v["K_ii"] / 2 - d_j * v["K_ij"])
        gain += d_j * (v["target_j"] - v["sum_j"] - d_j * v["K_jj"] / 2)
        size = abs(self._dual[0]) + (np.abs(self.alpha[:, 0]) @ self._gram.lengths) ** 2
        self._dual = row.take("dual", self._dual + gain + self.noise(self.eps * size))

    def store(self, row: RowCheck, v: Samples, i: int, j: int) -> None:
        is_exact = self.is_exact[i] and self.is_exact[j]
        for t, name in ((i, "alpha_i_new"), (j, "alpha_j_new")):
            is_rounded = self._style.rounds and row.has(name)
            self.alpha[t] = row.values[name].value if is_rounded else v[name]
            is_exact = is_exact and v[name][0] in (0, self.C)
            self._seen_at[t] = self.steps
            self.largest_alpha = max(self.largest_alpha, float(v[name][0]))
        self.is_exact[i] = self.is_exact[j] = is_exact
        move = abs(v["alpha_j_new"][0] - v["alpha_j"][0])
        size = move * (abs(v["K_ii"][0]) + abs(v["K_jj"][0])) + abs(v["b"][0])
        self._cache_error += size * size / 4
        self.steps += 1
