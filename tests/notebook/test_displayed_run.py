import base64
import gc
import io
import json
import subprocess
import sys
import weakref

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image, ImageColor
from sklearn.datasets import load_iris, make_moons

import svmviz
from svmviz.figures.plane import TINT
from svmviz.figures.theme import THEMES
from svmviz.hosts.notebook import memory, still
from svmviz.hosts.notebook.run_player import RunPlayer
from tests.harness import ROOT
from tests.notebook.views import View

MOONS = make_moons(30, noise=0.25, random_state=0)


@pytest.mark.slow
def test_the_example_runs_and_is_saved_small():
    notebook = nbformat.read(ROOT / "examples" / "lab.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    lab, printed, run = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    for picture, widget in (lab, run):
        assert "image/png" in picture.data
        model = widget.data["application/vnd.jupyter.widget-view+json"]["model_id"]
        assert model in json.dumps(notebook.metadata.widgets)
    assert "status='optimal'" in printed[0].text
    assert len(nbformat.writes(notebook).encode()) < 300_000


@pytest.mark.slow
def test_the_estimator_example_goes_from_a_fit_to_its_player():
    notebook = nbformat.read(ROOT / "examples" / "estimators.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    *_, pairs, (picture, widget) = (c.outputs for c in notebook.cells if c.cell_type == "code")
    assert "".join(each.text for each in pairs).count("status='optimal'") == 3
    assert "image/png" in picture.data
    assert "application/vnd.jupyter.widget-view+json" in widget.data


def test_solving_does_not_import_the_widgets():
    code = "import svmviz, sys; svmviz.solve([[0], [1]], [0, 1]); print('anywidget' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"


def test_the_still_has_each_class_where_it_is():
    run = svmviz.solve([[-1, 0], [1, 0]], [-1, 1], kernel="linear")
    png = base64.b64decode(run._repr_mimebundle_()[0]["image/png"])
    image = Image.open(io.BytesIO(png)).convert("RGB").resize((still.WIDTH, still.HEIGHT))
    box, theme = still.WITH_PLANE["plane"], THEMES["light"]
    for share, colour in ((1 / 6, theme.negative), (1 / 2, theme.ink), (5 / 6, theme.positive)):
        place = box.left + share * (box.right - box.left), (box.top + box.bottom) / 2
        assert image.getpixel(place) == pytest.approx(ImageColor.getrgb(colour), abs=30)


def test_the_still_keeps_the_pale_tint_of_the_band():
    iris = load_iris()
    run = svmviz.solve(iris.data[50:, 2:], iris.target_names[iris.target[50:]], gamma=0.128)
    png = base64.b64decode(run._repr_mimebundle_()[0]["image/png"])
    image = Image.open(io.BytesIO(png)).convert("RGB").resize((still.WIDTH, still.HEIGHT))
    tint = 255 + TINT * (np.array(ImageColor.getrgb(THEMES["light"].positive)) - 255)
    assert image.getpixel((413, 300)) == pytest.approx(tint, abs=3)


@pytest.mark.slow
def test_many_points_make_no_larger_an_output():
    run = svmviz.solve(*make_moons(6000, noise=0.8, random_state=0), gamma=20, max_steps=3000)
    player = RunPlayer(run, run.names)
    assert len(json.dumps([player._repr_mimebundle_(), player.get_state()])) < 250_000


def test_every_step_of_a_long_run_can_be_shown():
    run = svmviz.solve(*MOONS, C=1000, kernel="linear", rule="max-violating")
    view, steps = View(RunPlayer(run, run.names)), len(run.steps)
    assert view.ask()["staticData"]["steps"] == steps > 300
    frame = view.ask(frames=[steps - 1])["frames"][str(steps - 1)]
    assert frame["state"]["hover"]["alpha"] == run.alpha_at(steps - 1).tolist()


def test_the_panels_that_need_no_plane_are_figures_too():
    run = svmviz.solve(np.eye(3), [1, 1, -1])
    dual = next(trace for trace in run.figure(panel="objective").data if trace.name == "dual")
    assert dual.y[-1] == run.dual
    with pytest.raises(ValueError, match="two features"):
        run.figure()


def test_old_outputs_do_not_keep_their_runs(monkeypatch):
    monkeypatch.setattr(memory, "MOST_HOLDERS", 1)
    runs = [svmviz.solve(*MOONS) for _ in range(3)]
    players = [RunPlayer(run, run.names) for run in runs]
    for player in players:
        View(player).ask()
    kept, references = runs[1], [weakref.ref(run) for run in runs]
    del runs
    gc.collect()
    assert [each() is not None for each in references] == [False, True, True]
    assert players[0].comm is None
    assert View(players[1]).ask()["staticData"]["steps"] == len(kept.steps)
