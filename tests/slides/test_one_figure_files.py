"""One figure of a lesson, from the command to the file."""

from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image

from svmviz.cli import main

pytestmark = pytest.mark.browser


def test_a_drawing_has_the_users_names_as_text(tmp_path, capsys):
    (points := tmp_path / "pets.csv").write_text("a<b,c&d,kind\n0,0,cat\n1,0,cat\n3,3,dog\n")
    out = tmp_path / "a.svg"
    assert main(["export", str(points), "--lesson", "margin/primal", "-o", str(out)]) == 0
    assert "figure 1 of 1 in “Margin: The primal problem”" in capsys.readouterr().out
    words = " ".join(ElementTree.parse(out).getroot().itertext())
    assert all(name in words for name in ("a<b", "c&d", "cat", "dog"))


def test_a_greyscale_picture(tmp_path, capsys):
    options = ["--figure", "2", "--greyscale", "--resolution", "400x300"]
    out = tmp_path / "a.png"
    assert main(["export", "--lesson", "soft_margin/slack", *options, "-o", str(out)]) == 0
    assert "1200×900 pixels" in capsys.readouterr().out
    pixels = np.asarray(Image.open(out).convert("RGB"))
    assert pixels.shape == (900, 1200, 3)
    assert np.ptp(pixels, axis=2).max() <= 1
    assert pixels.min() < 100 < 250 < pixels.max()


def test_a_clip_has_a_picture_for_each_stop_of_its_slider(tmp_path):
    options = ["--slider", "power", "--resolution", "640x360"]
    out = tmp_path / "a.mp4"
    assert main(["export", "--lesson", "kernels/trick", *options, "-o", str(out)]) == 0
    with av.open(out) as video:
        frames = np.array([frame.to_ndarray(format="gray") for frame in video.decode(video=0)])
    assert frames.shape[1:] == (360, 640)
    changes = (np.abs(np.diff(frames.astype(np.int16), axis=0)) > 60).sum(axis=(1, 2))
    assert np.count_nonzero(changes > 50) == 3  # between the powers 1, 2, 3 and 4
