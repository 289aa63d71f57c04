"""Seeded points and settings for the solver's tests."""

import hashlib

import numpy as np

RULES = ("second-order", "max-violating", "platt", "farthest", "simplified")
THOROUGH_RULES = RULES[:-1]
KERNELS = {
    "linear": {"kernel": "linear"},
    "poly": {"kernel": "poly", "gamma": 0.5, "coef0": 1.0, "degree": 3},
    "rbf": {"kernel": "rbf", "gamma": 0.7},
    "sigmoid": {"kernel": "sigmoid", "gamma": 0.8, "coef0": -0.3},
}
PSD_KERNELS = ("linear", "poly", "rbf")
SHAPES = ("cloud", "duplicates", "grid", "far")
TEXTBOOK = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
XOR = np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([1.0, 1, -1, -1])


def points(seed, shape="cloud", m=16, separable=False):
    """Two overlapping classes, or two with a clear strip between them."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.resize([1.0, -1.0], m))
    X = rng.integers(-2, 3, (m, 2)).astype(float) if shape == "grid" else rng.normal(size=(m, 2))
    if separable:
        X[:, 0] = y * (np.abs(X[:, 0]) + 1)
    elif shape != "grid":
        X[:, 0] += y / 2
    if shape == "duplicates":
        copies = m // 4
        X[-copies:] = X[:copies]
        if separable:
            y[-copies:] = y[:copies]
    if shape == "far":
        X += [300, -200]
    return X, y


def values(seed, shape="cloud", m=16):
    """A noisy wave, for regression."""
    X = points(seed, shape, m)[0][:, :1]
    noise = np.random.default_rng(seed + 1).normal(scale=0.3, size=m)
    y = np.sin(X[:, 0]) + noise
    return X, np.round(2 * y) / 2 if shape == "grid" else y


def same_steps(first, second):
    """Whether two runs have the same record, to the last bit."""
    return first.steps.records.tobytes() == second.steps.records.tobytes()


def finish(solver):
    while (run := solver.advance()) is None:
        pass
    return run


def digest(run):
    """Stands for every bit of a run's steps and of its result."""
    arrays = run.steps.records, run.alpha, run.beta, np.array([run.b, run.dual, run.gap])
    bits = hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()
    return f"{run.ending.name}-{len(run.steps)}-{run.pairs_tried}-{bits}"
