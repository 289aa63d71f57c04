"""Lecture files: they come back whole, version 1 opens for good, and a bad one names its fault."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from svmviz.content import LANGUAGES
from svmviz.course.lectures import SHIPPED, shipped
from svmviz.errors import InputError
from svmviz.hosts.browser.building.publishing import published_files
from svmviz.io.files import open_file
from svmviz.io.lecture import MOST_STOPS, Camera, LabStop, Lecture, LessonStop
from svmviz.io.lecture_file import MOST_BYTES, to_file
from svmviz.io.scene_file import to_file as scene_file
from svmviz.session.lectures import check_lesson_stop, clicked_lines, read_lecture

# Users have files like this, with these names in them. Never change either: migrate.
SAMPLES = Path(__file__).parents[1] / "data" / "lectures"
SAMPLE = (SAMPLES / "version_1.json").read_bytes()


def test_version_1_opens_whole():
    lecture = read_lecture(SAMPLE)
    own, lab, lift, why = lecture.stops
    assert lecture.title == "Week 7: <b>SVMs</b> 支持向量机"
    assert (own.title, own.note) == ("Our own points", "Ask first.\nThe answer is 50%.")
    assert (own.values, own.window) == ({"p": [0.5, 3]}, (2, 2, 4, 3))
    assert own.points.scene.points.rows[-1].tolist() == [0, 1.5, -1]
    assert clicked_lines(own) == ["correct", "perceptron", "widest"]
    assert lab.places == [(1, "peak"), (1, "clip"), (1, "bias")]
    assert (lab.enlarged, lab.is_log_scale, lab.shows_working) == ("box", True, True)
    assert "band" not in lab.saved.display.layers(3)
    assert (lift.showing, lift.cameras) == ("figures", {0: Camera((2, 0.5, 0.25))})
    assert (why.asked.step, why.asked.scene.settings.C) == (1, 0.125)
    assert read_lecture(to_file(lecture)) == lecture


def test_every_part_and_line_that_a_lecture_may_name_is_still_there():
    for row in (SAMPLES / "names.txt").read_text(encoding="utf-8").splitlines():
        lesson, part, *lines = row.split()
        for line in lines or [None]:
            stop = LessonStop(lesson=lesson, part=part, line=line)
            check_lesson_stop(stop)
            assert clicked_lines(stop) == ([line] if line else [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_lecture_saves_as_a_small_file_and_comes_back(name, language):
    data = to_file(lecture := shipped(name, language))
    assert len(data) < 40_000
    assert read_lecture(data) == lecture


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_it_opens_as_editors_save_it(encoding):
    resaved = SAMPLE.decode().replace("\n", "\r\n").encode(encoding)
    assert read_lecture(resaved) == read_lecture(SAMPLE)


def edited(stop=None, **changes):
    document = json.loads(SAMPLE)
    (document if stop is None else document["stops"][stop]).update(changes)
    return json.dumps(document).encode()


SCENE = json.loads(SAMPLE)["stops"][1]["scene"]
REGRESSION = SCENE | {"task": "regression", "points": [[0, 1], [1, 2]]}
REGRESSION["settings"] = SCENE["settings"] | {"epsilon": 0.1}
FAULTS = {
    "cut off": SAMPLE[:900],
    "not a lecture": b"x,y\n1,2\n",
    "not a lecture saved": b"\x89PNG\0\0\0\xff",
    "a scene, not a lecture": json.dumps(SCENE).encode(),
    "version 2, from a newer": edited(version=2, novelty=1),
    "wrong: version": edited(version=0),
    "over 2 MB": SAMPLE + b" " * MOST_BYTES,
    "at most 200 stops": edited(stops=[{}] * (MOST_STOPS + 1)),
    "no longer valid JSON": b'{"format": "svmviz lecture", "stops": ' + b"[" * 100_000,
    "Stop 1: .* wrong: colour": edited(0, colour="red"),
    "Stop 1: .* wrong: kind": edited(0, kind="quiz"),
    "Stop 1: There is no lesson “svm”.* margin, lagrangian": edited(0, lesson="svm"),
    "Stop 1: The lesson has no part “x”": edited(0, part="x"),
    "Stop 1: The part has no line “x”": edited(0, last_line="x"),
    "Stop 1: .* wrong: last_line": edited(0, last_line="line"),
    "Stop 1: .* wrong: scene.task": edited(0, scene=REGRESSION),
    "Stop 1: .* wrong: view": edited(0, view=[0, 0, 0, 0]),
    "Stop 1: A title may have": edited(0, title="x" * 121),
    "Stop 1: A note may have": edited(0, note="x" * 4001),
    "Stop 2: The last step must be from 1 to 61": edited(1, last_step=10**9),
    "Stop 2: To go by step": edited(1, last_step=None),
    "Stop 2: The scene is in format version 9": edited(1, scene=SCENE | {"version": 9}),
    r"Stop 2: .* points\[0\]": edited(1, scene=SCENE | {"points": [[1]]}),
    "Stop 3: .* cameras": edited(2, cameras=[{"figure": 9}]),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_bad_file_is_told_its_fault(message):
    with pytest.raises(InputError, match=message) as caught:
        read_lecture(FAULTS[message])
    assert caught.value.told("zh") != caught.value.told("en")


def test_a_lecture_in_place_of_a_scene_is_told_where_to_go():
    with pytest.raises(InputError, match="a lecture, not a scene"):
        open_file(SAMPLE)
    assert open_file(scene_file(read_lecture(SAMPLE).stops[1].saved)).step == 1


def test_none_is_written_that_could_not_be_opened():
    stop = replace(read_lecture(SAMPLE).stops[1], note="界" * 4000)
    with pytest.raises(InputError, match="over 2 MB"):
        to_file(Lecture("", (stop,) * MOST_STOPS))


@pytest.mark.parametrize(
    ("click", "step", "phase", "last", "expected"),
    [
        (None, 3, "clip", None, [(3, "clip")]),
        ("step", 0, None, 2, [(0, None), (1, None), (2, None)]),
        ("step", 3, "peak", 4, [(3, "peak"), (3, None), (4, None)]),
        ("step", 3, "bias", 4, [(3, "bias"), (4, None)]),
        ("phase", 2, "clip", 2, [(2, "clip"), (2, "bias")]),
        ("play", None, None, None, [(None, None), (None, None)]),
    ],
)
def test_the_places_that_the_clicker_goes_to(click, step, phase, last, expected):
    saved = replace(read_lecture(SAMPLE).stops[1].saved, step=step, phase=phase)
    assert LabStop(saved=saved, click=click, last_step=last).places == expected


def test_a_site_gets_a_lecture_without_its_notes(tmp_path):
    (path := tmp_path / "Week 7.json").write_bytes(SAMPLE)
    ((name, data),) = published_files([path]).items()
    stops = tuple(replace(stop, note="") for stop in read_lecture(SAMPLE).stops)
    assert (name, read_lecture(data).stops) == ("svmviz/published/week-7.json", stops)

    (clash := tmp_path / "SMO.json").write_bytes(SAMPLE)
    for paths, message in (
        ([path, path], "week-7"),
        ([clash], "smo"),
        ([tmp_path / "no"], "No such"),
    ):
        with pytest.raises(InputError, match=message):
            published_files(paths)
