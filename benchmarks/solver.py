"""Time `svmviz.solve`, which records every step, against scikit-learn's `SVC.fit` and `SVR.fit`.

Run it with `python -m benchmarks.solver`. A ratio below 1 means that svmviz is faster.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from sklearn.datasets import make_blobs, make_moons  # type: ignore[import-untyped]
from sklearn.metrics import pairwise_kernels  # type: ignore[import-untyped]
from sklearn.svm import SVC, SVR  # type: ignore[import-untyped]

import svmviz
from svmviz.core.jit import Floats

SIZES = (100, 500, 2000)
ROUNDS = 9
REGRESSION = "sinc (SVR)"
SHARED = {"C": 1.0, "tol": 1e-3}
KERNELS: dict[str, dict[str, float]] = {
    "linear": {},
    "rbf": {"gamma": 1.0},
    "poly": {"gamma": 0.5, "coef0": 1.0, "degree": 3},
    "sigmoid": {"gamma": 0.5, "coef0": 0.0},
}


def data_sets(m: int) -> Iterator[tuple[str, Floats, Floats]]:
    """Standardised, since scikit-learn is at its best on centred and scaled points."""
    for name, (X, y) in {
        "moons": make_moons(m, noise=0.2, random_state=0),
        "blobs": make_blobs(m, centers=[(-1, -1), (1, 1)], cluster_std=1.2, random_state=0),
    }.items():
        yield name, (X - X.mean(axis=0)) / X.std(axis=0), y
    rng = np.random.default_rng(0)
    x = rng.uniform(-3, 3, m)
    yield REGRESSION, (x / x.std())[:, None], np.sinc(x) + rng.normal(scale=0.1, size=m)


def median_seconds(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a busy spell on the machine slows them all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _, (job, taken) in product(range(ROUNDS), zip(jobs, times, strict=True)):
        start = time.perf_counter()
        job()
        taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def dual_of(model: Any, kernel: str, y: Floats) -> float:
    """W of a fitted model, whose `dual_coef_` holds αy, or α − α*."""
    coefficients = model.dual_coef_[0]
    linear = np.abs(coefficients).sum()
    if isinstance(model, SVR):
        linear = coefficients @ y[model.support_] - model.epsilon * linear
    K = pairwise_kernels(model.support_vectors_, metric=kernel, **KERNELS[kernel])
    return float(linear - coefficients @ K @ coefficients / 2)


def compare(X: Floats, y: Floats, kernel: str, is_regression: bool) -> tuple[float, str]:
    """The ratio of the times, and the measured cells of one row."""
    options: dict[str, Any] = {"kernel": kernel, **SHARED, **KERNELS[kernel]}
    solve: Callable[..., svmviz.Run] = svmviz.solve_svr if is_regression else svmviz.solve
    peer = SVR if is_regression else SVC
    run, model = solve(X, y, **options), peer(**options).fit(X, y)  # also the warm-up
    if run.status not in ("optimal", "stationary"):
        raise RuntimeError(f"An unfinished run is no fair comparison: {run}")
    ours, theirs = median_seconds(lambda: solve(X, y, **options), lambda: peer(**options).fit(X, y))
    ratio, difference = ours / theirs, run.dual / dual_of(model, kernel, y) - 1
    times = f"{ours * 1000:.2f} | {theirs * 1000:.2f}"
    return ratio, f"{len(run.steps):,} | {times} | {ratio:.2f} | {difference:+.0e}"


def main() -> None:
    print("| Data | Kernel | Points | Steps | svmviz, ms | scikit-learn, ms | Ratio | ΔW/W |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    ratios = []
    for m in SIZES:
        for (name, X, y), kernel in product(data_sets(m), KERNELS):
            ratio, cells = compare(X, y, kernel, name == REGRESSION)
            ratios.append(ratio)
            print(f"| {name} | {kernel} | {m:,} | {cells} |", flush=True)
    print(f"\nMedians of {ROUNDS} rounds. Ratios from {min(ratios):.2f} to {max(ratios):.2f}.")
    print("The sigmoid's W is not concave, so the two solvers may end at different points.")


if __name__ == "__main__":
    main()
