import re

import pytest
from playwright.sync_api import expect

from svmviz.course.contents import NAMES, lesson
from tests.harness import serving

pytestmark = pytest.mark.browser

CUT_OFF = """(root) =>
  [...root.querySelectorAll(".sv-scroll, .sv-readout, .sv-bench, .sv-masthead")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1
    || (!box.matches(".sv-scroll, .sv-has-problem .sv-bench")
      && box.scrollHeight > box.clientHeight + 1))
  .map((box) => box.className)"""


def value(page, equation, piece):
    return page.player.locator(f'[data-value="{equation} {piece}"]')


def drag(page, start, end):
    page.page.mouse.move(*start)
    page.page.mouse.down()
    page.page.mouse.move(*end, steps=8)
    page.page.mouse.up()


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("name", NAMES)
def test_every_part_is_drawn_whole(visit, name):
    page = visit(name).shows(status="ready")
    page.player.get_by_label("Show all lines").check()
    for part in lesson(name).parts:
        page.shows(part=part.name, status="ready")
        assert page.player.evaluate(CUT_OFF) == [], part.name
        assert not re.search(r"\\[a-z]{2}|\$|\*\*|undefined", page.player.inner_text()), part.name
        if part.name == "check":  # its problem scrolls as prose does, under buttons that stay
            expect(page.button("Check my answers")).to_be_in_viewport()
        else:
            expect(page.player.locator(".js-plotly-plot:visible").first).to_be_visible()
        page.press("PageDown")


@pytest.mark.parametrize("name", ["smo", "notation"])
@pytest.mark.hosts("app")
def test_a_page_opens_by_direct_link_on_a_fresh_server(visit, name):
    with serving() as fresh:
        page = visit(name, server=fresh)
        expect(page.page.get_by_role("heading", level=1)).to_have_text(
            re.compile(name, re.IGNORECASE), timeout=45_000
        )
        expect(page.page.locator(".katex-error")).to_have_count(0)
        page.page.goto("about:blank")


def test_a_derivation_unfolds_a_line_at_a_time_or_all_at_once(visit):
    page = visit("margin?part=distance").shows(part="distance")
    lines = page.player.locator(".sv-line:visible")
    expect(lines).to_have_count(1)
    page.button("Next line").click()
    page.press("ArrowRight")
    expect(lines).to_have_count(3)
    page.press("ArrowLeft")
    expect(lines).to_have_count(2)
    page.player.get_by_label("Show all lines").check()
    expect(lines).to_have_count(4)
    page.button("Next part").click()
    page.shows(part="scale").page.reload()
    page.shows(part="scale")


def test_handles_and_controls_change_the_live_values(visit):
    page = visit("margin?part=distance").shows(status="ready")
    for name, place in (("p", (-2, 0)), ("q", (2, 0)), ("x", (0, 2.5))):
        drag(page, centre(page.player.locator(f'[data-handle="{name}"]')), page.pixel_of(*place))
        page.shows()
    distance = value(page, "margin.distance", 2)
    assert float(distance.text_content()) == pytest.approx(2.5, abs=0.03)
    page.player.locator('[data-handle="x"]').press("Shift+ArrowUp")
    page.shows()
    assert float(distance.text_content()) > 2.7

    page.button("Two margins").click()
    page.shows(part="scale").player.get_by_role("slider").press("End")
    expect(value(page, "margin.scaled_functional", 1)).to_have_text("4")
    page.button("Make the functional margin 1").click()
    expect(value(page, "margin.canonical", "verdict")).to_have_text("✓")


def test_points_go_from_page_to_page_and_into_the_lab(visit):
    page = visit("margin?part=many_lines").shows(points=8)
    drag(page, page.pixel_of(1, 2), page.pixel_of(0, 3))
    page.shows().page.mouse.click(*page.pixel_of(3, 3))
    mine = page.shows(points=9).trace("plane", "positive")
    assert mine[2] == pytest.approx((0, 3), abs=0.03)
    page.page.get_by_role("link", name="SMO").click()
    assert page.shows(part="alone").trace("plane", "positive") == mine
    page.page.get_by_role("link", name="Lab", exact=True).click()
    assert page.shows(status="optimal").trace("plane", "positive") == mine


def test_unsuitable_points_are_set_aside_and_not_lost(visit):
    page = visit("?preset=moons").shows(points=40)
    page.player.get_by_role("link", name="Start the course").click()
    page.shows(part="problem").button("Many lines").click()
    expect(page.shows(status="unsuitable", points=40).part("notice")).to_contain_text(
        "straight line"
    )
    page.button("Borrow a set that fits").click()
    page.shows(status="ready", points=8).button("Check").click()
    page.shows(part="check").player.get_by_text("The line moves.").click()
    expect(page.player.get_by_text("is zero exactly where")).to_be_visible()
    page.button("Summary").click()
    page.player.get_by_role("link", name="See it in the Lab").click()
    page.shows(status="optimal", points=8)
    expect(page.page.get_by_role("checkbox", name="Hard margin")).to_be_checked()
    expect(page.part("offer")).to_be_hidden()
    expect(page.player.get_by_role("link", name="Back to the lesson")).to_be_visible()
    page.page.get_by_role("button", name="Back to my own scene").click()
    page.shows(points=40).page.go_back()
    page.shows(part="summary", points=40)


def test_a_link_to_another_part_of_the_same_lesson(visit):
    page = visit("lagrangian?part=substitution").shows(part="substitution")
    page.player.get_by_role("link", name="the four terms").click()
    current = page.shows(part="stationarity").player.locator(".sv-current")
    expect(current).to_have_attribute("data-line", "expand")


def test_a_drag_into_trouble_keeps_hold_of_its_point(visit):
    page = visit("margin?part=scale").shows(status="ready")
    mouse, start, far_side = page.page.mouse, page.pixel_of(1, 2), page.pixel_of(-1, -1.2)
    mouse.move(*start)
    mouse.down()
    mouse.move(*far_side, steps=5)
    page.shows(status="unsuitable")
    mouse.move(*start, steps=5)
    mouse.up()
    assert page.shows(status="ready").trace("plane", "positive")[2] == pytest.approx(
        (1, 2), abs=0.04
    )


def test_a_phase_links_to_the_line_that_derives_it_and_back(visit):
    page = visit().shows(status="optimal")
    page.press("Home", "ArrowRight", *["ArrowDown"] * 4)
    page.shows(step=1).player.get_by_role("link", name="Why?").click()
    current = page.shows(part="two_variables", points=20).player.locator(".sv-current")
    expect(current).to_contain_text("has its peak where the slope is zero")
    expect(current).to_be_in_viewport()
    page.page.go_back()
    page.shows(step=1, points=20)
    expect(page.player.locator('[data-phase][aria-pressed="true"] b')).to_have_text("peak")


def test_quick_redraws_match_a_full_drawing_by_plotly(visit):
    page = visit("lagrangian").shows(status="ready")
    for part in ("saddle", "stationarity", "by_hand", "hulls"):
        page.part("parts").locator(f'[value="{part}"]').click()
        for handle in page.shows(part=part).player.locator("[data-handle]:visible").all():
            for key in ("Shift+ArrowLeft", "Shift+ArrowUp"):
                handle.press(key)
                page.shows()
        for panel in page.player.locator("[data-panel]:visible").all():
            quick, afresh = page.drawn_now_and_afresh(panel.get_attribute("data-panel"))
            assert quick, part
            assert quick == afresh, part
