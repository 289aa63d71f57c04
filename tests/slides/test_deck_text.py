"""Markdown, sentences and worked formulas as a deck's text and blocks."""

import html
import re

import pytest

from svmviz.content import LANGUAGES, catalogue
from svmviz.explain import lines
from svmviz.explain.formula import term_name
from svmviz.export.slides.blocks import DOTS, blocks_of
from svmviz.export.slides.deck import Code, Equation, Piece, Span, Table
from svmviz.export.slides.spans import Prose, paragraphs_of, spans_of
from tests.slides.deck_contents import words


def test_markdown_becomes_spans_and_a_link_its_words():
    assert spans_of("A *b* **c $x_1^*$**\n[d](smo?part=box&line=clip) `e_*`") == (
        Span("A "), Span("b", "italic"), Span(" "), Span("c ", "bold"), Span("x_1^*", "math"),
        Span(" d "), Span("e_*", "code"),
    )  # fmt: skip


def test_bold_ends_after_a_chinese_full_stop_and_a_star_can_be_a_symbol():
    assert spans_of("**跳过。**然后α*和α*") == (Span("跳过。", "bold"), Span("然后α*和α*"))


@pytest.mark.parametrize(
    "name", ["**a** $x$ `b` [c](d) {name} <b>", "\ue0000\ue001", "\\input{x}\n#"]
)
def test_a_value_is_never_parsed(name):
    assert spans_of("$y$ is {name}", {"name": name}) == (Span("y", "math"), Span(f" is {name}"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_with_markup_has_the_words_that_the_page_has(language):
    for key, source in catalogue(language).items():
        if "$" in source or "**" in source:
            outside = "".join(source.split("$")[::2])
            values = dict.fromkeys(re.findall(r"\{(\w+)\}", outside), "<7>")
            expected = re.sub(r"\{\w+\}", "<7>", outside).replace("**", "").replace("`", "")
            shown = [span for span in spans_of(source, values) if span.style != "math"]
            assert words(shown).split() == html.unescape(expected).split(), key


def test_a_passage_has_paragraphs_lists_tables_and_places_for_blocks():
    source = (
        "One {n}.\n\n$$a.b$$\n\n[[c]]\n\n- $x$\n\n| $\\|w\\|$ | B |\n|---|---|\n| $|f|$ | 2 |\n"
    )
    assert list(paragraphs_of(source, {"n": "1"})) == [
        Prose((Span("One 1."),)),
        "$$a.b$$",
        "[[c]]",
        Prose((Span("x", "math"),), is_listed=True),
        Table(((Span(r"\|w\|", "math"),), (Span("B"),)), (((Span("|f|", "math"),), (Span("2"),)),)),
    ]


def eta(K_ij):
    quantities = lines.Quantities()
    quantities.put(-2, K_ii=2.0, K_jj=3.0, K_ij=K_ij, eta=5 - 2 * K_ij)
    return quantities.work("eta")


def test_a_worked_formula_breaks_at_its_equals_signs():
    symbolic = Piece("", r"\eta"), Piece("=", "K_{ii} + K_{jj} - 2 K_{ij}")
    numbers = Piece("=", r"{2} + {3} - 2 \cdot {(-0.25)}"), Piece("=", "{5.5}")
    assert blocks_of([eta(-0.25)], "en") == (Equation((*symbolic, *numbers)),)
    assert blocks_of([eta(-0.25)], "en", has_numbers=False) == (Equation(symbolic),)


def test_a_result_that_a_calculator_would_miss_is_only_approximate():
    (equation,) = blocks_of([eta(1.0)._replace(adds_up=False)], "en")
    assert equation.pieces[-1] == Piece(r"\approx", "{3}")


def test_a_long_sum_may_break_before_each_term():
    quantities = lines.Quantities()
    quantities.put(-4, sum_x=-11.1105, **{term_name("term", n): -1.2345 for n in range(9)})
    (equation,) = blocks_of([quantities.work("terms", 9)], "en")
    assert [piece.operator for piece in equation.pieces] == ["", "=", "=", *"+" * 8, "="]


def table(count):
    return lines.Table([lines.say("closing.column.y")], [[str(n)] for n in range(count)])


def test_a_long_table_is_cut_and_says_so():
    whole, cut = blocks_of([table(8), table(9)], "en")
    assert len(whole.rows) == 8
    assert [cell.words for ((cell,),) in cut.rows] == ["0", "1", "2", "3", DOTS, "8"]


def test_without_numbers_only_what_is_true_of_any_points_is_left():
    said = [
        lines.say("predict.terms"),
        table(2),
        lines.say("closing.error", share=1, wrong=1, count=100),
        lines.say("step.beta", i=1, j=2),
        lines.Source("x = 1"),
    ]
    general, code = blocks_of(said, "en", has_numbers=False)
    assert words(general.text).startswith("A point’s")
    assert code == Code("x = 1")
