"""No correct program is accused, and no wrong one is passed."""

import random
from collections import Counter
from functools import cache

import pytest

from svmviz.exercises.programs.log import read_log
from svmviz.exercises.programs.verdict import check_log
from svmviz.model.presets import PRESETS
from tests.exercises.student_program import PROGRAM_SLIPS, Habits, first_difference, log_text, run

NAMES = ["separable", "overlapping", "xor", "circles", "moons", "iris", "watermelon"]
KERNELS = [
    {},
    {},
    {"kernel": "linear"},
    {"kernel": "rbf", "gamma": 0.5},
    {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 1},
    {"kernel": "sigmoid", "gamma": 0.1, "coef0": -0.5},
]


@cache
def preset(name):
    return PRESETS[name].scene()


def trial(seed, lengths=(5, 15, 30, 60)):
    """Every other log comes from a program with a slip."""
    rng = random.Random(seed)
    settings = rng.choice(KERNELS) | rng.choice([{}, {"C": 0.3}, {"C": 1}, {"C": 10}])
    scene = preset(rng.choice(NAMES)).with_settings(**settings)
    slip = PROGRAM_SLIPS[seed // 2 % len(PROGRAM_SLIPS)] if seed % 2 else None
    habits = Habits.drawn(rng, slip)
    rows, right = run(scene, habits, seed, rng.choice(lengths))
    shows_at = first_difference(habits, rows, right) if slip else None
    twins = [(i, j, row) for (i, j, _), row in zip(rows, right, strict=False)]
    is_right = slip is None or log_text(habits, rows) == log_text(habits, twins)
    # A slip that changes only a last digit, or that amounts to a convention, is neither.
    kind = "empty" if not rows else "wrong" if shows_at else "correct" if is_right else "neither"
    return kind, habits, shows_at, check_log(scene, read_log(log_text(habits, rows)))


@pytest.mark.slow
def test_a_thousand_logs():
    counts, named = Counter(), Counter()
    for seed in range(1000):
        kind, habits, shows_at, finding = trial(seed)
        counts[kind, finding.verdict] += 1
        if kind == "correct":
            assert finding.verdict != "wrong", (seed, habits)
        elif kind == "wrong":
            assert finding.verdict != "correct", (seed, habits)
            counts["late"] += finding.verdict == "wrong" and finding.step > shows_at
            named[habits.slip] += habits.slip in finding.diagnosis.causes
        elif kind == "empty":
            assert finding.doubt == "no_steps"
    assert counts["correct", "correct"] >= 500 > 50 * counts["correct", "unchecked"]
    assert counts["wrong", "unchecked"] + counts["late"] <= 5
    assert named.total() >= 0.9 * counts["wrong", "wrong"] >= 300
