"""A lesson's figures and clips, as values. No browser draws them here."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from svmviz.content import catalogue
from svmviz.course.contents import NAMES, lesson
from svmviz.course.samples import OVERLAPPING, SEPARABLE
from svmviz.decks.clips import clip_of, sliders_of
from svmviz.decks.lesson_figures import VIDEOS, figures_of, played
from svmviz.decks.steady_axes import on_steady_axes
from svmviz.errors import InputError
from svmviz.export.slides.deck import Figure
from svmviz.export.slides.inline_math import as_plain
from svmviz.export.slides.order import DeckOptions
from svmviz.io.lecture import Camera, LessonStop
from svmviz.io.scene_file import SavedScene
from svmviz.model.scene import Names, Scene
from svmviz.model.settings import Settings
from svmviz.player.protocol import packed

OPTIONS = DeckOptions()
LIFT = LessonStop(lesson="kernels", part="lift")
SWEEP = LessonStop(lesson="soft_margin", part="sweep")


def figures(stop, options=OPTIONS):
    return figures_of(played(stop, options), stop, options)


def pictures(clip):
    return [figure for figure, _ in clip.pictures()]


def heading(figure):
    return re.sub("<.*?>", "", figure.plot["layout"]["title"]["text"])


def keyed(figure):
    return {trace["name"]: trace for trace in figure.plot["data"] if trace["showlegend"]}


@pytest.mark.parametrize("name", NAMES)
def test_every_picture_of_a_lesson_is_a_figure_whose_caption_suits_paper(name):
    options = DeckOptions(is_grey=True)
    for part in lesson(name).parts:
        stop = LessonStop(lesson=name, part=part.name)
        shown = played(stop, options)
        made, board = figures_of(shown, stop, options), shown.board
        assert len(made) >= len(board.figures) + bool(board.on_plane)
        assert any(figure.clip for figure in made) == (f"{name}/{part.name}" in VIDEOS)
        for figure in made:
            assert figure.plot["data"]
            caption = as_plain(figure.caption)
            assert not re.search(r"(?i)\b(drag|click|red|green|blue|orange|purple)\b", caption)


def test_each_replacement_is_for_a_caption_that_exists_and_has_its_values():
    strings = catalogue()
    others = {
        key: key.split(".", 2)[2] for key in strings if re.match(r"figure\.(still|grey)", key)
    }
    assert others
    for key, usual in others.items():
        slots = [re.findall(r"\{\w+\}", strings[each]) for each in (key, usual)]
        assert slots[0] == slots[1], key


def test_the_plane_has_the_points_with_their_names_as_text_on_equal_scales():
    names = Names(across="<b>x</b>", up="a & b", positive="<i>yes</i>", negative="no")
    points = SavedScene(Scene(SEPARABLE, Settings("linear"), names=names))
    (plane,) = figures(LessonStop(lesson="margin", part="summary", points=points))
    key, layout = keyed(plane), plane.plot["layout"]
    assert list(key) == ["+1 “&lt;i&gt;yes&lt;/i&gt;”", "−1 “no”"]
    for trace, label in zip(key.values(), (1, -1), strict=True):
        drawn = np.column_stack([trace["x"], trace["y"]])
        assert drawn.tolist() == SEPARABLE.X[SEPARABLE.y == label].tolist()
    assert layout["xaxis"]["title"]["text"] == "&lt;b&gt;x&lt;/b&gt;"
    assert layout["yaxis"]["title"]["text"] == "a &amp; b"
    assert (layout["yaxis"]["scaleanchor"], layout["yaxis"]["scaleratio"]) == ("x", 1)


def test_a_lessons_traces_lie_under_the_points_and_its_handles_are_where_they_were_left():
    stop = LessonStop(lesson="margin", part="distance", values={"x": [1.0, -1.5]})
    (plane,) = figures(stop)
    assert [trace["showlegend"] for trace in plane.plot["data"]][-3:] == [False, True, True]
    handles = {each["label"]: list(each["at"]) for each in plane.plot["layout"]["meta"]["handles"]}
    assert set(handles) == {"p", "q", "x"}
    assert handles["x"] == [1, -1.5]


def test_a_plane_with_no_caption_explains_only_the_marks_that_it_has():
    (hard,) = figures(LessonStop(lesson="kkt", part="check"))
    (tube,) = figures(LessonStop(lesson="regression", part="summary"))
    assert as_plain(hard.caption).endswith("margin’s edges. Ring: support vector.")
    assert "the tube’s edges" in as_plain(tube.caption)


def test_unsuitable_points_are_refused_with_the_pages_reason():
    stop = LessonStop(
        lesson="margin", part="primal", points=SavedScene(Scene(OVERLAPPING, Settings("linear")))
    )
    with pytest.raises(InputError) as refusal:
        played(stop, DeckOptions("zh"))
    assert catalogue("zh")["unsuitable.not_separable"] in refusal.value.told("zh")


def test_a_sweep_solves_at_each_stop_and_writes_its_value():
    clip = clip_of(SWEEP, OPTIONS, slider="C")
    shown = pictures(clip)
    values = [float(heading(figure).removeprefix("C = ")) for figure in shown]
    assert (len(shown), values[0], values[-1]) == (clip.count, 0.01, 100)
    assert values == sorted(set(values))
    alone = figures(replace(SWEEP, values={"C": 2.0}))[0]
    assert packed(shown[values.index(2)].plot["data"]) == packed(alone.plot["data"])


def test_a_long_slider_is_sampled_and_a_slides_video_returns_to_the_value_on_show():
    assert clip_of(LessonStop(lesson="smo", part="two_variables"), OPTIONS, 1, "delta").count <= 43
    stop = LessonStop(lesson="margin", part="scale", values={"k": 1.5})
    still = figures(stop)[0]
    shown = pictures(still.clip)
    assert heading(shown[0]) == heading(shown[-1]) == "Scale k = 1.5"
    assert packed(shown[0].plot["data"]) == packed(still.plot["data"])
    assert {"Scale k = 0.1", "Scale k = 4"} < set(map(heading, shown))
    assert figures(stop, DeckOptions(has_video=False))[0].clip is None


def test_a_sweep_leaves_out_the_values_that_the_points_do_not_suit():
    stop = LessonStop(
        lesson="family", part="nu", points=SavedScene(Scene(OVERLAPPING, Settings("linear")))
    )
    with pytest.raises(InputError):
        played(replace(stop, values={"nu": 0.05}), OPTIONS)
    headings = [heading(figure) for figure in pictures(clip_of(stop, OPTIONS))]
    assert "ν = 0.5" in headings
    assert "ν = 0.05" not in headings


def test_steady_axes_hold_every_picture_unless_most_would_be_specks():
    def ranges(*tops):
        made = [Figure({"data": [], "layout": {"yaxis": {"range": [0, top]}}}) for top in tops]
        return [figure.plot["layout"]["yaxis"]["range"] for figure in on_steady_axes(made)]

    assert ranges(1, 2, 4) == [[0, 4]] * 3
    assert ranges(0.01, 1, 100) == [[0, 0.01], [0, 1], [0, 100]]
    bars = pictures(clip_of(LessonStop(lesson="kernels", part="trick"), OPTIONS, 1, "power"))
    (top,) = {max(figure.plot["layout"]["yaxis"]["autorangeoptions"]["include"]) for figure in bars}
    assert top > max(bars[-1].plot["data"][0]["y"])


def test_a_wrong_slider_is_told_the_right_ones():
    stop = LessonStop(lesson="lagrangian", part="multipliers")
    assert sliders_of(stop, OPTIONS) == {"alpha": "αₜ", "length": "Length ‖w‖"}
    with pytest.raises(InputError, match=r"no slider “C”\. It has: alpha, length"):
        clip_of(stop, OPTIONS, slider="C")
    with pytest.raises(InputError, match="this part has 2"):
        clip_of(stop, OPTIONS, figure=2)
    with pytest.raises(InputError, match="does not move"):
        clip_of(LIFT, OPTIONS, figure=1)


def test_the_lift_rises_from_the_floor_and_then_turns_from_the_stops_camera():
    stop = replace(LIFT, cameras={0: Camera((0.0, 2.0, 1.0))})
    still, shown = figures(stop)[0], pictures(clip_of(stop, OPTIONS))
    tops = [max(figure.plot["data"][1]["z"]) for figure in shown]
    assert tops[0] == 0
    assert all(lower <= higher for lower, higher in pairwise(tops))
    assert packed(shown[-1].plot) == packed(still.plot)
    eyes = np.array([[*each.plot["layout"]["scene"]["camera"]["eye"].values()] for each in shown])
    assert eyes[0].tolist() == [0, 2, 1]
    assert np.hypot(*eyes.T[:2]) == pytest.approx(2)
    assert eyes[:, 1].min() == pytest.approx(-2)
