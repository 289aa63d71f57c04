"""The few words that stand for each line of a lesson on a slide."""

import re

import pytest

from svmviz.content import LANGUAGES, catalogue, page
from svmviz.course.contents import NAMES, SUMMARY
from svmviz.course.outline import passages
from svmviz.export.slides.inline_math import is_simple
from svmviz.export.slides.spans import spans_of

MOST_WORDS = 24  # in English, with a formula as one


def cues(language):
    return {key: words for key, words in catalogue(language).items() if key.startswith("slide.")}


def keys_of(lesson, language):
    quizzes = re.findall(r"\{#(\w+) \.quiz\}", page(f"lessons/{lesson}", language))
    return {
        f"slide.{lesson}.{each.part}.{each.line}"
        for each in passages(lesson, language)
        if each.line and each.part != SUMMARY
        if not (each.line in quizzes and "- [x]" in each.body)
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_has_a_cue_and_every_cue_has_a_line(language):
    assert set(cues(language)) == {key for name in NAMES for key in keys_of(name, language)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_cue_is_words_and_simple_mathematics_with_no_live_value(language):
    for key, words in cues(language).items():
        spans = spans_of(words)  # which has no values, and so fails on a {slot}
        assert spans, key
        for span in spans:
            if span.style == "math":
                assert is_simple(span.words), key
            else:
                assert not re.search(r"[$*\\{}\[\]]", span.words), key


def test_a_cue_is_short():
    counts = {key: len(re.sub(r"\$.+?\$", "x", words).split()) for key, words in cues("en").items()}
    assert {key: count for key, count in counts.items() if count > MOST_WORDS} == {}
