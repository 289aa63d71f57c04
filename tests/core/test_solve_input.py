"""What `svmviz.solve` accepts, and what it says when it does not."""

import math

import numpy as np
import pandas as pd
import pytest
from samples import TEXTBOOK, points, same_steps
from scipy import sparse
from sklearn.svm import SVC

import svmviz
from svmviz import RBF, Linear, Polynomial, Product, Sum


@pytest.mark.parametrize(
    ("low", "high"),
    [
        *[(0, 1), (-7, -2), (0.25, 0.5), (False, True), ("no", "yes"), ("否", "是")],
        (b"-1", b"+1"),
        *[("-1", "+1"), ("−1", "1"), ("-", "+"), ("负", "正"), ("9", "10"), ("no", "Yes")],
    ],
)
@pytest.mark.parametrize("container", [list, np.array, lambda labels: np.array(labels, object)])
def test_the_larger_label_is_plus_one(container, low, high):
    X, y = points(1)
    labels = container([high if sign > 0 else low for sign in y])
    assert same_steps(svmviz.solve(X, labels), svmviz.solve(X, y))


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        sparse.csr_matrix,
        sparse.coo_array,
        pd.DataFrame,
        lambda X: X.astype(np.int8),
        lambda X: X.astype(np.float32),
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
    ],
)
def test_any_kind_of_table_gives_the_same_run(convert):
    X, y = points(2, "grid")
    assert same_steps(svmviz.solve(convert(X), y), svmviz.solve(X, y))


@pytest.mark.parametrize("solve", [svmviz.solve, svmviz.solve_svr])
@pytest.mark.parametrize("convert", [lambda y: y[:, None], pd.Series, pd.DataFrame])
def test_y_may_be_a_column(solve, convert):
    X, y = points(1)
    assert same_steps(solve(X, convert(y)), solve(X, y))


def test_a_frame_keeps_its_names(tmp_path):
    frame = pd.DataFrame({"math": [3, 4, 1], "<b>art": [3, 3, 1], "admit": ["yes", "yes", "no"]})
    run = svmviz.solve(frame[["math", "<b>art"]], frame[["admit"]], "linear")
    assert run.feature_names == ("math", "<b>art")
    layout = run.figure().layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("math", "&lt;b&gt;art")
    written = run.export(tmp_path / "run.tex").read_text(encoding="utf-8")
    assert all(name in written for name in ("math", "yes"))
    assert run.decision_function(frame[["math", "<b>art"]]).tolist() == [1, 1.5, -1]
    with pytest.raises(ValueError, match="trained on"):
        run.decision_function(frame[["<b>art", "math"]])


def test_a_huge_sparse_matrix_names_the_remedy():
    with pytest.raises(ValueError, match="TruncatedSVD"):
        svmviz.solve(sparse.csr_matrix((3, 10**9)), [1, 1, -1])


@pytest.mark.parametrize("scale", [1e-4, 1, 1e4])
def test_the_defaults_are_those_of_scikit_learn(scale):
    X, y = points(4, m=40)
    expected = SVC(tol=1e-8).fit(scale * X, y).decision_function(scale * X)
    run = svmviz.solve(scale * X, y, tol=1e-8)
    assert run.decision_function(scale * X) == pytest.approx(expected, abs=1e-4)


def test_the_input_is_neither_changed_nor_kept():
    (X, y), (X_before, y_before) = points(3, "far"), points(3, "far")
    run = svmviz.solve(X, y, "linear")
    f, b = run.decision_function(X), run.b
    assert np.array_equal(X, X_before)
    assert np.array_equal(y, y_before)
    X[:], y[:] = 0, 0
    assert np.array_equal(run.decision_function(X_before), f)
    assert run.b == b


def test_a_run_is_read_only():
    run = svmviz.solve(*TEXTBOOK)
    for values in (run.alpha, run.steps.column("dual")):
        with pytest.raises(ValueError, match="read-only"):
            values[0] = 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [], "y": []}, "no points"),
        ({"X": [1, 2, 3]}, r"X must have one row.*\(3,\)"),
        ({"X": None}, "X must"),
        ({"X": np.zeros((3, 0))}, "at least one column"),
        ({"X": np.zeros((3, 2, 1))}, "X must have one row"),
        ({"X": [[1, 2], [3], [4, 5]]}, "equal length"),
        ({"X": [["a"], ["b"], ["c"]]}, "real numbers"),
        ({"X": [[1j], [2], [3]]}, "real numbers"),
        ({"X": [[10**400], [2], [3]]}, "real numbers"),
        ({"X": [[1, 2], [3, math.nan], [4, 5]]}, r"X\[1, 1\] is nan"),
        ({"X": [[1, 2], [3, 4], [-math.inf, 5]]}, r"X\[2, 0\] is -inf"),
        ({"X": [[1e200], [2], [3]]}, "overflow"),
        ({"y": [1, -1]}, "each of the 3 points"),
        ({"y": [[1, 1], [1, 1], [-1, 1]]}, "one label"),
        ({"y": [1, 1, 1]}, "both classes"),
        ({"y": [1, 2, 3]}, "3 different labels"),
        ({"y": [1, 1, math.nan]}, "missing label"),
        ({"y": [1, None, -1]}, "missing label"),
        ({"y": ["yes", "yes", math.nan]}, "missing label"),
        ({"y": [1, 1, "no"]}, "mixes numbers with text"),
        ({"kernel": "cubic"}, "kernel must be one of linear"),
        ({"kernel": np.dot}, "kernel must"),
        ({"kernel": RBF(-1)}, "gamma"),
        ({"kernel": Sum(RBF(), Linear(), b=0)}, "b must"),
        ({"kernel": Product(RBF(), Polynomial(degree=0))}, "degree"),
        ({"kernel": Product(RBF(), "linear")}, "kernel objects"),
        ({"kernel": "poly", "degree": 400}, "overflow"),
        ({"kernel": "sigmoid", "X": [[1], [1], [2]], "C": 1e300}, "overflow"),
        ({"rule": "best"}, "rule must be one of second-order"),
        *(({"C": value}, "C must") for value in (0, -1, math.nan, "1", None)),
        *(({"gamma": value}, "gamma must") for value in (0, -1, math.inf, "wide")),
        *(({"degree": value}, "degree must") for value in (0, 2.5, math.inf)),
        *(({"coef0": value}, "coef0 must") for value in (math.nan, math.inf)),
        *(({"tol": value}, "tol must") for value in (0, math.nan, math.inf)),
        *(({"max_steps": value}, "max_steps must") for value in (-1, 1.5)),
        *(({"seed": value}, "seed must") for value in (-1, None)),
        *(
            ({"pairs": [pair]}, "two different point indices from 0 to 2")
            for pair in [(0, 0), (0, 3), (-1, 0), (0, 1.5), (0, 1, 2), 1]
        ),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(ValueError, match=message):
        svmviz.solve(**{"X": TEXTBOOK[0], "y": TEXTBOOK[1]} | change)


@pytest.mark.parametrize(
    ("Z", "message"),
    [
        ([1, 2], "shape"),
        ([[1, 2, 3]], "shape"),
        ([[1, math.nan]], "finite"),
        ([[1e120, 0]], "overflow"),
    ],
)
def test_bad_points_to_predict_are_refused(Z, message):
    with pytest.raises(ValueError, match=message):
        svmviz.solve(*TEXTBOOK, "poly").decision_function(Z)


def test_no_points_to_predict():
    assert svmviz.solve(*TEXTBOOK).decision_function(np.empty((0, 2))).shape == (0,)
