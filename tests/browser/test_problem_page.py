"""The problem on a lesson's Check, in the app and on the site."""

import re

import pytest
from playwright.sync_api import expect

from svmviz.content import text
from svmviz.exercises.questions.answers import as_key
from svmviz.exercises.questions.bank import code_of, drawn, from_code
from tests.harness import PATIENCE

pytestmark = pytest.mark.browser

# Notes each problem that is ever in sight.
WATCH = """window.seen = new Set();
new MutationObserver(() => {
  const form = document.querySelector(".sv-problem:not([hidden])");
  if (form) seen.add(form.dataset.problem);
}).observe(document, { subtree: true, attributes: true });"""


def box(lab, name):
    return lab.part("sheet").locator(f'[name="{name}"]')


def solve(lab):
    question = from_code(lab.part("problem").get_attribute("data-problem"))
    for name, answer in question.key.items():
        box(lab, name).fill(as_key(answer))
    lab.press("Enter")
    expect(lab.shows().part("feedback")).to_contain_text("Every answer is right")


def test_typing_is_kept_and_each_solved_problem_counts_once(visit):
    lab = visit("margin?part=check").shows(early=True, part="check")
    box(lab, "w1").press_sequentially("pl 99")  # keys that would present, and unfold a line
    lab.press("PageDown", "ArrowRight", "Enter")
    box(lab, "w2").fill("7/")
    expect(lab.shows().player.locator('[data-blank="w1"] small')).to_have_text("? unclear")
    expect(lab.part("progress")).to_have_text("1 / 3")
    expect(box(lab, "w2")).to_be_focused()
    lab.button("Summary").click()
    lab.shows(part="summary").button("Check").click()
    lab.shows(part="check").path("problem=")
    lab.page.reload()
    lab.shows(part="check")
    expect(box(lab, "w1")).to_have_value("pl 99")
    expect(box(lab, "w2")).to_have_value("7/")

    solve(lab)
    solve(lab)
    expect(lab.part("score")).to_have_text("Solved: 1 · Without help: 1")
    lab.button("Another problem").click()
    expect(box(lab.shows(), "w1")).to_have_value("")
    lab.button("A hint").click()
    solve(lab.shows())
    expect(lab.part("score")).to_have_text("Solved: 2 · Without help: 1")

    scores = lab.go_to("Start").shows(lesson="start").player.locator("[data-score]:visible")
    expect(scores).to_have_text(re.compile("Solved: 2 · Without help: 1$"))
    lab.button("Clear my progress").click()
    expect(scores).to_have_count(0)
    lab.open_lesson("margin").shows(part="check")
    expect(lab.part("score")).to_have_text("Solved: 0 · Without help: 0")


def test_a_printed_link_opens_its_own_problem_on_a_phone_and_lends_it_to_the_lab(visit):
    question = drawn("predict", "a printed sheet")
    code, lab = code_of(question), visit(None, viewport={"width": 390, "height": 844})
    lab.page.add_init_script(WATCH)
    lab.load(f"kkt?part=check&problem={code}").shows(part="check")
    assert lab.page.evaluate("[...seen]") == [code]
    expect(lab.part("problemTitle")).to_be_in_viewport()
    box(lab, "b").fill("1/2")
    lab.player.get_by_role("link", name="Open in the Lab").click()
    lab.shows(status="optimal", points=len(question.scene.points))
    lab.player.get_by_role("link", name="Back to the lesson").click()
    expect(box(lab.shows(part="check"), "b")).to_have_value("1/2")
    lab.path(f"problem={code}")

    lab.load(f"kkt?part=check&problem={code[:-4]}")
    damaged = lab.page.get_by_text(text("error.question.damaged", "en"))
    expect(damaged).to_be_visible(timeout=PATIENCE)
