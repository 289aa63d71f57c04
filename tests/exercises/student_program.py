"""A student's whole SMO program and its log, written apart from the solver and the checker."""

import random
from dataclasses import dataclass, replace

import numpy as np

from tests.exercises.student import SLIPS

PROGRAM_SLIPS = [
    *SLIPS,
    "E.other_point", "E.sign_of_f", "E.y_twice", "bound.exchanged", "alpha_j.backwards_no_clip",
    "b.new_alphas", "b.other_old_alpha", "labels.zero_one", "alpha.starts_at_one",
]  # fmt: skip
ALL = ("E_i", "E_j", "L", "H", "eta", "alpha_j_new", "alpha_i_new", "b_i", "b_j", "b")
COLUMN_SETS = [
    ALL,
    ALL,
    ("alpha_i_old", "alpha_j_old", *ALL),
    ("alpha_i_new", "alpha_j_new", "b"),
    ("E_i", "E_j", "L", "H", "eta", "alpha_j_new", "alpha_i_new", "b"),
    ("E_i", "E_j", "alpha_i_new", "alpha_j_new"),
    ("E_i", "E_j", "eta", "b"),
]
NAMINGS = [
    {},
    {"E_i": "Ei", "E_j": "Ej", "alpha_i_new": "alpha_i", "alpha_j_new": "alpha_j", "b_i": "b1",
     "b_j": "b2", "alpha_i_old": "alphaIold", "alpha_j_old": "alphaJold"},
    {"i": "i1", "j": "i2", "E_i": "E1", "E_j": "E2", "alpha_i_new": "a1", "alpha_j_new": "a2",
     "alpha_i_old": "alph1", "alpha_j_old": "alph2", "b_i": "b1", "b_j": "b2"},
    {"eta": "η", "alpha_i_new": "α₁ new", "alpha_j_new": "α₂ new", "b": "b_new"},
]  # fmt: skip
FORMATS = ["", "", "", ".8f", ".6f", ".4f", ".3f", ".2f", ".6g"]


@dataclass(frozen=True)
class Habits:
    follows: str = (
        "cs229"  # or "platt", or "textbook", which tries every point and takes every step
    )
    number: type = float
    has_cache: bool = False
    b_sign: int = 1
    eta_sign: int = 1
    base: int = 0
    logs_skips: bool = False
    columns: tuple = ALL
    naming: int = 0
    format: str = ""
    slip: str | None = None

    @staticmethod
    def drawn(rng, slip=None):
        follows = rng.choice(["cs229", "cs229", "platt", "textbook"])
        return Habits(
            follows,
            rng.choice([float, float, np.float32]),
            follows == "platt" and slip is None,
            -1 if follows == "platt" and rng.random() < 0.6 else 1,
            -1 if follows != "textbook" and rng.random() < 0.5 else 1,
            rng.choice([0, 1]),
            rng.random() < 0.15,
            rng.choice(COLUMN_SETS),
            rng.randrange(len(NAMINGS)),
            rng.choice(FORMATS),
            slip,
        )


def gram(X, settings):
    dots = X @ X.T
    if settings.kernel == "rbf":
        return np.exp(-settings.gamma * ((X[:, None] - X[None]) ** 2).sum(axis=2))
    if settings.kernel == "linear":
        return dots
    inner = settings.gamma * dots + settings.coef0
    return np.tanh(inner) if settings.kernel == "sigmoid" else inner**settings.degree


class Program:
    def __init__(self, scene, habits):
        self.habits, self.slip = habits, habits.slip
        kind = self.kind = np.dtype(habits.number).type
        self.K = gram(scene.inputs.astype(kind), scene.settings).astype(kind)
        y = scene.points.y
        self.y = ((y + 1) / 2 if self.slip == "labels.zero_one" else y).astype(kind)
        self.alpha = np.full(len(y), self.slip == "alpha.starts_at_one", kind)
        self.C, self.b, self.cache = kind(scene.settings.C), kind(0), -self.y

    def error(self, t):
        if self.habits.has_cache:
            return self.cache[t]
        y, total = self.y[t], (self.alpha * self.y) @ self.K[t]
        f = total + {"E.minus_b": -self.b, "E.no_b": 0}.get(self.slip, self.b)
        wrong = {"E.backwards": y - f, "E.no_label": f, "E.stale": -y}
        return (wrong | {"E.sign_of_f": np.sign(f) - y, "E.y_twice": f - y - y}).get(
            self.slip, f - y
        )

    def violates(self, t):
        if self.habits.follows == "textbook":
            return True
        r = self.y[t] * self.error(t)
        return (r < -1e-3 and self.alpha[t] < self.C) or (r > 1e-3 and self.alpha[t] > 0)

    def step(self, i, j, must_move=False):
        """Its row, and whether it took the step."""
        K, y, C, slip, zero = self.K, self.y, self.C, self.slip, self.kind(0)
        follows = "textbook" if must_move else self.habits.follows
        a_i, a_j, E_i, E_j = self.alpha[i], self.alpha[j], self.error(i), self.error(j)
        if slip == "E.other_point":
            E_i, E_j = E_j, E_i
        p, q = (a_j, a_i) if slip == "bound.swapped" else (a_i, a_j)
        is_same = (y[i] == y[j]) != (slip == "bound.other_case")
        low, high = (p + q - C, p + q) if is_same else (q - p, C + q - p)
        L, H = max(zero, low), min(C, high)
        L, H = {"bound.box": (zero, C), "bound.no_box": (low, high), "bound.exchanged": (H, L)}.get(
            slip, (L, H)
        )
        eta = K[i, i] + K[j, j] - {"eta.plus": -2, "eta.once": 1}.get(slip, 2) * K[i, j]
        used = -eta if slip == "eta.sign" else eta
        row = {"alpha_i_old": a_i, "alpha_j_old": a_j, "E_i": E_i, "E_j": E_j, "L": L, "H": H}
        row |= {"eta": used, "alpha_i_new": a_i, "alpha_j_new": a_j, "b": self.b}
        if (L == H and not must_move) or (eta <= 0 and follows == "cs229"):
            return row, False

        slope = (1 if slip == "alpha_j.no_label" else y[j]) * (E_i - E_j)
        if eta > 0:
            change = (-slope if "alpha_j.backwards" in (slip or "") else slope) / used
            peak = change if slip == "alpha_j.no_old" else a_j + change
            low, high = (zero, C) if slip == "alpha_j.box" else (L, H)
            new_j = peak if "no_clip" in (slip or "") else min(high, max(low, peak))
        else:
            at_L, at_H = (slope * (end - a_j) - eta * (end - a_j) ** 2 / 2 for end in (L, H))
            new_j = peak = H if at_H >= at_L else L
            if follows == "platt" and abs(at_L - at_H) < 1e-3:
                new_j = a_j
        if self.habits.follows == "platt":
            new_j = zero if abs(new_j) < 1e-8 else C if abs(new_j - C) < 1e-8 else new_j
        if follows == "platt" and abs(new_j - a_j) < 1e-3 * (new_j + a_j + 1e-3):
            return row, False
        if follows == "cs229" and abs(new_j - a_j) < 1e-5:
            self.alpha[j] = row["alpha_j_new"] = new_j
            return row, False
        if new_j == a_j and not must_move:
            return row, False

        follow = y[i] * y[j] * (a_j - (peak if slip == "alpha_i.unclipped" else new_j))
        new_i = a_i + {"alpha_i.not_updated": 0, "alpha_i.sign": -follow}.get(slip, follow)
        from_i, from_j = (0, 0) if slip == "b.new_alphas" else (a_i, a_j)
        d_i, d_j = y[i] * (new_i - from_i), y[j] * (new_j - from_j)
        old = zero if slip == "b.no_old" else self.b
        own = y[i] * (new_i - a_j) if slip == "b.other_old_alpha" else d_i
        b_i = old - E_i - own * K[i, i] - d_j * K[i, j]
        b_j = old - E_j - d_i * K[i, j] - d_j * K[j, j]
        mean = (b_i + b_j) / 2
        b = b_i if 0 < new_i < C else b_j if 0 < new_j < C else mean
        wrong = {"b.sign": -b, "b.from_i": b_i, "b.from_j": b_j, "b.mean": mean}
        b = (wrong | {"b.unchanged": self.b}).get(slip, b)
        self.cache = self.cache + d_i * K[i] + d_j * K[j] + (b - self.b)
        self.alpha[i], self.alpha[j], self.b = new_i, new_j, b
        return row | {
            "alpha_i_new": new_i,
            "alpha_j_new": new_j,
            "b_i": b_i,
            "b_j": b_j,
            "b": b,
        }, True

    def attempts(self, rng):
        """Passes over the points that break KKT, each with a partner, until five change nothing."""
        quiet, m = 0, len(self.y)
        while quiet < 5:
            quiet += 1
            for i in filter(self.violates, range(m)):
                j = rng.choice([t for t in range(m) if t != i])
                if self.habits.has_cache and rng.random() < 0.5:
                    j = int(np.abs(self.cache - self.cache[i]).argmax())
                if i != j:
                    row, is_taken = self.step(i, j)
                    quiet *= not is_taken
                    yield i, j, row, is_taken


def printed(habits, name, value, b_sign=1, eta_sign=1):
    sign = (
        habits.eta_sign * eta_sign
        if name == "eta"
        else habits.b_sign * b_sign
        if name[0] == "b"
        else 1
    )
    return format(sign * value, habits.format) if habits.format else str(sign * value)


def log_text(habits, rows):
    names = [NAMINGS[habits.naming].get(name, name) for name in ("i", "j", *habits.columns)]
    lines = [
        [str(i + habits.base), str(j + habits.base)]
        + [printed(habits, name, row[name]) if name in row else "" for name in habits.columns]
        for i, j, row in rows
    ]
    return "\n".join(map(",".join, [names, *lines])).encode()


def run(scene, habits, seed, most):
    """Its logged rows, and those of the same program without the slip, on the same pairs."""
    program, twin = Program(scene, habits), Program(scene, replace(habits, slip=None))
    rows, right, has_left = [], [], np.zeros(len(twin.y), bool)
    with np.errstate(all="ignore"):
        for i, j, row, is_taken in program.attempts(random.Random(seed)):
            if not (is_taken or habits.logs_skips):
                twin.alpha[j] += row["alpha_j_new"] - row["alpha_j_old"]
                continue
            rows.append((i, j, row))
            if habits.slip:
                right.append(twin.step(i, j, must_move=is_taken)[0])
                has_left[[i, j]] = has_left[[i, j]].any() or any(
                    0 < twin.alpha[t] < twin.C for t in (i, j)
                )
                b = -row["b"] if habits.slip == "b.sign" else row["b"]
                _take_any_fair_b(twin, right[-1], row, b, has_left[i])
            if len(rows) == most:
                break
    return rows, right


def _take_any_fair_b(twin, row, theirs, b, may_be_inexact):
    """Rounding decides whether an α at its bound counts as free, unless it is printed in full."""
    if "b_i" not in row:
        return
    habits = twin.habits
    is_shown = "alpha_i_new" in habits.columns and not habits.format and habits.number is float
    room = {r: min(theirs[f"alpha_{r}_new"], twin.C - theirs[f"alpha_{r}_new"]) for r in "ij"}
    fair = [row[f"b_{r}"] for r in "ij" if room[r] > 0]
    if may_be_inexact and not is_shown:
        fair += [row["b_i"], *[row["b_j"]] * bool(room["i"] < 1e-5)]
    if max(room.values()) < 1e-5:
        fair.append((row["b_i"] + row["b_j"]) / 2)
    if abs(row["alpha_j_new"] - row["alpha_j_old"]) < 1e-5:
        fair.append(b)
    close = 1e-4 if habits.number is np.float32 else 1e-9
    twin.b = row["b"] = next((each for each in fair if abs(each - b) < close), row["b"])


def first_difference(habits, rows, right):
    """The first step with a value that is off beyond its printed digits and its precision.

    A log that is right under the other sign of b or of η has none.
    """
    share = 1e-3 if habits.number is np.float32 else 1e-7
    firsts = []
    for signs in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        for step, ((_, _, row), good) in enumerate(zip(rows, right, strict=True), 1):
            pairs = [
                (
                    float(printed(habits, name, row[name])),
                    float(printed(habits, name, good[name], *signs)),
                )
                for name in habits.columns
                if name in row and name in good
            ]
            unit = 10.0 ** -int(habits.format[1]) if habits.format.endswith("f") else 0
            if any(
                not abs(a - b)
                <= 1.01 * unit + max(share, 2e-5 * ("g" in habits.format)) * (1 + abs(b))
                for a, b in pairs
            ):
                firsts.append(step)
                break
        else:
            return None
    return max(firsts)
