"""The address reproduces the scene, and nothing is lost to a reload, Back or a restart."""

import re
from contextlib import nullcontext

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz.io.files import open_file
from tests.harness import PATIENCE, free_port, serving

pytestmark = pytest.mark.browser


def switch_to(lab, task):
    lab.page.get_by_role("button", name=task).click()
    return lab.shows(task=task.lower())


def test_the_address_reproduces_the_scene_in_another_browser(visit):
    lab = visit("?preset=moons").shows(points=40)
    entries = lab.page.evaluate("history.length")
    lab.type_number("C, typed", 0.7)
    lab.page.mouse.click(*lab.spot(0.1, 0.1))
    lab.shows(points=41).press("Home", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown")
    other = visit(lab.shows(step=2).path(r"\?step=3&phase=errors&scene=1\."))
    other.shows(points=41, step=2)
    for name in ("heading", "working", "status"):
        assert other.part(name).text_content() == lab.part(name).text_content()
    assert lab.page.evaluate("history.length") == entries


def test_a_reload_and_the_back_button_lose_nothing(visit):
    lab = visit("?preset=textbook").shows(points=3)
    lab.page.mouse.click(*lab.spot(0.1, 0.1))
    switch_to(lab.shows(points=4), "Regression").page.mouse.click(*lab.spot(0.1, 0.1))
    lab.shows(points=32).press("Home", "ArrowRight")
    lab.path("step=1&scene=")
    lab.page.get_by_role("link", name="Guide").click()
    lab.path(r"guide\?scene=")
    lab.page.reload()
    lab.path(r"guide\?scene=")
    expect(lab.page.get_by_role("heading", name="Guide")).to_be_visible()
    lab.page.go_back()
    switch_to(lab.shows(points=32, step=1), "Classification").shows(points=4)
    # Streamlit's menu clears the query for a moment.
    is_cleared = lab.host == "app"
    with lab.page.expect_navigation(url=re.compile("/$")) if is_cleared else nullcontext():
        lab.page.get_by_role("link", name="Lab", exact=True).click()
    lab.path("scene=")
    lab.page.reload()
    switch_to(lab.shows(points=4), "Regression").shows(points=32)


def test_a_lesson_keeps_its_part_its_line_and_its_controls(visit):
    lab = visit("smo").shows(status="ready")
    lab.player.get_by_role("checkbox", name="make up for it").check()
    lab.button("Next line").click()
    lab.shows(status="ready").path(r"smo\?part=alone&line=\w+")
    lab.page.reload()
    expect(lab.shows(part="alone").part("progress")).to_contain_text("2 /")
    expect(lab.player.get_by_role("checkbox", name="make up for it")).to_be_checked()


def test_too_many_points_for_a_link(visit):
    X = np.random.default_rng(0).normal(size=(1000, 2))
    lab = visit().shows(status="optimal")
    lab.upload("many.csv", "\n".join(f"{a},{b},{a > b}" for a, b in X).encode())
    expect(lab.shows(points=1000).page.get_by_text("too many points for a link")).to_be_visible()
    address = lab.path("kept=")
    lab.page.reload()
    lab.shows(points=1000).button("Share").click()
    with lab.page.expect_download() as saving:
        lab.page.get_by_role("button", name="Save the scene").click()
    assert np.array_equal(open_file(saving.value.path().read_bytes()).scene.points.X, X)
    stranger = visit(address).shows(points=20)
    expect(stranger.page.get_by_role("dialog")).to_contain_text("stayed in the browser tab")


@pytest.mark.hosts("app")
def test_a_restarted_server_loses_nothing(visit):
    port = free_port()
    with serving(port=port) as server:
        lab = visit("?preset=moons", server=server).shows(points=40)
        lab.type_number("C, typed", 0.7)
        lab.page.mouse.click(*lab.spot(0.1, 0.1))
        lab.shows(points=41).press("Home", "ArrowRight")
        lab.shows(step=1).press("ArrowRight")
        lab.shows(step=2).press("ArrowLeft")
    lab.press("ArrowRight")  # the frames in hand still show
    lab.shows(step=2).page.mouse.click(*lab.spot(0.2, 0.1))
    with serving(port=port):
        lab.shows(points=42, step=2)
        expect(lab.page.get_by_role("spinbutton", name="C, typed")).to_have_value("0.7")
        lab.page.goto("about:blank")


def test_share_gives_a_link_for_presenting_and_a_file_that_opens_at_its_step(visit):
    lab = visit("?preset=iris").shows(points=100)
    size = lab.part("heading").bounding_box()["height"]
    lab.press("Home", "ArrowRight", "ArrowRight")
    lab.shows(step=2).button("Share").click()
    dialog = lab.page.get_by_role("dialog")
    dialog.get_by_text("Open in presentation mode").click()
    expect(dialog.locator("code")).to_contain_text("/?step=2&present=1&preset=iris")
    with lab.page.expect_download() as saving:
        dialog.get_by_role("button", name="Save the scene").click()

    shown = visit("?step=2&present=1&preset=iris").shows(step=2)
    shown.page.mouse.click(*shown.spot(0.1, 0.5))
    expect(shown.sidebar).to_be_hidden()
    assert shown.part("heading").bounding_box()["height"] > 1.25 * size
    shown.press("Escape")
    expect(shown.shows(points=100).button("Clear")).to_be_visible()
    assert shown.path("2&preset") == "?step=2&preset=iris"

    other = visit().shows(points=20)
    other.upload(saving.value.suggested_filename, saving.value.path().read_bytes())
    expect(other.shows(points=100, step=2).part("positiveName")).to_have_text("virginica")


@pytest.mark.parametrize(
    ("path", "message"),
    [("?scene=1.eJx9Wcm", "cut off"), ("kkt?scene=7.a", "newer svmviz"), ("guide?step=x", "whole")],
)
def test_a_bad_link_is_explained_and_left_in_the_address_bar(visit, path, message):
    lab = visit(path)
    page = lab.page
    expect(page.get_by_role("dialog")).to_contain_text(message, timeout=PATIENCE)
    page.wait_for_function("Object.keys(sessionStorage).some((key) => key.includes('part.'))")
    assert lab.path() == path
    page.get_by_role("button", name="Go on without it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page).not_to_have_url(re.compile("scene=|step="))
