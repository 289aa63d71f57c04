"""Reading what a student writes, and marking it."""

# A Chinese keyboard's own characters are meant.
# ruff: noqa: RUF001
import math
from fractions import Fraction

import pytest

from svmviz.exercises.questions.answers import as_key, as_shown, read_answer
from svmviz.exercises.questions.kinds.step import StepQuestion
from svmviz.exercises.questions.marks import marked
from svmviz.exercises.questions.question import Blank
from svmviz.exercises.questions.step_problems import StepGiven
from svmviz.explain.lines import say

LABEL = say("question.pair.label.i")
NUMBER, POINTS = Blank("n", LABEL), Blank("p", LABEL, "points")
CHOICE = Blank("c", LABEL, "choice", tuple((w, LABEL) for w in ("yes", "no", "+1", "-1", "A")))
ROOT_2 = math.sqrt(2)

# The points (0, 0) and (1, 1), and C = 2. Worked by hand.
STEP = StepQuestion(StepGiven((1, -1), ((0, 0), (1, 1)), 8, ((0, 1),)))
VALUES = (-1, 1, 0, 2, 2, 1, 1, 1, -1, -1)
KEY = {blank.name: str(value) for blank, value in zip(STEP.blanks, VALUES, strict=True)}


def faults(changes):
    marks = marked(STEP, KEY | changes)
    return {mark.blank.name: mark.verdict for mark in marks if mark.verdict != "right"}


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (
            Fraction(-1, 2),
            ["-1/2", "−1/2", "–0.5", " - 1 / 2 ", "-.5", "-0,5", "－１／２", "-0。5"],
        ),
        (Fraction(-1, 2), ["1/-2", "-2/4", "(-1/2)", "（-1/2）", "-5e-1", "-½"]),
        (Fraction(2, 3), ["0.67", "0.66", "0.667", "0.666666666666667", "+2/3"]),
        (ROOT_2, ["√2", "sqrt(2)", "SQRT 2", "2/√2", "2/(√2)", "2√2/2", "1.41", "1.4142"]),
        (ROOT_2 / 4, ["1/(2√2)", "√(1/8)", "0.25*sqrt(2)", "0.25×√2", "√（1/8）", "(√2)/4"]),
        (-ROOT_2, ["-√2", "−2/√2", "-1√2"]),
    ],
)
def test_the_forms_of_a_number(value, spellings):
    assert [words for words in spellings if not read_answer(NUMBER, words).is_(value)] == []


@pytest.mark.parametrize("words", ["0.7", "0.68", "1", "-2/3", "67/100", "3/2", "√2"])
def test_a_number_that_is_only_near_is_not_taken(words):
    assert not read_answer(NUMBER, words).is_(Fraction(2, 3))


@pytest.mark.parametrize(
    "words",
    ["1 1/2", "1½", "1 2", "1 2√2", "1/0", "√2/0", "√(1/0)", "√-2", "√", "1/2/√3", "√1.2.3",
     "inf", "inf/√2", "√2/inf", "nan", "1e99", "1e99/√2", "two", "1+1"],
)  # fmt: skip
def test_what_is_no_number_is_not_guessed_at(words):
    assert read_answer(NUMBER, words) is None


@pytest.mark.parametrize(
    "words",
    ["1 3", "3,1", "{1, 3}", "1;3", "1 and 3", "1，3", "1、3。", "１和３", "（1，3）", "1, 3,",
     "1, 3.", "x1, x3", "x₁ x₃", "1 3 3"],
)  # fmt: skip
def test_the_forms_of_a_set(words):
    assert read_answer(POINTS, words).value == {1, 3}


@pytest.mark.parametrize("words", ["none", "None.", "无", "没有。", "∅", "{}"])
def test_the_empty_set(words):
    assert read_answer(POINTS, words).value == frozenset()


@pytest.mark.parametrize("words", ["1.3", "1-3", "134", "all", ",", "-1", "x"])
def test_what_is_no_set_is_not_guessed_at(words):
    assert read_answer(POINTS, words) is None


@pytest.mark.parametrize(
    ("word", "spellings"),
    [
        ("yes", ["YES", " y ", "Yes.", "是", "是。", "TRUE"]),
        ("no", ["No", "否", "不是"]),
        ("+1", ["+1", "1", "＋１"]),
        ("-1", ["-1", "−1", "–1"]),
        ("A", ["a", "Ａ"]),
    ],
)
def test_the_forms_of_a_choice(word, spellings):
    assert {read_answer(CHOICE, words).value for words in spellings} == {word}


@pytest.mark.parametrize(
    "words",
    ["", " ", "yes no", "=1+1", "<b>1</b>", "__import__('os')", "9**9**9", "\\frac{1}", "{0}x",
     "\x00", "\ud800", "√" * 60, "(" * 60, "1" * 10**5, "٣", "1e999999"],
    ids=lambda words: ascii(words[:20]),
)  # fmt: skip
def test_hostile_text_is_only_unreadable(words):
    assert [read_answer(blank, words) for blank in (NUMBER, POINTS, CHOICE)] == [None] * 3


@pytest.mark.parametrize(
    ("blank", "answer", "key", "shown"),
    [
        (NUMBER, Fraction(-3, 2), "-3/2", "−3/2"),
        (NUMBER, ROOT_2, "1.4142", "1.4142"),
        (POINTS, frozenset({4, 2}), "2 4", "2, 4"),
        (CHOICE, "-1", "-1", "−1"),
    ],
)
def test_a_key_reads_back(blank, answer, key, shown):
    assert (as_key(answer), as_shown(answer)) == (key, shown)
    assert read_answer(blank, key).is_(answer)
    assert read_answer(blank, shown).is_(answer)


def test_a_blank_or_unreadable_answer_costs_only_itself():
    assert faults({}) == {}
    assert faults({"1_E_i": " ", "1_eta": "?"}) == {"1_E_i": "blank", "1_eta": "unreadable"}


AFTER_ETA_4 = {
    "1_eta": "4", "1_alpha_j_new": "1/2", "1_alpha_i_new": "1/2", "w_1": "-1/2", "w_2": "-0.5"
}  # fmt: skip


def test_what_follows_from_a_wrong_value_has_credit():
    assert faults(AFTER_ETA_4) == dict.fromkeys(AFTER_ETA_4, "follows") | {"1_eta": "wrong"}


def test_follow_through_goes_on_past_a_value_that_was_not_written_down():
    assert faults(AFTER_ETA_4 | {"1_alpha_j_new": ""})["1_alpha_i_new"] == "follows"


def test_a_second_mistake_is_not_taken_to_follow():
    assert faults(AFTER_ETA_4 | {"w_1": "7"})["w_1"] == "wrong"


def test_rounding_after_a_mistake_still_follows():
    rounded = {"1_eta": "3", "1_alpha_j_new": "0.67", "1_alpha_i_new": "2/3", "w_1": "-0.67"}
    assert faults(rounded) == dict.fromkeys(rounded, "follows") | {"1_eta": "wrong"}


def test_a_rounded_slip_may_be_carried_on_in_full():
    """With 2K added, η is 18, and the peak is at 1/9."""
    question = StepQuestion(StepGiven((1, -1), ((1, 1), (2, 2)), 8, ((0, 1),)))
    responses = {"1_eta": "18", "1_alpha_j_new": "0.11", "1_alpha_i_new": "-0.11", "w_1": "-1/3"}
    marks = {mark.blank.name: mark for mark in marked(question, responses)}
    assert marks["1_alpha_i_new"].slips == ("alpha_i.sign",)
    assert marks["w_1"].verdict == "follows"


def test_a_slip_is_named_and_an_unknown_mistake_is_not():
    assert marked(STEP, KEY | {"1_eta": "-2"})[4].slips == ("eta.sign",)
    assert marked(STEP, KEY | {"1_eta": "17"})[4].slips == ()


def test_too_few_digits_are_told_apart_from_a_mistake():
    thirds = StepQuestion(StepGiven((1, -1), ((0, 0), (2, 2)), 8, ((0, 1),)))
    mark = marked(thirds, {"1_alpha_j_new": "0.3"})[5]
    assert (thirds.key["1_alpha_j_new"], mark.verdict) == (Fraction(1, 4), "coarse")
    assert not mark.has_credit


def test_zeros_with_one_other_number_earn_no_follow_through():
    assert "follows" not in faults(dict.fromkeys(KEY, "0") | {"1_E_i": "5"}).values()
