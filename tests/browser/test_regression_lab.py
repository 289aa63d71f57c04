import csv

import av
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import svmviz
from svmviz.explain.numbers import objective
from svmviz.model.presets import PRESETS

pytestmark = pytest.mark.browser


def test_placing_dragging_and_stepping(visit):
    lab = visit("?preset=outlier").shows(points=10, task="regression")
    lab.page.mouse.click(*lab.spot(0.2, 0.2))
    lab.shows(points=11).page.mouse.move(*lab.pixel_of(3.5, 0.6))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.pixel_of(3.5, 2.5), steps=4)
    lab.page.mouse.up()
    x, y = zip(*lab.shows(points=11).trace("plane", "positive"), strict=True)
    assert y[7] == pytest.approx(2.5, abs=0.02)
    run = svmviz.solve_svr(x, y, 0.25, "linear")
    expect(lab.shows(steps=len(run.steps)).part("status")).to_contain_text(objective(run.dual))
    lab.press("Home", "ArrowRight")
    expect(lab.shows(step=1).panel("plane")).to_contain_text("(α*)")

    lab.type_number("ε, typed", 9)
    expect(lab.shows(steps=0).part("notice")).to_contain_text("a flat line holds every point")
    lab.button("Narrow the tube").click()
    expect(lab.part("notice")).to_be_hidden()


@pytest.mark.usefixtures("browser")
def test_every_format_of_a_regression(tmp_path):
    scene = PRESETS["sinc"].scene()
    run = svmviz.solve_svr(scene.inputs, scene.points.X[:, 1])

    def export(kind, **options):
        return run.export(tmp_path / f"a.{kind}", **options)

    clip = {"first": 1, "last": 2, "resolution": (640, 360)}
    with av.open(export("mp4", **clip)) as video:
        assert len({frame.to_image().tobytes() for frame in video.decode()}) > 5
    assert Image.open(export("gif", **clip)).n_frames > 5
    still = Image.open(export("png", resolution=(640, 360)))
    assert len(still.convert("RGB").getcolors(10**6)) > 100
    page = pypdfium2.PdfDocument(export("pdf", first=1, last=1))[0].get_textpage().get_text_range()
    assert "(α*)" in page
    assert objective(run.dual) in page
    rows = list(csv.DictReader(export("csv").read_text().splitlines()))
    variables = [int(row["j"]) - 1 + 31 * (row["variable_j"] == "alpha*") for row in rows]
    assert variables == run.steps.column("j").tolist()
    assert {trace.name: len(trace.x) for trace in run.figure().data if trace.x is not None}[
        "positive"
    ] == 31
