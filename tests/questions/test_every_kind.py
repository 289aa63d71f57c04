"""What holds for every kind of question. Each kind's own tests check its mathematics."""

import json
import random
import re
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import msgspec
import pytest

from svmviz.content import LANGUAGES, catalogue
from svmviz.errors import InputError
from svmviz.exercises.homework import Assignment, exercise
from svmviz.exercises.questions.answers import as_key, as_shown, read_answer
from svmviz.exercises.questions.bank import KINDS, code_of, drawn, from_code, kind_named
from svmviz.exercises.questions.diagram_svg import diagram_svg
from svmviz.exercises.questions.kinds.step import of_exercise
from svmviz.exercises.questions.marks import marked
from svmviz.explain.lines import Sentence, Table, say
from svmviz.export.latex import Latex
from svmviz.player.markup import Markup

SEEDS, FEW = 24, 4  # of each kind, shared among its cases
STORED = Path(__file__).parents[1] / "data" / "problems" / "version_1.json"

every_kind = pytest.mark.parametrize("kind", KINDS)
every_source = pytest.mark.parametrize("kind", [*KINDS, "homework"])


@cache
def problems(kind):
    if kind == "homework":
        return [of_exercise(exercise(Assignment(1, steps=2), n + 1)) for n in range(SEEDS // 3)]
    cases = kind_named(kind).cases or (None,)
    return [drawn(kind, str(seed), cases[seed % len(cases)]) for seed in range(SEEDS)]


def typed_out(answers, write=as_key):
    return {name: write(answer) for name, answer in answers.items()}


def verdicts(question, responses):
    return {mark.verdict for mark in marked(question, responses)}


def in_decimals(places):
    return lambda x: f"{float(x):.{places}f}" if isinstance(x, Fraction | float) else as_key(x)


@every_source
def test_the_key_gets_full_marks_however_it_is_written(kind):
    for question in problems(kind):
        for write in (as_key, as_shown, in_decimals(2), in_decimals(4)):
            assert verdicts(question, typed_out(question.key, write)) == {"right"}, question.given


def by_hand(answer):
    """What follows from a root is written in decimals."""
    is_long = isinstance(answer, Fraction) and answer.denominator > 10**4
    return as_key(float(answer) if is_long else answer)


def carried_on(question, name, value):
    """The answers of a student whose only mistake is this one."""
    answers = {}
    for blank in question.blanks:
        answers[blank.name] = value if blank.name == name else question.key[blank.name]
        if name in answers and blank.name != name:
            earlier = dict(list(answers.items())[:-1])
            with suppress(ArithmeticError, LookupError, ValueError):
                answers[blank.name] = question.right(blank.name, earlier)
    return answers


def slips_of(question):
    earlier = {}
    for blank in question.blanks:
        for cause, value in question.slips(blank.name, earlier).items():
            yield blank, cause, value
        earlier[blank.name] = question.key[blank.name]


@every_source
def test_a_planted_slip_is_named_and_costs_only_its_own_blank(kind):
    planted = 0
    for question in problems(kind)[:FEW]:
        for blank, cause, value in slips_of(question):
            if read_answer(blank, as_key(value)).is_(question.key[blank.name]):
                continue
            marks = marked(question, typed_out(carried_on(question, blank.name, value), by_hand))
            lost = [mark for mark in marks if not mark.has_credit]
            assert [mark.blank.name for mark in lost] == [blank.name], (cause, question.given)
            assert cause in lost[0].slips, question.given
            planted += 1
    assert planted >= FEW


@every_source
def test_zeros_earn_no_follow_through_and_an_empty_sheet_nothing(kind):
    for question in problems(kind):
        zeros = {blank.name: "0" for blank in question.blanks}
        assert "follows" not in verdicts(question, zeros), question.given
        assert verdicts(question, {}) == {"blank"}


@every_source
def test_wild_answers_are_marked_without_an_error(kind):
    dice = random.Random(1)
    wild = ["0", "1", "-1", "2", "1/3", "99", "1e9", "-1e9", "1e-30", "√2", "none", "1 99", "?", ""]
    for question in problems(kind):
        for _ in range(3):
            responses = {
                blank.name: dice.choice([word for word, _ in blank.options] or wild)
                for blank in question.blanks
            }
            assert [mark.blank for mark in marked(question, responses)] == [*question.blanks]


@every_source
def test_every_problem_has_the_same_blanks(kind):
    (blanks,) = {tuple((b.name, b.form) for b in question.blanks) for question in problems(kind)}
    names = [name for name, _ in blanks]
    assert len({name.casefold() for name in names}) == len(names)
    assert all(re.fullmatch(r"\w+", name, re.ASCII) for name in names)


@every_kind
def test_answers_are_small_fractions_or_their_roots(kind):
    for question in problems(kind):
        for blank in question.blanks:
            answer = question.key[blank.name]
            if blank.form == "choice":
                assert answer in dict(blank.options)
            elif blank.form == "points":
                assert isinstance(answer, frozenset)
                assert answer <= set(range(1, 13))
            elif isinstance(answer, float):
                assert answer**2 == pytest.approx(Fraction(answer**2).limit_denominator(100))
            else:
                assert isinstance(answer, Fraction)
                assert answer.denominator <= 20, question.given
                assert abs(answer.numerator) <= (400 if answer.denominator == 1 else 100), (
                    question.given
                )


@every_kind
def test_problems_and_their_answers_vary(kind):
    found = problems(kind)
    assert len({code_of(question) for question in found}) >= 0.9 * SEEDS
    fewest = 6 if kind == "match" else 12  # three plots have only six orders
    assert len({tuple(question.key.values()) for question in found}) >= fewest
    for blank in found[0].blanks:
        assert len({question.key[blank.name] for question in found}) > 1, blank.name
    assert drawn(kind, "a").given == drawn(kind, "a").given != drawn(kind, "b").given


@every_source
def test_a_code_is_short_and_gives_the_same_problem(kind):
    for question in problems(kind):
        code = code_of(question)
        again = from_code(code)
        assert re.fullmatch(r"[\w.-]{1,120}", code, re.ASCII)
        assert (again.given, again.key) == (question.given, question.key)


@every_kind
def test_a_damaged_code_is_refused(kind):
    code = code_of(problems(kind)[0])
    cut = [code[:length] for length in range(len(code) - 1)]
    changed = [
        code[:k] + ("A" if code[k] != "A" else "B") + code[k + 1 :] for k in range(len(code) - 1)
    ]
    for damaged in [*cut, *changed, code + "AAAA", code * 100, f"2{code[1:]}", f"{code}\n", "é"]:
        with pytest.raises(InputError):
            from_code(damaged)


def mutated(value, dice):
    """With one part changed, dropped or repeated."""
    if not isinstance(value, list | tuple) or not value:
        near = [value + 1, value - 1, -value] * 2 if isinstance(value, int) else []
        return dice.choice([*near, 0, 1, -1, 100, -100, 2**40, 0.5, "x", None, True, False, []])
    parts, k = list(value), dice.randrange(len(value))
    changed = [*parts[:k], mutated(parts[k], dice), *parts[k + 1 :]]
    others = [parts[:k], [*parts, parts[k]], [parts[k]] * len(parts), parts * 8]
    return dice.choice(others) if dice.random() < 0.15 else changed


@every_source
def test_a_code_with_other_numbers_is_refused_or_is_a_whole_problem(kind):
    dice, refused = random.Random(2), 0
    for question in problems(kind) * 4:
        given = mutated(msgspec.to_builtins(question.given), dice)
        try:
            other = from_code(code_of(SimpleNamespace(kind=question.kind, given=given)))
        except InputError:
            refused += 1
            continue
        assert verdicts(other, typed_out(other.key)) == {"right"}, given
        assert all(map(Latex("en"), lines_of(other))), given
        assert all(diagram_svg(each, "") for each in other.diagrams(True)), given
        assert other.scene is None or len(other.scene.points.y)
    assert refused


def lines_of(question):
    yield say(f"question.{question.kind}.title")
    yield from question.statement
    for blank in question.blanks:
        yield from (blank.label, question.hint(blank.name), *question.working(blank.name))
        yield from (meaning for _, meaning in blank.options)
        yield from [blank.row] if blank.row else []
    for section in question.solution:
        yield from [section.heading] if section.heading else []
        yield from section.lines
    yield from (say(f"slip.{cause}") for _, cause, _ in slips_of(question))


@every_source
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_can_be_set(kind, language):
    markup, latex, seen = Markup(language), Latex(language), set()
    for line in (line for question in problems(kind)[: 2 * FEW] for line in lines_of(question)):
        if repr(line) in seen:
            continue
        seen.add(repr(line))
        html, tex = markup.html(line), latex(line)
        assert not re.search(r"[$\\]|\*\*|Fraction|None", re.sub("<[^>]*>", "", html)), line
        assert r"\character" not in tex, line
        assert tex.count("{") - tex.count(r"\{") == tex.count("}") - tex.count(r"\}"), line
        if isinstance(line, Sentence):
            assert line.key in catalogue(language)
            assert line.plain(language)
        if isinstance(line, Table):  # on screen a heading's values would be left out
            assert not any(heading.values for heading in line.headings), line
            assert {len(row) for row in line.rows} == {len(line.headings)}, line


@every_kind
def test_a_figure_is_within_its_window(kind):
    for question in problems(kind)[:FEW]:
        assert len(question.diagrams(True)) >= len(question.diagrams(False))
        for each in (*question.diagrams(False), *question.diagrams(True)):
            assert ElementTree.fromstring(diagram_svg(each, "<&>")).tag.endswith("svg")
            places = [dot.at for dot in each.dots] + [p for c in each.curves for p in c.places]
            for place in places:
                for x, (low, high) in zip(place, (each.across, each.up), strict=True):
                    assert low - 1e-9 <= x <= high + 1e-9, question.given


@every_kind
def test_the_codes_of_the_first_release_give_the_same_answers(kind):
    """They are printed on paper, so this file is only ever added to."""
    stored = json.loads(STORED.read_text(encoding="utf-8"))[kind]
    assert len(stored) >= 3
    assert {code: typed_out(from_code(code).key) for code in stored} == stored
