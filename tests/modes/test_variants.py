"""Comparisons and sweeps."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.cli import main
from svmviz.model.alpha_paths import AlphaPaths
from svmviz.model.batch import finished
from svmviz.model.presets import PRESETS
from svmviz.model.variants import Sweep, variants
from tests.modes.showing import choose, frame, in_mode, plain, settled, told


def captions(tab, k=None):
    return [plain(" ".join(each["caption"])) for each in frame(tab, k)["state"]["planes"]]


def test_each_plane_is_captioned_with_scikit_learns_figures():
    tab = in_mode("compare", preset="overlapping")
    tab.set(tol="1e-08")
    X, y = tab.scene.points.X, tab.scene.points.y
    for C, caption in zip((0.01, 1, 100), captions(settled(tab)), strict=True):
        model = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
        assert caption.startswith(f"{len(model.support_)} support vectors")
        assert f"= {2 / np.linalg.norm(model.coef_):.3g} " in caption
        assert f"({np.sum(model.predict(X) != y)} of 20)" in caption


def test_the_usual_comparison_goes_from_underfitting_to_overfitting():
    figures = [caption.split()[-9:] for caption in captions(in_mode("compare", preset="moons"))]
    training, held_out = ([float(each[n][:-1]) for each in figures] for n in (1, -1))
    assert training[0] > 10 > training[1] >= training[2]
    assert held_out[0] > held_out[1] < held_out[2]


@pytest.mark.parametrize(
    ("preset", "setting", "most"),
    [("moons", "C", 6), ("xor", "degree", 6), ("sinc", "ε", 6), ("moons", "kernel", 4)],
)
def test_a_plane_opens_as_the_very_model_that_it_showed(preset, setting, most):
    tab = choose(
        choose(in_mode("compare", preset=preset), "compared", setting), "planes", str(most)
    )
    planes, shown = tab.shown["planes"], frame(tab)["state"]["planes"]
    assert len(planes) == most
    for about, plane in zip(planes, shown, strict=True):
        tab.edit("take", settings=about["settings"], opens=True)
        assert tab.shown["mode"] == "train"
        tab.visit.has_stopped_map = True
        tab.edit("mode", mode="tune")  # which has the same caption, for the scene's own run
        own = told(tab, frame(tab)["phases"][0]["caption"][:2])
        assert plain(" ".join(plane["caption"])).startswith(own)


def test_one_plane_that_cannot_be_solved_leaves_the_others():
    tab = choose(in_mode("compare", preset="overlapping"), "value2", "∞")
    *solved, hard = captions(tab)
    assert hard == "No solution without slack."
    assert all("5-fold cross-validation error" in each for each in solved)


def test_a_comparison_says_how_it_was_split_and_solved():
    tab = in_mode("evaluate", preset="iris")
    tab.upload("pay.csv", b"age,pay,c\n20,10000,no\n25,20000,no\n40,50000,yes\n45,60000,yes\n")
    choose(tab, "validation", "50% of the points").edit("mode", mode="compare")
    assert all("With 50% held out" in caption for caption in captions(settled(tab)))
    assert tab.shown["standardised"] == tab.edit("mode", mode="sweep")["standardised"] is not None


def test_a_comparison_waits_while_its_setting_is_not_in_use():
    tab = choose(in_mode("compare", preset="moons"), "value0", "0.005")
    assert [list(each["settings"]) for each in tab.set(kernel="linear")["planes"]] == [["C"]] * 3
    assert tab.edit("undo")["planes"][0]["settings"] == {"gamma": "0.005"}


def test_the_paths_and_their_marks_are_scikit_learns():
    scene, sweep = PRESETS["overlapping"].scene().with_settings(tol=1e-9), Sweep("C", 0.03, 30)
    paths, before = AlphaPaths(finished(variants(scene, sweep))), None
    for n, C in enumerate(sweep.values):
        model = SVC(kernel="linear", C=C, tol=1e-9).fit(scene.points.X, scene.points.y)
        shares = np.zeros(20)
        shares[model.support_] = model.dual_coef_[0] / C
        assert paths.shares[n] == pytest.approx(shares, abs=1e-3)
        is_on = (shares != 0) & (np.abs(shares) < 1 - 1e-9)
        if before is not None:
            assert (paths.joins[n] & ~paths.leaves[n] == is_on & ~before).all()
            assert (paths.leaves[n] & ~paths.joins[n] == before & ~is_on).all()
        before = is_on
    assert paths.joins.sum() > 10


def test_the_margin_narrows_as_the_sweep_raises_C():
    tab = in_mode("sweep")
    assert (tab.reply["place"]["step"], tab.shown["steps"]) == (0, 40)
    assert [told(tab, [frame(tab, k)["heading"]]) for k in (0, 20, 40)] == [
        "C = 0.01",
        "C = 1",
        "C = 100",
    ]
    widths = [float(frame(tab, k)["phases"][0]["working"][0][1]["margin"]) for k in range(0, 41, 5)]
    assert widths == sorted(widths, reverse=True)
    assert widths[0] > 5 * widths[-1]


@pytest.mark.parametrize(
    ("sweep", "count"),
    [(Sweep("degree", 1, 6), 6), (Sweep("epsilon", 0, 1), 41), (Sweep("gamma", 1, 1.001), 2)],
)
def test_a_sweep_has_distinct_values_from_end_to_end(sweep, count):
    values = sweep.values
    assert (len(values), values[0], values[-1]) == (count, sweep.low, sweep.high)
    assert (np.diff(values) > 0).all()


def test_a_hard_margin_is_swept_without_its_bound():
    tab = in_mode("sweep", preset="moons")
    tab.set(hard=True)
    heights = choose(tab, "swept", "γ").shown["traces"]["paths.positive"]["y"]
    assert math.isinf(tab.scene.settings.C)
    assert max(filter(None, heights)) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--compare C=1", "from 2 to 6 values, not 1"),
        ("--compare C=1,2,3,4,5,6,7", "not 7"),
        ("--compare C=1,,2", "as NAME=A,B"),
        ("--compare C=1,many", "C must be a finite number, not 'many'"),
        ("--compare C=1,-1", "C must be above 0"),
        ("--compare tol=1,2", "NAME must be one of C, gamma"),
        ("--compare kernel=rbf,cubic", "kernel must be one of"),
        ("--compare degree=2,3", "have no degree"),
        ("--sweep epsilon=0:1", "have no epsilon"),
        ("--sweep kernel=1:2", "NAME must be one of"),
        ("--sweep C=5:1", "not from 5 to 1"),
        ("--sweep C=1:inf", "C must be a finite number"),
        ("--sweep C=0:1", "C must be above 0"),
        ("--sweep C=1", "as NAME=LOW:HIGH"),
        ("--sweep C=1:2 --step 41", "no step 41"),
        ("--sweep C=1:2 -o a.csv", "saved as a picture"),
    ],
)
def test_a_bad_flag_says_why(capsys, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "--preset", "moons", "-o", "a.png", *options.split()]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
