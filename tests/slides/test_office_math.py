"""Every formula of the course, as Office math and as runs of text."""

import re
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from svmviz.content import FOLDER, LANGUAGES, catalogue, equations, worded
from svmviz.explain.formula import Formula
from svmviz.export.slides import office_math
from svmviz.export.slides.deck import Piece, Span
from svmviz.export.slides.inline_math import MathRun, as_plain, is_simple, math_runs
from svmviz.export.slides.office_xml import NAMESPACES, Pen, element

PEN = Pen("en-GB", 24, "tx1")
# The parts of each structure, in the order that ECMA-376 requires.
PARTS = {
    "acc": "e", "bar": "e", "box": "e", "d": "e", "f": "num den", "func": "fName e",
    "limLow": "e lim", "nary": "sub sup e", "rad": "deg e",
    "sSub": "e sub", "sSubSup": "e sub sup", "sSup": "e sup",
}  # fmt: skip


def find(node, path):
    return node.findall(path, NAMESPACES)


def name(node):
    return node.tag.partition("}")[2]


def settings(node):
    return {name(each): each.values()[0] for each in node[0] if each.values()}


def outline(node):
    """Such as f(1;2)."""
    kind = name(node)
    if kind == "r":
        return normalize("NFKC", node[-1].text)
    parts = [outline(each) for each in node if not name(each).endswith("Pr")]
    if kind == "d":
        return f"d{settings(node)['begChr']}{parts[0]}{settings(node)['endChr']}"
    return f"{kind}({';'.join(parts)})" if kind in PARTS else "".join(parts)


def symbols(node):
    """In reading order, with the signs that a structure draws for itself."""
    if name(node) == "t":
        return node.text
    inside = "".join(map(symbols, node))
    own = settings(node) if name(node) in PARTS else {}
    if name(node) == "acc":
        return inside + "~"
    return own.get("begChr", own.get("chr", "")) + inside + own.get("endChr", "")


def bare(words):
    return "".join(normalize("NFKC", words).replace("\N{ASTERISK OPERATOR}", "*").split())


def all_formulas():
    for key, source in equations().items():
        if key.startswith("equation."):
            for language in LANGUAGES:
                yield from worded(source, language).split(" & ")
        elif key.startswith("symbol."):
            yield source
        else:
            formula = Formula(key.removeprefix("formula."), terms=2)
            yield from (formula.with_symbols(), formula.with_numbers(lambda _: "(-0.25)"))
    for language in LANGUAGES:
        pages = (path.read_text("utf-8") for path in (FOLDER / language / "lessons").glob("*.md"))
        for words in (*catalogue(language).values(), *pages):
            yield from re.sub(r"\$\$.*?\$\$", "", words).split("$")[1::2]


@pytest.mark.slow
def test_every_formula_keeps_its_symbols_and_has_no_empty_box():
    formulas = set(all_formulas())
    assert len(formulas) > 1000
    for latex in formulas:
        written = element(office_math.inline(latex, PEN))
        given = "".join(ElementTree.fromstring(convert(latex)).itertext())
        assert bare(symbols(written)) == bare(given), latex
        for node in (each for each in written.iter() if name(each) in PARTS):
            assert [name(each) for each in node] == [f"{name(node)}Pr", *PARTS[name(node)].split()]
            for part in node[1:]:
                assert len(part) or settings(node).get(f"{name(part)}Hide") == "on", latex
        as_text = bare(as_plain((Span(latex, "math"),)))
        assert re.findall(r"\d", as_text) == re.findall(r"\d", given), latex


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\sum_t \alpha_t y_t + b", "nary(t;;sSub(α;t)sSub(y;t))+b"),
        (r"\sum_t \sum_u (a - b) c = 0", "nary(t;;nary(u;;d(a−b)c))=0"),
        (r"\sum_t", "sSub(∑;t)"),
        (r"\frac{1}{2} \|w\|^2", "f(1;2)sSup(d‖w‖;2)"),
        (r"\|a\| \|b\|", "d‖a‖d‖b‖"),
        (r"[0, C)", "d[0,C)"),
        (r"(a + b", "(a+b"),
        (r"\max(0, 1 - \rho) x", "func(max;d(0,1−ρ))x"),
        (r"\min_t \, y f \ge 1", "func(sSub(min;t);yf)≥1"),
        (r"\eta_{\max}", "sSub(η;max)"),
        (r"\sqrt{2} \tilde{w}", "rad(;2)acc(w)"),
        (r"W \text{ at the end} < 1", "W at the end<1"),
    ],
)
def test_structure(latex, expected):
    assert outline(element(office_math.inline(latex, PEN))) == expected


def test_only_variables_are_italic():
    written = element(office_math.inline(r"\Delta h \exp(\alpha) b_{\mathrm{up}}", PEN))
    upright = [run[-1].text for run in find(written, ".//m:r") if find(run, "m:rPr/m:sty")]
    assert upright == ["Δ", "exp", "u", "p"]
    assert "\N{PLANCK CONSTANT}" in symbols(written)
    assert "\N{MATHEMATICAL ITALIC SMALL ALPHA}" in symbols(written)


def test_a_value_stands_in_blue_under_its_piece_without_the_operator():
    pieces = [Piece("", "W", "−1"), Piece("=", "a"), Piece("-", "b", "<2>")]
    written = element(office_math.displayed(pieces, "✓", PEN))
    assert outline(written) == "limLow(bar(W);−1)=a−limLow(bar(b);<2>) ✓"
    assert {each.get("val") for each in find(written, ".//m:lim//a:schemeClr")} == {"accent1"}


def test_simple_mathematics_is_italics_and_scripts():
    assert math_runs(r"\alpha_i^2") == [
        MathRun("α", True, "", "i"),
        MathRun("i", True, "_", "i"),
        MathRun("2", False, "^", "i"),
    ]
    assert all(map(is_simple, [r"0 \le \alpha_t^* \le C", r"\frac{1}{2} \|w\|^2"]))
    assert not any(map(is_simple, [r"\frac{2}{\|w\|}", r"\sqrt{2}", r"e^{x^2}"]))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"y = -1", "y = −1"),
        (r"\frac{a + b}{2 \eta}", "(a + b)/(2η)"),
        (r"\frac{1}{C} x", "(1/C)x"),
        (r"\sqrt{2} x", "(√2)x"),
        (r"\sqrt{2 x}", "√(2x)"),
        (r"e^{-\gamma \|x\|^2}", "e^(−γ‖x‖^2)"),
        (r"10^{-2} x_t", "10⁻²xₜ"),
        (r"b_{\max}", "b_(max)"),
    ],
)
def test_a_formula_on_one_line_keeps_its_meaning(latex, expected):
    assert as_plain((Span(latex, "math"),)).replace("\N{NO-BREAK SPACE}", " ") == expected
