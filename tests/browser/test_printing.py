"""The browser's Print, from the dark theme."""

import numpy as np
import pypdfium2
import pytest
from PIL import ImageColor
from playwright.sync_api import expect

from svmviz.figures.theme import THEMES

pytestmark = pytest.mark.browser

# Runs after the player's own listener, so it sees the handout.
NOTE_FAULTS = """addEventListener("beforeprint", () => {
  const paper = document.querySelector(".sv-handout").getBoundingClientRect();
  const isOff = ({ left, right }) => left < paper.left - 1 || right > paper.right + 1;
  window.faults = [...document.querySelectorAll(".sv-handout :is(math, .sv-plot)")]
    .filter((each) => each.checkVisibility() && (isOff(each.getBoundingClientRect())
      || each.matches(".sv-plot") && each._fullLayout.width !== each.clientWidth))
    .map((each) => each.textContent);
})"""


def printed(page):
    """Each page's words, with no spaces, and the first page's pixels."""
    pdf = pypdfium2.PdfDocument(page.pdf(format="A4", print_background=True))
    words = ["".join(each.get_textpage().get_text_bounded().split()) for each in pdf]
    pixels = np.asarray(pdf[0].render(scale=2).to_pil().convert("RGB")).reshape(-1, 3)
    assert (pixels == 255).all(axis=1).mean() > 0.5
    return words, pixels


def has_colour(pixels, theme):
    return (pixels == ImageColor.getrgb(THEMES[theme].negative)).all(axis=1).any()


def test_a_lesson_prints_with_all_its_lines_and_comes_back_as_it_was(visit):
    lab = visit("smo?part=two_variables", color_scheme="dark").shows(part="two_variables")
    lab.press("p")
    lines = lab.part("prose").locator("[data-line]")
    values = lines.locator(".sv-value").all_text_contents()
    lab.page.evaluate(NOTE_FAULTS)
    before = lab.shows().panel("plane").bounding_box()

    pages, pixels = printed(lab.page)
    whole = "".join(pages)
    assert lab.page.evaluate("faults") == []
    assert pages[0].startswith("SMO")
    assert "Stepsdone:5" in pages[0]
    assert len(values) > 30
    assert [value for value in values if value not in whole] == []
    assert [words for words in ("Nextline", "Showalllines", "Notation") if words in whole] == []
    assert (has_colour(pixels, "light"), has_colour(pixels, "dark")) == (True, False)

    expect(lines.filter(visible=True)).to_have_count(1)
    assert lab.shows().panel("plane").bounding_box() == before
    expect(lab.player).to_have_css("color-scheme", "dark")


def test_the_lab_prints_on_a_page_even_from_a_phone(visit):
    phone = {"width": 390, "height": 844}
    lab = visit("?preset=moons&step=8", color_scheme="dark", viewport=phone).shows(step=8)
    lab.page.evaluate(NOTE_FAULTS)
    results = lab.part("working").locator(".sv-result mn").all_text_contents()
    (page,), pixels = printed(lab.page)
    assert lab.page.evaluate("faults") == []
    assert results
    assert all(words in page for words in ("Step8of", "RBFkernel", "KKTconditions", *results))
    assert "Export" not in page
    assert (has_colour(pixels, "light"), has_colour(pixels, "dark")) == (True, False)


def test_a_text_page_prints_whole(visit):
    page = visit("notation", color_scheme="dark").rests().page
    headings = page.locator('main h2, [data-testid="stMain"] h2').all_inner_texts()
    pages, pixels = printed(page)
    assert len(headings) > 3
    assert [each for each in headings if "".join(each.split()) not in "".join(pages)] == []
    assert "Lagrangiananddual" not in pages[0]  # in the menu
    assert (pixels == 0).all(axis=1).any()
