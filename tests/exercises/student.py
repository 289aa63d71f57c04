"""A student's own SMO, written apart from the project's, with slips that can be switched on."""

import math


def take_step(K, y, C, alpha, b, i, j, slip=None, keep=lambda value: value):
    """Returns what they write down, and updates `alpha`. `keep` is how they round as they go."""

    def error(t):
        total = sum(a * y_u * K[u][t] for u, (a, y_u) in enumerate(zip(alpha, y, strict=True)))
        f = total + {"E.minus_b": -b, "E.no_b": 0}.get(slip, b)
        return keep(
            {"E.backwards": y[t] - f, "E.no_label": f, "E.stale": -y[t]}.get(slip, f - y[t])
        )

    a_i, a_j, E_i, E_j = alpha[i], alpha[j], error(i), error(j)
    p, q = (a_j, a_i) if slip == "bound.swapped" else (a_i, a_j)
    low, high = (
        (p + q - C, p + q) if (y[i] == y[j]) != (slip == "bound.other_case") else (q - p, C + q - p)
    )
    L, H = {"bound.box": (0, C), "bound.no_box": (low, high)}.get(slip, (max(0, low), min(C, high)))
    L, H = keep(L), keep(H)
    eta = K[i][i] + K[j][j] - {"eta.plus": -2, "eta.once": 1}.get(slip, 2) * K[i][j]
    eta = keep(-eta if slip == "eta.sign" else eta)
    change = (1 if slip == "alpha_j.no_label" else y[j]) * (E_i - E_j) / (eta or 1)
    peak = {"alpha_j.backwards": a_j - change, "alpha_j.no_old": change}.get(slip, a_j + change)
    low, high = {"alpha_j.no_clip": (-math.inf, math.inf), "alpha_j.box": (0, C)}.get(slip, (L, H))
    new_j = keep(min(high, max(low, peak)))
    follow = y[i] * y[j] * (a_j - (peak if slip == "alpha_i.unclipped" else new_j))
    new_i = keep(a_i + {"alpha_i.not_updated": 0, "alpha_i.sign": -follow}.get(slip, follow))
    d_i, d_j = y[i] * (new_i - a_i), y[j] * (new_j - a_j)
    b_i, b_j = (b - E - d_i * K[i][t] - d_j * K[j][t] for E, t in ((E_i, i), (E_j, j)))
    new_b = b_i if 1e-9 < new_i < C - 1e-9 else b_j if 1e-9 < new_j < C - 1e-9 else (b_i + b_j) / 2
    wrong_b = {"b.sign": -new_b, "b.from_i": b_i, "b.from_j": b_j, "b.mean": (b_i + b_j) / 2}
    new_b = (wrong_b | {"b.unchanged": b, "b.no_old": new_b - b}).get(slip, new_b)
    alpha[i], alpha[j] = new_i, new_j
    return {
        "E_i": E_i, "E_j": E_j, "L": L, "H": H, "eta": eta,
        "alpha_j_new": new_j, "alpha_i_new": new_i, "b_new": keep(new_b),
    }  # fmt: skip


SLIPS = [
    "E.backwards", "E.minus_b", "E.no_b", "E.no_label", "E.stale",
    "bound.other_case", "bound.swapped", "bound.box", "bound.no_box",
    "eta.sign", "eta.plus", "eta.once",
    "alpha_j.backwards", "alpha_j.no_clip", "alpha_j.box", "alpha_j.no_label", "alpha_j.no_old",
    "alpha_i.not_updated", "alpha_i.sign", "alpha_i.unclipped",
    "b.sign", "b.from_i", "b.from_j", "b.mean", "b.unchanged", "b.no_old",
]  # fmt: skip
