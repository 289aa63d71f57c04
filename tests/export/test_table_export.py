import csv
import math
from enum import Enum

import numpy as np
import pandas as pd
import pytest

from svmviz import solve
from svmviz.export import table
from svmviz.export.options import Options
from svmviz.export.plan import RunPlan
from svmviz.export.table import COLUMNS, write_csv
from tests.core.samples import KERNELS, points

RUNS = {
    "soft": lambda: solve(*points(1)),
    "far from the origin": lambda: solve(*points(2, "far"), kernel="linear"),
    "hard": lambda: solve(*points(3, separable=True), C=math.inf),
    "no peak": lambda: solve(*points(4, "duplicates"), rule="platt", **KERNELS["sigmoid"]),
}


def exported(run, path, **options):
    shares = list(write_csv(RunPlan(run, "csv", Options(**options)), path))
    assert shares == sorted(shares)
    assert (shares[0] >= 0, shares[-1]) == (True, 1)
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    assert tuple(header) == COLUMNS
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("name", RUNS)
def test_every_cell_is_exactly_the_runs(name, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "ROWS_AT_ONCE", 3)
    run = RUNS[name]()
    rows = exported(run, tmp_path / "steps.csv")
    assert [int(row["step"]) for row in rows] == list(range(1, len(run.steps) + 1))
    for row, step in zip(rows, run.steps, strict=True):
        for field, value in step._replace(i=step.i + 1, j=step.j + 1)._asdict().items():
            if isinstance(value, Enum):
                assert row[field] == value.name.lower()
            elif math.isnan(value):
                assert row[field] == ""
            else:
                assert type(value)(row[field]) == value


def test_pandas_reads_numbers_gaps_and_infinity(tmp_path):
    path = tmp_path / "steps.csv"
    assert exported(RUNS["hard"](), path)[0]["H"] == "inf"
    assert pd.read_csv(path)["H"][0] == math.inf

    exported(run := RUNS["no peak"](), path)
    peaks = pd.read_csv(path)["alpha_j_unclipped"]
    assert peaks.isna().any()
    np.testing.assert_allclose(peaks, run.steps.column("alpha_j_unclipped"), rtol=1e-12)


def test_a_range_keeps_its_step_numbers(tmp_path):
    run, path = RUNS["soft"](), tmp_path / "steps.csv"
    everything = exported(run, path)
    assert exported(run, path, first=3, last=5) == everything[2:5]
    assert exported(run, path, step=2) == everything[1:2]


def test_a_long_run_is_whole_and_can_be_cancelled(tmp_path):
    run = solve(*points(5, m=60), kernel="linear", C=1e6, rule="max-violating", max_steps=5000)
    path = tmp_path / "steps.csv"
    assert len(exported(run, path)) == len(run.steps) == 5000

    progress = write_csv(RunPlan(run, "csv", Options()), path)
    assert next(progress) < next(progress) < 1
    progress.close()
    assert len(path.read_text().splitlines()) < 5000


def test_a_run_with_no_steps_gives_the_header_alone(tmp_path):
    run = solve([[1, 1], [1, 1]], [1, -1], C=math.inf)
    assert len(run.steps) == 0
    assert exported(run, tmp_path / "steps.csv") == []
