"""What must hold for each part of each lesson, whatever the learner does to it."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from svmviz.content import catalogue, equations
from svmviz.core.replay import Replay
from svmviz.course.contents import CHECK, LESSON_PAGES, NAMES, SUMMARY, lesson
from svmviz.course.prose import prose
from svmviz.model.scene import Points
from svmviz.model.tasks import task_named
from tests.course.playing import check_board, part_of, pictures, play, random_points, random_values

ROUNDS = 14
PARTS = [(name, part.name) for name in LESSON_PAGES for part in lesson(name).parts]


@pytest.mark.parametrize(("name", "part"), PARTS)
def test_on_its_own_points_every_slot_is_filled(name, part):
    board, section = play(name, part), prose(name, "en").sections[part]
    assert board.trouble is None
    check_board(name, part, board)
    assert pictures(board)
    assert set(re.findall(r'data-word="(\w+)"', section.html)) == board.slots.keys()
    assert set(re.findall(r'data-insert="(\w+)"', section.html)) == board.inserts.keys()
    assert board.equations.keys() <= set(section.equations)


@pytest.mark.parametrize(("name", "part"), PARTS)
@pytest.mark.slow
def test_identities_hold_whatever_the_learner_does(name, part):
    rng, suited = np.random.default_rng(0), 0
    for _ in range(ROUNDS):
        points = random_points(part_of(name, part), rng)
        board = play(name, part, points)
        buttons = [control.name for control in board.controls if control.kind == "button"]
        pressed = rng.choice(buttons) if buttons and rng.random() < 0.3 else None
        board = play(name, part, points, pressed, **random_values(board, rng))
        check_board(name, part, board)
        suited += board.trouble is None
    assert suited >= 3


@pytest.mark.parametrize(("name", "part"), PARTS)
@pytest.mark.slow
def test_awkward_points_get_a_picture_or_a_reason(name, part):
    if not part_of(name, part).uses_points:
        assert play(name, part, Points()).trouble is None
        return
    assert play(name, part, Points()).trouble.key == "none"
    task = task_named(part_of(name, part).task or lesson(name).task)
    other = task.classes[1] if task.has_machines else -1 if task.has_true_outputs else 1

    def labelled(rows):
        return Points([[x1, x2, 1 if y > 0 else other] for x1, x2, y in rows])

    alone = play(name, part, Points([[0, 0, 1]]))
    check_board(name, part, alone)
    assert alone.trouble.key == "one_class" if task.classes else alone.trouble is None
    crowd = labelled([k, 0, (-1) ** k] for k in range(2000))
    assert play(name, part, crowd).trouble.key == "too_many"
    for rows in (
        [[0, 0, 1], [0, 0, -1]],
        [[0, 0, 1], [1, 0, -1]],
        [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]],
        [[0, 0, -1], [1, 1, 1], [2, 2, 1], [2, 2, 1]],
        [[25, 40_000, -1], [47, 25_000, 1], [30, 87_000, -1], [50, 120_000, 1]],
    ):
        check_board(name, part, play(name, part, labelled(rows)))


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_with_a_question_and_ends_with_checks_a_summary_and_a_scene(name):
    text = prose(name, "en")
    assert "?" in text.question
    assert list(text.sections) == [part.name for part in lesson(name).parts]
    assert list(text.sections)[-2:] == [CHECK, SUMMARY]
    quizzes = text.sections[CHECK].html.split('class="sv-line sv-quiz"')[1:]
    assert 2 <= len(quizzes) <= 3
    assert all(quiz.count("sv-right") == 1 and quiz.count("sv-wrong") >= 1 for quiz in quizzes)
    final = Replay(lesson(name).lab_scene.solve()).final()
    assert final.run.status == "optimal"
    assert final.primal == pytest.approx(final.dual, rel=0.01)  # as the course says they meet
    assert f"invitation.{name}" in catalogue()


@pytest.mark.parametrize("name", NAMES)
def test_no_latex_or_markdown_is_left_in_the_prose(name):
    for section in prose(name, "en").sections.values():
        shown = ElementTree.fromstring(f"<div>{section.html}</div>")
        for code in shown.iter("code"):
            code.text = ""
        assert not re.search(r"[\\$_^]|\*\*|\[\[", "".join(shown.itertext())), section.name


def test_each_equation_is_stored_once():
    stored = [
        (re.sub(r"[\s&]|\\,", "", latex), key)
        for key, latex in equations().items()
        if key.startswith("equation.")
    ]
    first = {}
    assert [
        (key, first[latex]) for latex, key in stored if first.setdefault(latex, key) != key
    ] == []
