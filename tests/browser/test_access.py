"""Every page with axe-core, and the Lab by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svmviz.course.contents import NAMES
from tests.harness import PATIENCE

pytestmark = pytest.mark.browser


def faults_in(page):
    """Among our own elements. Streamlit's are not ours to mend."""
    page.locator(".sv-player *").first.wait_for(state="attached", timeout=PATIENCE)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run('.sv-player', { resultTypes: ['violations'] })")
    return [
        (each["id"], node["html"][:120]) for each in found["violations"] for node in each["nodes"]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_the_lab(visit, scheme):
    lab = visit("?preset=iris", color_scheme=scheme).shows(points=100)
    assert faults_in(lab.page) == []
    lab.press("Home", "ArrowRight", "ArrowDown")
    assert faults_in(lab.shows(step=1).page) == []
    for name in ("Predict", "Evaluate", "Tune", "Compare", "Sweep", "Train"):
        assert faults_in(lab.in_mode(name).page) == [], name
    for name in ("Table", "Close", "Drive"):
        lab.button(name).click()
        assert faults_in(lab.shows().page) == []


def test_axe_finds_nothing_in_the_lessons(visit):
    lab = visit(NAMES[0]).shows(status="ready")
    for name in NAMES:
        lab.open_lesson(name).part("allAtOnce").check()
        assert faults_in(lab.page) == [], name
        lab.button("Check").click()
        assert faults_in(lab.shows(part="check").page) == [], name
    assert faults_in(lab.go_to("Start").shows(lesson="start").page) == []
    lab.button("Search the course").click()
    lab.page.get_by_role("searchbox").fill("margin")
    assert faults_in(lab.shows().page) == []


@pytest.mark.parametrize("name", ["homework", "mistake"])
@pytest.mark.hosts("app")
def test_axe_finds_nothing_on_a_page(visit, name):
    assert faults_in(visit(name).page) == []


def tab_to(lab, target):
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        lab.press("Tab")
    pytest.fail("the keyboard cannot reach it")


def test_the_lab_by_keyboard_alone(visit):
    lab = visit("?preset=textbook").shows(points=3)
    tab_to(lab, lab.button("Table"))
    lab.press("Enter", "0", "Tab", "2", "Enter")
    lab.shows(points=4).press("Escape")
    tab_to(lab, lab.button("Drive"))
    lab.press("Enter")
    tab_to(lab.shows(steps=0), lab.part("choiceRows").get_by_role("button").first)
    lab.press("Enter")
    expect(lab.part("prompt")).to_contain_text("partner")
    lab.press("Enter")
    tab_to(lab.shows(steps=1), lab.button("Let the rule finish"))
    lab.press("Enter")
    tab_to(lab.shows(status="optimal"), lab.button("Share"))
    lab.press("Enter")
    expect(lab.page.get_by_role("dialog")).to_contain_text("scene=1.")
