"""The "Copy LaTeX" of each kind of displayed equation."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import svmviz
from svmviz.io.links import packed
from svmviz.io.scene_file import SavedScene
from svmviz.model.presets import PRESETS
from svmviz.model.scene import Points
from tests.harness import PATIENCE
from tests.slides.typesetting import typeset_pasted

pytestmark = pytest.mark.browser

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
# The gap between each button and the nearest mathematics of its equation, where they share a row.
LEAST_GAP = """() => Math.min(...[...document.querySelectorAll(".sv-latex")].flatMap((each) => {
  const button = each.firstChild.getBoundingClientRect();
  return [...each.parentElement.querySelectorAll("math, .sv-value, .sv-verdict")]
    .map((part) => part.getBoundingClientRect())
    .filter(({ top, bottom }) => top < button.bottom && bottom > button.top)
    .map(({ right }) => button.left - right);
}))"""


def buttons(page, name="Copy LaTeX"):
    return page.get_by_role("button", name=name)


def copied(page, button):
    button.click(timeout=PATIENCE)
    expect(page.locator(".sv-copy-message")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def at_the_peak(visit, scene):
    lab = visit(f"?scene={packed(SavedScene(scene))}", **CLIPBOARD).shows(points=3)
    lab.press("Home", *["ArrowDown"] * 4)
    expect(lab.part("working").locator("[data-formula]")).to_have_count(2)
    return lab.shows()


def test_a_lessons_equations_by_pointer_and_by_keyboard(visit):
    lab = visit("margin?part=primal", **CLIPBOARD).shows(part="primal")
    page = lab.page
    lab.part("allAtOnce").check()
    expect(buttons(page)).to_have_count(page.locator(".sv-sides").count())
    assert page.evaluate(LEAST_GAP) >= 0
    width = buttons(page.locator('[data-equation="margin.width"]'))
    expect(width).to_have_css("opacity", "0")
    assert copied(page, width) == (
        r"\[ \text{width} = \frac{1}{\|w\|} + \frac{1}{\|w\|} = \frac{2}{\|w\|} \]"
    )
    lab.part("scroll").focus()
    lab.press("Tab", "Enter")
    expect(buttons(page).first).to_have_css("opacity", "1")
    page.wait_for_function("async () => (await navigator.clipboard.readText()).includes('min_')")
    lab.press("p")
    expect(buttons(page)).to_have_count(0)


def test_on_a_phone_it_is_seen_and_a_refusal_leaves_it_selected(visit):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    lab = visit("margin?part=primal", **phone).shows(part="primal")
    page = lab.page
    expect(buttons(page).first).not_to_have_css("opacity", "0")
    assert page.evaluate(LEAST_GAP) >= 0
    page.evaluate("delete Navigator.prototype.clipboard; void (document.execCommand = () => false)")
    buttons(page).first.tap()
    expect(page.locator(".sv-copy-message")).to_contain_text("The LaTeX is selected")
    assert page.evaluate("String(getSelection())").startswith(r"\[ \min_{y_t = +1}")


@pytest.mark.hosts("app")
def test_a_worked_formula_has_the_numbers_on_show(visit, tmp_path):
    scene = PRESETS["textbook"].scene()
    lab = at_the_peak(visit, replace(scene, in_fractions=True))
    eta, peak = (copied(lab.page, each) for each in buttons(lab.page).all())
    assert lab.page.evaluate(LEAST_GAP) >= 0
    assert r"&= 18 + 2 - 2 \cdot 6 = 8" in eta
    assert "= \\frac{1}{4}\n" in peak

    lab.part("derivation").click()
    card = buttons(lab.shows(lesson="smo").part("askedWorking"))
    assert eta in [copied(lab.page, each) for each in card.all()]

    far = Points(tuple((1e5 * x, 1e5 * y, label) for x, y, label in scene.points.rows))
    lab = at_the_peak(visit, replace(scene, points=far))
    tiny = copied(lab.page, buttons(lab.page).last)
    assert r"= 2.5 \times 10^{-11}" in tiny
    assert "=18+2−2·6=8" in typeset_pasted([eta, peak, tiny], tmp_path)


@pytest.mark.hosts("app")
def test_a_worked_solution_and_an_exported_run(visit, browser, tmp_path):
    page = visit("homework?seed=4", **CLIPBOARD).page
    page.get_by_role("tab", name="solution").click(timeout=PATIENCE)
    worked = page.locator("[data-formula]").filter(visible=True).first
    assert copied(page, buttons(worked)).startswith(r"\begin{align*}")

    svmviz.solve([[0, 0], [1, 1]], [1, -1], kernel="linear").export(tmp_path / "run.html")
    with browser.new_page(**CLIPBOARD) as page:
        page.goto((tmp_path / "run.html").as_uri())
        assert copied(page, buttons(page).first).startswith(r"\[ W(\alpha) = \sum_t")
