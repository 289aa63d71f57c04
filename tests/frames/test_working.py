"""The formulas and numbers that the player is given are those that the solver recorded."""

import math
import re
from fractions import Fraction
from unicodedata import normalize

import pytest

from svmviz.explain.lines import Worked
from svmviz.explain.numbers import significant
from svmviz.explain.step import WorkedStep
from svmviz.model.scene import Points, Scene
from svmviz.model.settings import Settings
from svmviz.player.protocol import packed
from tests.frames.scenes import SCENES, Shown, preset
from tests.reading import arithmetic, filled, number, words


def last_place(value):
    """The worth of the last digit of a number as it is shown."""
    place = Fraction(10) ** 20
    while value % place:
        place /= 10
    return place


def test_the_arithmetic_on_screen_adds_up(shown):
    lines = [
        line for f in shown.frames.values() for phase in f["phases"] for line in phase["working"]
    ]
    sums = [
        (line, arithmetic(shown.templates, line))
        for line in lines
        if line[0].startswith("formula.")
    ]
    assert sums or shown.run.status == "no-margin"
    for line, (worked_out, result) in filter(lambda pair: pair[1], sums):
        assert line[1][-2] == "="
        if worked_out != result:
            # Trailing zeros are not written, so a short result still claims three digits.
            scale = abs(result) or max(abs(number(v)) for v in line[1][:-2] if "∞" not in v)
            claimed = min(
                last_place(result or Fraction(1)), max(Fraction(scale) / 10, Fraction(1, 1000))
            )
            assert abs(worked_out - result) <= claimed / 2, line


def test_each_result_is_the_recorded_number_rounded(shown):
    fields = {
        "E_i": "E_i",
        "E_j": "E_j",
        "eta": "eta",
        "peak": "alpha_j_unclipped",
        "b_i": "b_i",
        "b_j": "b_j",
    }
    fields |= {
        "clip": "alpha_j_new",
        "follow": "alpha_i_new",
        "b_mean": "b",
        "b_from_i": "b",
        "b_from_j": "b",
    }
    fields |= {f"{end}_{labels}": end for end in "LH" for labels in ("same", "opposite")}
    for k in shown.steps:
        step, results = shown.run.steps[k - 1], shown.results(k)
        for name in results.keys() & fields.keys():
            assert float(results[name]) == pytest.approx(
                getattr(step, fields[name]), rel=5e-3, abs=5e-4
            )
        # However small the step, the numbers show it.
        move = step.alpha_j_new - step.alpha_j_old
        assert float(results["delta_j"]) == pytest.approx(move, rel=0.01, abs=0)
        assert float(results["E_i"] - results["E_j"]) == pytest.approx(
            step.E_i - step.E_j, rel=0.02, abs=0
        )


def test_every_line_fills_its_template(shown):
    for frame in shown.frames.values():
        lines = [frame["heading"], *frame.get("outcomes", []), *frame["state"]["readouts"].values()]
        lines += [line for phase in frame["phases"] for line in phase["working"] + phase["caption"]]
        text = words(shown.templates, lines)
        assert not any(leftover in text for leftover in ("\\", "$", "{", "**", "NaN", "nan "))
    assert packed([shown.static, *shown.frames.values()])


def test_each_variable_is_named_with_or_without_its_star():
    shown, seen = Shown(SCENES["no tube"]), set()
    m = len(shown.run.problem.X)
    for k in shown.steps:
        step, frame = shown.run.steps[k - 1], shown.frames[k]
        stars = step.i >= m, step.j >= m
        seen.add(stars)
        names = re.findall(r"α([₀-₉]+)(\*?)", words(shown.templates, [frame["heading"]]))
        assert [(int(normalize("NFKC", n)) - 1, bool(star)) for n, star in names] == [
            (step.i % m, stars[0]),
            (step.j % m, stars[1]),
        ]
        lines = [line for phase in frame["phases"] for line in phase["working"] + phase["caption"]]
        html = "".join(shown.templates[name] for name, _ in lines)
        for role, axis, star in zip("ij", ("box.i", "box.j_name"), stars, strict=True):
            after = re.findall(rf"<mi>α</mi><mi>{role}</mi>(?:<mrow><mo[^>]*>(.))?", html)
            assert {mark in ("*", "\N{ASTERISK OPERATOR}") for mark in after} == {star}
            assert shown.traces(k)[axis]["text"][0].endswith("*") == star
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("name", "notice"),
    [("wide tube", "notice.wide_tube"), ("one value", "notice.one_value"), ("sinc", None),
     ("repeated x", "svr.notice.flat"), ("no fit", "svr.notice.no_margin")],
)  # fmt: skip
def test_a_regression_with_little_to_show_says_why(name, notice):
    found = Shown(SCENES[name]).builder.notice
    assert (found and found.sentence.key) == notice


def test_the_textbook_step_reads_as_it_would_on_a_blackboard():
    shown = Shown(SCENES["textbook"])
    expected = {
        "E_i": -1,
        "E_j": 1,
        "L_opposite": 0,
        "H_opposite": 1,
        "eta": 8,
        "peak": 0.25,
        "b_from_i": -2,
    }
    assert shown.results(1).items() >= expected.items()
    assert shown.results(2) == {"final_b": -2, "w1": 0.5, "w2": 0.5, "width": Fraction("2.828")}
    peak = shown.frames[1]["phases"][3]["working"][1]
    assert (
        "".join(filled(shown.templates, peak).find("div/span").itertext()) == "=0+−1·(−1−1)8=0.25"
    )


def test_where_floats_run_out_of_digits_the_sign_says_so():
    run = preset("textbook", shift=1e8 + 0.37).solve()
    lines = [
        line for explanation in WorkedStep(run, 1).explanations() for line in explanation.working
    ]
    eta = next(line for line in lines if isinstance(line, Worked) and line.formula.key == "eta")
    operands = eta.operands
    assert eta.adds_up == (operands["K_ii"] + operands["K_jj"] - 2 * operands["K_ij"] == eta.result)
    assert eta.result == 8


def test_a_tiny_b_is_not_rounded_to_zero():
    shown = Shown(Scene(Points([[3e-4, 3e-4, 1], [1e-4, 2e-4, -1]]), Settings("linear")))
    assert float(shown.results(shown.builder.closing)["final_b_middle"]) == pytest.approx(
        shown.run.b, rel=0.01
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.25, "0.25"),
        (-0.0, "0"),
        (1234567.8, "1234568"),
        (-1e-40, "−1×10⁻⁴⁰"),
        (math.inf, "∞"),
        (0.99996, "1"),
    ],
)
def test_how_numbers_are_written(value, text):
    assert significant(value) == text
