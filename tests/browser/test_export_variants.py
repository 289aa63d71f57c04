"""A comparison or a sweep, in each kind of picture."""

from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import av
import pypdfium2
import pytest
from playwright.sync_api import expect

from svmviz.cli import main
from svmviz.io.scene_file import SavedScene, to_file
from svmviz.model.display import Display
from svmviz.model.presets import PRESETS
from svmviz.model.scene import Names
from svmviz.model.variants import Comparison
from tests.harness import PROJECTOR, Lab

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

HOSTILE = "<a href='x'>&lt;</a>"


def export(path, *options):
    assert main(["export", *map(str, options), "-o", str(path)]) == 0
    return path


def test_a_comparison_is_one_slide_with_its_captions(tmp_path):
    path = export(tmp_path / "a.pdf", "--preset", "moons", "--compare", "gamma=0.02,1,20")
    (page,) = pypdfium2.PdfDocument(path)
    words = page.get_textpage().get_text_range()
    assert all(f"{count} support vectors" in words for count in (22, 13, 38))


def test_a_scene_files_own_comparison_is_drawn_with_names_as_text(tmp_path):
    scene = replace(PRESETS["xor"].scene(), names=Names("", HOSTILE, "b", HOSTILE, "no"))
    display = Display("compare", compare=Comparison("kernel", ("linear", "rbf")))
    (file := tmp_path / "a.json").write_bytes(to_file(SavedScene(scene, display=display)))
    drawing = ElementTree.parse(export(tmp_path / "a.svg", file, "--title", HOSTILE)).getroot()
    words = "".join(drawing.itertext())
    assert (words.count(HOSTILE), words.count("cross-validation")) == (4, 2)
    tags = {each.tag.partition("}")[2] for each in drawing.iter()}
    assert not tags & {"a", "image", "foreignObject", "script"}


def test_a_sweep_plays_as_a_video_and_as_a_page(tmp_path, browser):
    options = "--preset", "xor", "--sweep", "degree=1:4"
    with av.open(export(tmp_path / "a.mp4", *options, "--resolution", "640x360")) as video:
        pictures = [frame.to_ndarray(format="gray").astype(int) for frame in video.decode(video=0)]
    changes = [abs(a - b).mean() > 1 for a, b in pairwise(pictures)]
    assert sum(changes) == 3
    with browser.new_page(viewport=PROJECTOR, offline=True) as page:
        page.goto(export(tmp_path / "a.html", *options).as_uri())
        lab = Lab(page).shows(step=0, steps=3)
        lab.press("End")
        expect(lab.shows(step=3).part("heading")).to_have_text("d = 4")
        assert lab.trace("plane", "boundary")
