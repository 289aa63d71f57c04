"""The problem on each lesson's Check, as the player meets it."""

import re
import subprocess
import sys

import pytest

from svmviz.content import LANGUAGES, text
from svmviz.course.contents import NAMES
from svmviz.errors import InputError
from svmviz.exercises.questions.answers import as_key
from svmviz.exercises.questions.bank import KINDS, code_of, drawn, from_code, kind_named
from svmviz.io.lecture import LessonStop
from svmviz.player.protocol import OnShow, Request
from svmviz.session import problems
from svmviz.session.lectures import check_lesson_stop
from svmviz.session.lesson_endpoint import LessonEndpoint
from svmviz.session.stops import lesson_stop, session_at
from svmviz.session.visit import Visit
from tests.session.tab import Tab


def at(question, **query):
    return Tab(KINDS[question.kind], part="check", problem=code_of(question), **query)


def key_of(question):
    return {name: as_key(answer) for name, answer in question.key.items()}


def check(tab, answers, help=0):
    code = tab.shown["problem"]["code"]
    return tab.edit("answers", code=code, answers=answers, help=help)["problem"]


def another(tab, choice=""):
    code = tab.shown["problem"]["code"]
    return tab.edit("another_problem", code=code, choice=choice)["problem"]


def verdicts(problem):
    return {name: verdict for name, (verdict, _) in problem["verdicts"].items()}


@pytest.mark.parametrize("name", NAMES)
def test_check_opens_on_the_same_problem_for_everyone_whatever_their_points(name):
    tab = Tab(name, part="check", preset="xor")
    problem = tab.shown["problem"]
    assert problem == Tab(name, part="check").shown["problem"]
    assert (KINDS[problem["kind"]], tab.query["problem"]) == (name, problem["code"])
    assert (tab.shown["status"], tab.shown["plane"]) == ("ready", None)
    assert problem["feedback"] == problem["solution"] == ""
    assert "sv-quiz" in tab.shown["prose"]
    assert "problem" not in tab.edit("part", name="summary")
    assert "problem" not in tab.query


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_box_and_help_for_each_blank_and_its_key_solves_it(kind, language):
    for case in kind_named(kind).cases or [None]:
        question = drawn(kind, "a test", case)
        tab, answers = at(question, lang=language), {}
        names = re.findall(r' name="(\w+)"', tab.shown["problem"]["sheet"])
        assert list(dict.fromkeys(names)) == list(question.key)
        for name, answer in key_of(question).items():
            hint = check(tab, answers, help=2)["feedback"]  # no stage can be skipped
            worked = check(tab, answers, help=2)
            assert len(worked["feedback"]) > len(hint) > 0
            assert not worked["isSolved"]
            assert worked["solution"] == ""
            answers[name] = answer
        solved = check(tab, answers)
        assert solved["isSolved"]
        assert solved["wasHelped"]
        assert solved["solution"]


def test_the_first_slip_is_named_and_what_follows_from_it_is_told_apart():
    question = drawn("step", "a test", "unclipped")
    first = question.blanks[0].name
    slips = question.slips(first, question.key).items()
    theirs = {first: next(value for _, value in slips if value != question.key[first])}
    for blank in question.blanks[1:]:
        theirs[blank.name] = question.right(blank.name, theirs)
    problem = check(at(question), {name: as_key(value) for name, value in theirs.items()})
    assert verdicts(problem).pop(first) == "wrong"
    assert set(list(verdicts(problem).values())[1:]) == {"right", "follows"}
    assert problem["feedback"].count("sv-sentence") >= 3  # the blank, the slip and the note
    assert text("mistake.no_known_slip", "en") not in problem["feedback"]
    assert text("problem.follows", "en") in problem["feedback"]
    assert (problem["isSolved"], problem["wasHelped"]) == (False, False)


def test_what_is_typed_stays_out_of_the_html_and_the_last_help_is_the_solution():
    question = drawn("line", "a test")
    tab, answers = at(question), {question.blanks[0].name: "<img src=x>"}
    for stage in (1, 2, 3):
        assert tab.shown["problem"]["nextHelp"][0] == stage
        problem = check(tab, answers, help=stage)
    assert list(verdicts(problem).values()) == ["unreadable"]
    assert "<img" not in problem["sheet"] + problem["feedback"] + problem["solution"]
    assert "<svg" in problem["solution"]
    assert (problem["nextHelp"], problem["isSolved"]) == (None, False)


def test_an_attempt_outlasts_other_parts_other_lessons_the_lab_and_a_reload():
    tab = Tab("margin", part="check")
    question = from_code(another(tab)["code"])
    before = check(tab, dict(list(key_of(question).items())[:1]), help=1)
    tab.edit("part", name="scale")
    tab.go_to("smo", "check")
    tab.go_to("lab")
    tab.reload()
    tab.go_to("margin", "check")
    assert tab.shown["problem"] == before
    tab.follow_link("margin", **tab.query)
    assert tab.shown["problem"] == before


def test_smo_goes_round_every_case_under_titles_that_do_not_tell_which(monkeypatch):
    topics, draw = [], problems.drawn
    tab = Tab("smo", part="check")
    monkeypatch.setattr(problems, "drawn", lambda *how: topics.append(how[::2]) or draw(*how))
    every = {(kind, case) for kind in ("step", "pair") for case in kind_named(kind).cases}
    shown = [another(tab) for _ in range(2 * len(every) - 1)]
    assert set(topics[: len(every) - 1]) == every - {("step", "unclipped")}  # which came first
    assert set(topics[len(every) - 1 :]) == every
    assert {each["title"] for each in shown} == {
        text(f"question.{kind}.title", "en") for kind in ("step", "pair")
    }
    assert tab.query["problem"] == shown[-1]["code"]

    for _ in range(2):
        key = from_code(another(tab, "step no_room")["code"]).key
        assert key["1_L"] == key["1_H"]
    assert another(tab, "pair")["kind"] == "pair"
    assert another(tab, "tube")["kind"] == "pair"
    assert len(tab.refusals) == 1


def test_an_edit_for_a_problem_that_has_gone_does_nothing():
    tab = Tab("margin", part="check")
    old, new = tab.shown["problem"]["code"], another(tab)
    assert new["code"] != old
    assert tab.edit("answers", code=old, answers=key_of(from_code(old)))["problem"] == new
    assert tab.edit("another_problem", code=old)["problem"] == new


@pytest.mark.parametrize("spoil", [lambda code: code[:-3], lambda code: "", str.upper])
def test_a_damaged_code_gets_the_bad_link_message(spoil):
    tab = Tab("margin", part="check", problem=spoil(code_of(drawn("line", "a test"))))
    assert text("error.question.damaged", "en") in str(tab.reply["dialog"])
    assert tab.query is None
    assert tab.shown["problem"] == Tab("margin", part="check").shown["problem"]


def test_the_lab_borrows_the_problems_scene_which_counts_as_help():
    tab = Tab("margin", part="check", preset="moons")
    own, problem = tab.scene, tab.shown["problem"]
    query = dict(pair.split("=") for pair in problem["lab"].removeprefix("./?").split("&"))
    tab.edit("open", page="lab", query=query)
    assert tab.scene == from_code(problem["code"]).scene == Tab(**query).scene
    assert tab.reply["invitation"]["link"][0] == "margin?part=check"
    tab.edit("take_back")
    assert tab.scene == own
    tab.go_to("margin", "check")
    assert tab.shown["problem"] == problem | {"wasHelped": True}


def test_undo_beside_a_problem_leaves_the_unseen_points_alone():
    tab = Tab("margin", part="scale")
    tab.edit("add", to=[3, 3, 1])
    rows = tab.rows
    tab.edit("part", name="check")
    tab.edit("undo")
    assert tab.rows == rows


def test_a_stop_has_a_problem_only_if_one_was_on_show_when_it_was_added():
    def shown_at(stop):
        visit, endpoint = Visit(), LessonEndpoint()
        visit.session, endpoint.keeps_session = session_at(stop, "en"), False
        return endpoint.respond(visit, Request()).static_data

    quiz = shown_at(LessonStop(lesson="smo", part="check"))
    assert "problem" not in quiz
    assert quiz["plane"]
    tab = Tab("smo", part="check")
    code = another(tab)["code"]
    assert shown_at(lesson_stop(tab.session, OnShow()))["problem"].code == code
    with pytest.raises(InputError, match="cut off"):
        check_lesson_stop(LessonStop(lesson="margin", part="check", values={"problem": code}))


def test_the_lab_starts_without_the_bank():
    script = """
import sys
from svmviz.hosts.browser.tab import Tab
tab = Tab()
tab.arrive("lab", {}, "en", {"parts": {}, "isSameAddress": False})
tab.respond({})
print([name for name in sys.modules if name.endswith("questions.bank") or ".kinds" in name])
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "[]\n"
