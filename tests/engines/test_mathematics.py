"""Each engine sets the mathematics with the same spaces, measured on its own screen."""

import pytest

from svmviz.player.markup import mathml

pytestmark = pytest.mark.engines

THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18
# A formula, the symbols in it, and the space that it should have besides them, in em.
SPACES = [
    ("{} = {}", ["="], 2 * THICK),  # between the pieces of a lesson's equation
    ("{} - {}", ["-"], 2 * MEDIUM),
    ("{} = -1", ["=", "-", "1"], 2 * THICK),
    (r"2 \|1\| 3", ["2", r"\|", "1", r"\|", "3"], 0),
    ("2 |1| 3", ["2", "|", "1", "|", "3"], 0),
    ("2 / 3", ["2", "/", "3"], 2 * THIN),
    (r"2 \Delta 3", ["2", r"\Delta", "3"], 0),
    (r"\max 3", [r"\max", "3"], THIN),
    (r"2 \sum_1 3", ["2", r"\sum_1", "3"], 2 * THIN),
]
WIDTHS = """const [formulas, done] = arguments;
  const article = document.querySelector("article");
  article.innerHTML = formulas.map((each) => `<p style="width: max-content">${each}</p>`).join("");
  for (const math of article.querySelectorAll("math")) math.style.fontSize = "100px";
  document.fonts.load('100px "svmviz math"').then(() =>
    done([...article.children].map((each) => each.getBoundingClientRect().width / 100)));"""


def test_spaces_and_fractions_are_as_in_tex(visitor):
    visitor.open("notation/").until(lambda: visitor.all('[data-python="ready"]'))

    def widths(*formulas):
        return visitor.driver.execute_async_script(WIDTHS, [mathml(each) for each in formulas])

    found = {latex: widths(latex)[0] - sum(widths(*symbols)) for latex, symbols, _ in SPACES}
    assert found == pytest.approx({latex: space for latex, _, space in SPACES}, abs=0.04)

    digits, in_a_line, displayed = widths("8" * 8, r"\frac{88888888}{2}", r"\dfrac{88888888}{2}")
    assert in_a_line < 0.85 * digits < digits <= displayed
