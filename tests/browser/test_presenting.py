"""Lectures, from "Add to lecture" to the last click."""

import json

import pytest
from playwright.sync_api import expect

from svmviz.course.lectures import shipped
from svmviz.io.lecture import LabStop
from svmviz.session.lectures import clicked_lines
from tests.harness import PATIENCE, PLAYER
from tests.lectures.test_lecture_files import SAMPLE

pytestmark = pytest.mark.browser

# Counts the frames in which no stop is on show.
WATCH = f"""() => {{
  window.blanks = 0;
  const look = () => {{
    const shown = document.querySelectorAll("{PLAYER}:not([inert]) .sv-screen");
    if (shown.length !== 1 || !shown[0].offsetHeight) window.blanks += 1;
    requestAnimationFrame(look);
  }};
  look();
}}"""


def at(lab, stop, click=1):
    place = f'.sv-presenter[aria-busy="false"][data-stop="{stop}"][data-click="{click}"]'
    lab.page.locator(place).wait_for(timeout=PATIENCE)
    return lab.shows()


def add(lab, title):
    lab.button("Add to lecture").click()
    lab.page.get_by_label("Title", exact=True).fill(title)
    lab.page.get_by_label("Title", exact=True).press("Enter")
    expect(lab.page.locator(".sv-confirmation")).to_be_visible(timeout=PATIENCE)


def own(lab, name):
    return lab.page.locator("[data-own]").get_by_role("button", name=name, exact=True)


def open_file(lab, data):
    own(lab, "Open file").wait_for(timeout=PATIENCE)
    with lab.page.expect_file_chooser() as chooser:
        own(lab, "Open file").click()
    chooser.value.set_files({"name": "week.json", "mimeType": "text/plain", "buffer": data})


def test_the_clicker_alone_goes_through_a_whole_lecture_and_back(visit):
    stops = shipped("smo", "en").stops
    lab = at(visit("?lecture=smo"), 1)
    lab.page.evaluate(WATCH)
    clicks = [
        (number, click, shown)
        for number, stop in enumerate(stops, 1)
        for click, shown in enumerate(
            stop.places if isinstance(stop, LabStop) else clicked_lines(stop) or [None], 1
        )
    ]
    for number, click, shown in clicks[1:]:
        lab.press("PageDown")
        at(lab, number, click)
        if isinstance(shown, str):
            last = lab.player.locator("[data-line]:visible").last
            expect(last).to_have_attribute("data-line", shown)
        elif shown and shown[0] is not None and shown[1] is None:
            lab.shows(step=shown[0])
    lab.press("PageDown")
    at(lab, *clicks[-1][:2])

    lab.press(*["PageUp"] * (len(clicks) - 1))  # faster than they can be drawn
    at(lab, 1)
    assert lab.page.evaluate("window.blanks") == 0  # which a reload would also have lost


def test_a_stop_is_live_and_comes_back_as_saved_and_the_own_scene_stays(visit):
    lab = visit("?preset=textbook").shows(points=3)
    lab.page.mouse.click(*lab.spot(0.9, 0.1))
    lab.shows(points=4).go_to("Course", "Lectures")
    open_file(lab, SAMPLE)
    own(lab, "Present").click()
    at(lab, 1).shows(points=4)
    lab.press(*["ArrowRight"] * 3)
    at(lab, 2).shows(points=3)
    expect(lab.player.locator('.sv-enlarged [data-panel="box"]')).to_be_visible()
    lab.player.locator(".sv-enlarged [data-enlarge]").click()

    saved = lab.trace("plane", "negative")
    lab.page.mouse.move(*lab.pixel_of(1, 1))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.pixel_of(2, 1), steps=3)
    lab.page.mouse.up()
    assert lab.shows().trace("plane", "negative") != saved
    lab.press("PageUp")
    at(lab, 1, 3).press("PageDown")
    assert at(lab, 2).trace("plane", "negative") == saved

    lab.press(*["PageDown"] * 3)
    camera = at(lab, 3).eye("0")
    assert camera == pytest.approx({"x": 2, "y": 0.5, "z": 0.25})
    expect(lab.part("prose")).to_be_hidden()
    lab.path("stop=3")
    lab.page.reload()
    at(lab, 3).press("Escape")
    lab.go_to("Lab").shows(points=4)
    expect(lab.part("summary")).to_be_visible()


def test_a_lecture_is_made_survives_a_reload_and_is_saved(visit):
    words = "<i>x</i> & $y$"
    lab = visit("?preset=moons&step=3&phase=clip").shows(step=2)
    add(lab, words)
    lab.load("kernels?part=lift&line=plane").shows(part="lift")
    lab.turn("0", 80, 20)
    add(lab, "Lift")
    turned = lab.eye("0")

    lab.go_to("Lectures").page.get_by_label("Move stop 2 up").click(timeout=PATIENCE)
    titles = lab.page.locator(".sv-stops b")
    expect(titles).to_have_text(["Lift", words])
    lab.page.reload()
    expect(titles).to_have_text(["Lift", words], timeout=PATIENCE)
    lab.page.get_by_label("Title of the lecture").fill("Week 7")
    with lab.page.expect_download() as download:
        own(lab, "Save file").click()
    lift, moons = json.loads(download.value.path().read_bytes())["stops"]
    assert download.value.suggested_filename == "week-7.json"
    assert (moons["scene"]["step"], moons["scene"]["phase"], lift["line"]) == (3, "clip", "plane")
    assert lift["cameras"][0]["eye"] == pytest.approx(list(turned.values()), abs=0.01)

    open_file(lab, SAMPLE.replace(b'"version": 1,\n', b'"version": 3,\n'))
    expect(lab.page.get_by_role("alert").filter(has_text="newer svmviz")).to_be_visible()
    expect(titles).to_have_count(2)


@pytest.mark.hosts("site")
def test_a_published_lecture_opens_by_its_name(visit):
    lab = at(visit("start?lecture=version_1"), 1)
    expect(lab.page.get_by_label("Go to a stop")).to_contain_text("Our own points")
    expect(lab.page.get_by_role("button", name="Note", exact=True)).to_be_hidden()
