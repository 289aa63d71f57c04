"""Scene files and links: they come back whole, and version 1 opens for good."""

import base64
import csv
import hashlib
import io
import json
import math
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svmviz import RBF, Polynomial, Sum
from svmviz.core.rules import RULES
from svmviz.errors import InputError
from svmviz.explain.step import PHASES
from svmviz.io import links
from svmviz.io.choosing import Choice
from svmviz.io.files import open_file, points_as_csv
from svmviz.io.scene_file import SavedScene, to_file, to_json
from svmviz.model.blueprint import FAMILIES, WAYS, Blueprint
from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import Names, Points, Scale, Scene, unlabelled
from svmviz.model.settings import KERNELS, Settings

# Users have files and links like these. Never change them: add a folder for a new version.
SAMPLES = Path(__file__).with_name("version_1")
VERSION_1 = {
    "classification": SavedScene(
        Scene(
            Points([[19, 19000, -1], [47, 25000, 1], [32.5, 150000, 1]]),
            Settings(
                Sum(Polynomial(0.5, 1, 2), RBF(2), 1, 0.25),
                math.inf,
                rule="platt",
                tol=1e-4,
                seed=7,
            ),
            Scale((30, 60000), (10, 50000)),
            Names("ads.csv", "年龄", "Salary", "yes", "no"),
        ),
        step=2,
        phase="clip",
        window=(30, 80000, 25, 100000),
    ),
    "regression": SavedScene(
        Scene(unlabelled([[0, 1], [1, 1.5], [2, 0.25]]), Settings(C=5, gamma=0.5, epsilon=0.2)),
        preset="sinc",
        recipe=Recipe(3, 0.1, 4),
    ),
}
PRESET_DIGESTS = {
    "textbook": "0dcda990",
    "separable": "aa7ce807",
    "overlapping": "67de5f0b",
    "moons": "d08295fe",
    "circles": "103dfc3d",
    "xor": "77d3c3e3",
    "spirals": "f9bc5f27",
    "iris": "0ec36c25",
    "watermelon": "456dce04",
    "outlier": "ebd91a36",
    "sinc": "7a9f1bf3",
    "step": "8dfbdd25",
}
WORDS = ["", "是", '"</script>', "=1+1", r"\input{x}", "a, b", "😀 & ?#"]


@pytest.mark.parametrize("name", VERSION_1)
def test_version_1_opens(name):
    assert open_file((SAMPLES / f"{name}.json").read_bytes()) == VERSION_1[name]
    assert links.from_link((SAMPLES / f"{name}.link").read_text().strip()) == VERSION_1[name]


@pytest.mark.parametrize("name", PRESET_DIGESTS)
def test_a_link_to_a_preset_keeps_its_meaning(name):
    stored = SavedScene(Scene(PRESETS[name].points(), PRESETS[name].model))
    assert hashlib.sha256(to_json(stored)).hexdigest()[:8] == PRESET_DIGESTS[name]


def any_stored(seed):
    rng = np.random.default_rng(seed)

    def pick(options):
        return options[rng.integers(len(options))]

    def size():
        return float(10 ** rng.uniform(-9, 9))

    X, is_regression = rng.normal(0, size(), (rng.integers(30), 2)), seed % 3 == 0
    parts = [pick(list(FAMILIES.values()))() for _ in range(2)]
    built = Blueprint(pick(WAYS), *parts, size(), size(), size()).build()
    settings = Settings(
        pick([*KERNELS, built, built]), pick([size(), math.inf]), size(), int(rng.integers(1, 9)),
        rng.normal(), pick(RULES), size(), seed=pick([0, 2**70]),
        epsilon=pick([0, size()]) if is_regression else None,
    )  # fmt: skip
    points = unlabelled(X) if is_regression else Points(np.c_[X, rng.choice([-1, 1], len(X))])
    scale = Scale.of(points) if seed % 3 == 1 and len(X) > 1 else None
    scene = Scene(points, settings, scale, Names(*(pick(WORDS) for _ in range(5))))
    window = pick([None, (-size(), size(), size(), size())])
    return SavedScene(scene, pick([None, 0, 12]), pick([None, *PHASES]), window)


def test_any_scene_comes_back_from_its_file_and_its_link():
    for seed in range(150):
        stored = any_stored(seed)
        assert open_file(to_file(stored)) == links.from_link(links.packed(stored)) == stored
        assert json.loads(to_file(stored)) == json.loads(to_json(stored))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_scene_file_that_an_editor_saved_again(encoding):
    text = to_file(VERSION_1["classification"]).decode().replace("\n", "\r\n")
    assert open_file(text.encode(encoding)) == VERSION_1["classification"]


def test_a_link_that_is_cut_or_edited_never_opens_as_another_scene():
    stored = VERSION_1["classification"]
    link = links.packed(stored)
    for at in range(len(link) - 1):  # the last character has bits to spare
        for changed in (link[:at], link[:at] + "B"[link[at] == "B" :] + link[at + 1 :]):
            try:
                assert links.from_link(changed) == stored
            except InputError:
                continue


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("3.abc", "version 3, from a newer svmviz"),
        ("1." + "A" * links.LONGEST, "longer than the limit"),
        ("1.é", "cut off or has been changed"),
        (
            "1."
            + base64.urlsafe_b64encode(zlib.compress(bytes(2**20 * 10 + 1), 9))
            .decode()
            .rstrip("="),
            "cut off",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_link_is_refused(link, message):
    with pytest.raises(InputError, match=message):
        links.from_link(link)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3, "more": 0', "version 3, from a newer svmviz"),
        ('"format"', '"type"', "not a scene saved by svmviz"),
        ("]\n}", "", "cut off"),
        ('"tol"', '"tolerance"', "wrong: settings.tolerance"),
        ('"C": "inf"', '"C": -1', "C must be above 0"),
        ('"C": "inf"', '"C": "__import__(1)"', "wrong: settings.C"),
        ('"family": "rbf"', '"family": "eval"', "family must be one of"),
        ('"gamma": 2}', '"gamma": null}', "gamma must be"),
        ("25000.0, 1]", '"x", 1]', r"wrong: points\[1\]\[1\]"),
        ("25000.0, 1]", "25000.0, 0]", r"wrong: points\[1\]"),
        ("25000.0, 1]", "1e99, 1]", "A coordinate must be"),
        ("[10, 50000]", "[0, 1]", "each deviation above"),
        ("25, 100000]", "25.0, -1]", "wrong: view"),
        ('"classification"', '"regression"', "wrong: settings.epsilon"),
        ('"points": [', '"points": [' + "[0, 0, 1]," * 20_000, "limit of 20,000"),
        ('"points": [', '"points": ' + "[" * 50_000, "no longer valid JSON"),
    ],
    ids=lambda value: value[:12],
)
def test_an_edited_file_is_refused_with_its_cause(old, new, message):
    text = to_file(VERSION_1["classification"]).decode()
    assert text.count(old) == 1
    with pytest.raises(InputError, match=message):
        open_file(text.replace(old, new).encode())


def test_points_saved_as_csv_read_back_and_hold_no_formula():
    names = Names("", "=1+1", "密度, g", "@b", "-a")
    for seed in range(30):
        scene = replace(any_stored(seed).scene, names=names)
        if len(scene.points) > 5:
            data = points_as_csv(scene)
            reading = open_file(data).read(Choice(scene.settings.task))
            assert (reading.points, reading.names.across) == (scene.points, "=1+1")
            cells = [
                cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row
            ]
            assert not [cell for cell in cells if cell.startswith(("=", "@", "-a"))]
