import hashlib
import itertools
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import svmviz
from svmviz.cli import main
from svmviz.errors import InputError
from svmviz.exercises import printing
from svmviz.exercises.homework import CASES, LABELS, Assignment, exercise, exercises
from svmviz.exercises.sheets import question_paper, solution_paper
from svmviz.explain.events import clipped


@pytest.mark.parametrize(("case", "labels"), list(itertools.product(CASES, LABELS)))
@pytest.mark.slow
def test_each_problem_has_its_case_and_agrees_with_the_float_solver(case, labels):
    for seed in range(4 if (case, labels) == ("clipped-L", "opposite") else 12):
        steps = max(1 + seed % 3, Assignment(seed, case, labels).fewest_steps)
        made = exercise(Assignment(seed, case, labels, steps), 1 + seed)
        X, y, pairs = made.scene.points.X, made.scene.points.y, [(s.i, s.j) for s in made.steps]
        assert (3 <= len(y) <= 6, len(pairs), (X.round() == X).all()) == (True, steps, True)
        run = svmviz.solve(X, y, "linear", made.scene.settings.C, max_steps=steps, pairs=pairs)
        for exact, record in zip(made.steps, run.steps, strict=True):
            assert np.allclose(np.array(exact.in_place_of(record), float), record)
            assert max(value.denominator for value in exact.numbers) <= 10
            assert record.alpha_j_new != record.alpha_j_old
        last = run.steps[-1]
        found = f"clipped-{'L' if last.alpha_j_unclipped < last.L else 'H'}"
        assert case in ("any", found if clipped(run.steps.records)[-1] else "unclipped")
        assert labels in ("any", "same" if y[last.i] == y[last.j] else "opposite")


def test_a_seed_always_gives_the_same_sheets_and_no_two_are_alike():
    tables = [
        repr((each.scene.points.rows.tolist(), each.scene.manual_pairs.pairs))
        for each in exercises(Assignment(1), 30)
    ]
    assert len(set(tables)) == 30
    assert hashlib.sha256("".join(tables).encode()).hexdigest()[:8] == "c82ca85a"


def test_an_impossible_request_says_why():
    with pytest.raises(InputError, match="at least 2 steps"):
        Assignment(labels="same", steps=1)


def test_only_the_solution_has_the_answers_and_the_seed():
    assignment = Assignment(seed=987654)
    made = exercise(assignment, 2)
    sheet, solution = question_paper(made, 2), solution_paper(made, 2, assignment)
    assert {cell for row in sheet.sections[1].lines[-1].rows for cell in row[3:]} == {""}
    assert solution.sections[1].lines[0].rows[-1][-1].replace("−", "-") == str(
        made.steps[-1].after.b
    )
    assert ["987654" in printing.as_latex(paper, "en") for paper in (sheet, solution)] == [
        False,
        True,
    ]


def test_without_a_browser_the_latex_is_still_written(tmp_path, monkeypatch):
    async def no_browser(playwright):
        raise InputError("export.no_browser", command="install")

    monkeypatch.setattr("svmviz.export.browser.launch", no_browser)
    writing = printing.write_zip(printing.HomeworkSet(Assignment(), 1), tmp_path / "a.zip")
    with ThreadPoolExecutor() as pool:  # the browser tests leave an event loop on this thread
        pool.submit(list, writing).result()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist() == ["sheets/sheet-01.tex", "solutions/solution-01.tex"]
        assert "install" in printing.why_no_pdfs(archive)


def test_the_command_harms_no_earlier_set(tmp_path, capsys):
    (tmp_path / "solutions").mkdir()
    assert main(["homework", "-o", str(tmp_path)]) == 1
    assert "is there already" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["solutions"]
