import re

import pytest
from playwright.sync_api import expect

from svmviz.explain.numbers import objective
from svmviz.model.presets import PRESETS
from tests.harness import DRAWING, PATIENCE, eventually

pytestmark = pytest.mark.browser

CUT_OFF = """(root) => [
  ...[...root.querySelectorAll(".sv-phases, .sv-tools, .sv-transport, figcaption, h2, .sv-working")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1),
  ...[...root.querySelectorAll(".sv-working, .sv-story")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1),
].map((box) => box.className + box.textContent)"""
KEEP_REPLIES = """() => {
  const post = Worker.prototype.postMessage;
  const keep = ({ data }) => replies.push(JSON.parse(data.answer));
  window.replies = [];
  Worker.prototype.postMessage = function (call) {
    this.addEventListener("message", keep);
    post.call(this, call);
  };
}"""


def test_phases_come_in_order_and_the_last_one_completes_the_step(visit):
    lab = visit("?preset=textbook").shows(step=1, steps=1, points=3, status="optimal")
    lab.press("Home")
    for phase in ["choose", "errors", "bounds", "peak", "clip", "bias"]:
        lab.press("ArrowDown")
        lab.shows(step=int(phase == "bias"))
        expect(lab.player.locator('[data-phase][aria-pressed="true"] b')).to_have_text(phase)
    expect(lab.player.locator('[data-formula="b_from_i"] .sv-result')).to_have_text("=−2")
    lab.press("ArrowUp")
    assert lab.shows(step=0).trace("plane", "boundary") == []
    lab.press("ArrowDown", "ArrowDown")
    expect(lab.player.locator('[data-formula="w1"] .sv-result')).to_have_text("=0.5")


def test_every_way_to_move(visit):
    run = PRESETS["spirals"].scene().solve()
    lab = visit("?preset=spirals").shows(step=len(run.steps))
    lab.button("First step").click()
    lab.shows(step=0).press("PageDown", "PageDown", "PageDown", "PageUp")
    lab.shows(step=2).type_number("Go to step", 500)
    lab.shows(step=500).press("ArrowRight")
    lab.shows(step=501).press("ArrowLeft")
    lab.shows(step=500)
    expect(lab.player.locator('[data-readout="objective"]')).to_contain_text(
        objective(run.steps[499].dual)
    )
    assert lab.trace("plane", "j") == [tuple(run.problem.X[run.steps[499].j])]

    lab.part("scrub").click()  # its middle, which is early in the run
    assert 50 < lab.shows().count("step") < len(run.steps) / 4
    lab.part("unit").select_option("phase")
    step = lab.count("step")
    lab.press(*["PageDown"] * 6)
    lab.shows(step=step + 1).button("Last step: the result").click()
    expect(lab.part("heading")).to_contain_text("The result")


def test_play_runs_to_the_end_and_space_pauses(visit):
    lab = visit("?preset=moons", has_clock=True).shows(status="optimal")
    lab.press(" ")
    expect(lab.player).to_have_attribute("data-step", re.compile("^[1-9]$"), timeout=PATIENCE)
    lab.press(" ")
    paused_at = lab.shows().count("step")
    lab.page.clock.run_for(2000)  # time for four more steps
    assert lab.count("step") == paused_at
    lab.part("speed").select_option("60")
    lab.button("Play").click()
    lab.shows(step=lab.count("steps"))
    expect(lab.button("Play")).to_be_visible()


def test_hovering_gives_the_points_numbers(visit):
    lab = visit("?preset=textbook").shows(points=3)
    lab.page.mouse.move(*lab.pixel_of(4, 3))
    expect(lab.part("tooltip")).to_contain_text("α = 0 E = 0.5 y·f = 1.5Not a support vector")
    lab.press("Home")
    expect(lab.part("tooltip")).to_contain_text("violates KKT")


def test_quick_redraws_match_a_full_drawing_by_plotly(visit):
    lab = visit("?preset=moons").shows(status="optimal")
    for key in ["Home", *["ArrowRight"] * 9, "End", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowLeft"]:
        lab.press(key)
        lab.shows()
    for name in ("plane", "box", "parabola", "objective", "alphas", "kkt"):
        quick, afresh = lab.drawn_now_and_afresh(name)
        assert len(quick) > 3
        assert quick == afresh, name


def test_quick_redraws_match_a_full_drawing_after_every_kind_of_edit(visit):
    lab = visit("?preset=moons").shows(points=40)
    mouse, (first, second, third, *_) = lab.page.mouse, lab.trace("plane", "positive")
    mouse.click(*lab.spot(0.5, 0.9))
    lab.shows(points=41)
    mouse.click(*lab.pixel_of(*first), button="right")
    lab.shows(points=40).button("Flip").click()
    mouse.click(*lab.pixel_of(*second))
    mouse.move(*lab.shows().pixel_of(*third))
    mouse.down()
    mouse.move(*lab.spot(0.6, 0.7), steps=5)
    mouse.up()
    lab.shows().button("Undo").click()
    quick, afresh = lab.shows().drawn_now_and_afresh("plane")
    assert second in lab.trace("plane", "negative")
    assert quick == afresh


def all_but_the_plane(lab):
    panels = [lab.panel(name) for name in ("objective", "alphas", "kkt")]
    words = lab.player.locator(".sv-story, .sv-status, [data-readout]")
    return [panel.evaluate(DRAWING) for panel in panels], words.all_inner_texts()


def test_the_words_and_panels_catch_up_with_the_plane(visit):
    lab = visit("?preset=spirals&step=1").shows(step=1)
    lab.part("speed").select_option("60")
    lab.button("Play").click()
    eventually(lambda: lab.count("step") > 20)
    lab.button("Pause").click()
    step, paused = lab.shows().count("step"), all_but_the_plane(lab)
    lab.press("Home")
    lab.shows(step=0).type_number("Go to step", step)
    assert all_but_the_plane(lab.shows(step=step)) == paused

    lab.page.mouse.move(*lab.pixel_of(*lab.trace("plane", "positive")[0]))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.spot(0.7, 0.3), steps=10)
    lab.page.mouse.up()
    dragged = all_but_the_plane(lab.shows(step=step))
    lab.button("Undo").click()
    assert all_but_the_plane(lab.shows()) == paused != dragged
    lab.button("Redo").click()
    assert all_but_the_plane(lab.shows()) == dragged


def test_nothing_is_cut_off(visit):
    lab = visit("?preset=moons").shows(status="optimal")
    for width, height in [(1366, 768), (1366, 640), (1920, 1080), (1024, 768), (820, 1180)]:
        lab.page.set_viewport_size({"width": width, "height": height})
        for key in ["End", "ArrowLeft", *["ArrowDown"] * 6, "Home", "ArrowRight"]:
            lab.press(key)
            assert lab.shows().player.evaluate(CUT_OFF) == [], (width, height)
        expect(lab.button("Play")).to_be_in_viewport(ratio=0.99)
        if width > height:
            main = lab.page.locator('[data-testid="stMain"]' if lab.host == "app" else "html")
            assert main.evaluate("page => page.scrollHeight <= page.clientHeight"), (width, height)


@pytest.mark.hosts("app")
def test_the_theme_follows_the_page_and_full_screen_fills_it(visit):
    lab = visit(color_scheme="dark").shows(status="optimal")
    expect(lab.player).to_have_css("background-color", "rgb(14, 17, 23)")
    lab.page.get_by_test_id("stMainMenu").get_by_role("button").click()
    lab.page.get_by_role("menuitemradio", name="Light").click()
    expect(lab.player).to_have_css("background-color", "rgb(255, 255, 255)")
    lab.press("Escape")
    lab.button("Full screen").click()
    expect(lab.player).to_have_css("width", "1366px")


@pytest.mark.hosts("site")
def test_one_pause_after_an_edit_fetches_the_working_and_the_first_steps(visit):
    lab = visit("?preset=moons", has_clock=True).shows(status="optimal")
    page = lab.page
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.evaluate(KEEP_REPLIES)
    page.mouse.click(*lab.spot(0.1, 0.9))
    frames_since_edit = "replies.flatMap((reply) => reply.ack ? Object.keys(reply.frames) : [])"
    eventually(lambda: page.evaluate(frames_since_edit))
    page.clock.run_for(400)
    eventually(lambda: "0" in page.evaluate(frames_since_edit))
