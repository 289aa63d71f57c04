import datetime
import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from svmviz.cli import main
from svmviz.content import LANGUAGES, catalogue
from svmviz.errors import InputError
from svmviz.exercises.grading import report
from svmviz.exercises.grading.feedback import plain
from svmviz.exercises.grading.results import mark_class
from svmviz.exercises.homework_file import PLACE, to_file
from svmviz.exercises.homework_set import responses_csv
from svmviz.exercises.questions.bank import KINDS
from svmviz.explain.lines import say
from tests.exercises.marked_class import a_set, as_csv, key_rows, rows_in, slips_of


def marks_of(data, saved=None):
    data = data if isinstance(data, bytes) else as_csv(data)
    return rows_in(report.marks_csv(mark_class(saved or a_set(), data), "en"))


def is_full(row):
    return (row["score"], row["first_slip"], row["problem"]) == (row["out_of"], "", "")


def workbook(*tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in tabs:
        tab = book.create_sheet()
        for row in ([*rows[0]], *([*each.values()] for each in rows)):
            tab.append(row)
    book.remove(book.worksheets[0])
    book.save(file)
    return file.getvalue()


def test_the_key_of_every_kind_gets_full_marks():
    saved = a_set(4, tuple(KINDS))
    marks = marks_of(responses_csv(saved, is_key=True), saved)
    assert [*marks[0]][:6] == ["sheet", "student", "score", "out_of", "first_slip", "feedback"]
    assert [(is_full(row), row["note"]) for row in marks] == [(True, "")] * 4
    assert sum(int(marks[0][f"score_{kind}"]) for kind in KINDS) == len(saved.columns)


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_slip_is_named_as_itself_and_costs_one_mark(kind):
    saved, planted = a_set(2, (kind,)), 0
    for sheet, key in zip(saved.sheets, key_rows(saved), strict=True):
        for column, slip, cells in slips_of(sheet.questions[0]):
            row = marks_of([key | cells], saved)[sheet.number - 1]
            cause = plain(say(f"slip.{slip}"), "en")
            assert row["first_slip"] == f"{column}: {cause}"
            assert int(row["score"]) == int(row["out_of"]) - 1, (column, slip)
            assert cause in row["feedback"]
            followed = any(key[name] != cells[name] for name in cells if name != column)
            assert ("kept their marks" in row["feedback"]) == followed
            planted += 1
    assert planted


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_slips_read_as_plain_text(language):
    for key, source in catalogue(language).items():
        if key.startswith("slip.") and "{value}" not in source:
            words = plain(say(key), language)
            assert not {*words} & {*"$\\"}
            assert words.count("‖") == source.count("\\|") + source.count("Vert") + source.count(
                "‖"
            )


def test_the_summary_counts_students():
    saved, rows = a_set(), key_rows(a_set())
    for row in rows[:4]:
        row["line_width"] = "99"
    for row in rows[:2]:
        row["step_1_eta"] = str(-Fraction(row["step_1_eta"]))
    marks = mark_class(saved, as_csv(rows[:5]))
    scores = [result.score for result in marks.results[:5]]
    counted, spread = map(str, report.overview(marks))
    assert counted == "Marked 5 of 6."
    assert f"the mean is {sum(scores) / 5:.1f}" in spread
    assert report.most_often_wrong(marks, "en")[0][:2] == (4, "line_width")
    slips = {each.words: each.students for each in report.commonest_slips(marks, "en")}
    assert slips[plain(say("slip.eta.sign"), "en")] == 2


def in_decimals(rows, write):
    def cell(column, words):
        is_number = column not in ("student", "line_support")
        return write(float(Fraction(words))) if is_number else words.replace(" ", ",")

    return [
        {column: cell(column, words) for column, words in row.items()}
        | {"sheet": row["sheet"], "student": row["student"]}
        for row in rows
    ]


def headed(rows, *wordings, **extras):
    """The first wording holds the answers, and the others a quiz's points."""
    return [
        extras
        | {
            wording.format(n=n, name=name): words if wording == wordings[0] else "1"
            for n, (name, words) in enumerate(row.items(), 1)
            for wording in wordings
        }
        for row in rows
    ]


def without(rows, column):
    return [{name: words for name, words in row.items() if name != column} for row in rows]


def changed(rows, change):
    return [{name: change(name, words) for name, words in row.items()} for row in rows]


SAVED_AS = {
    "tabs, UTF-16": lambda rows: as_csv(rows, "\t", "utf-16"),
    "decimal commas": lambda rows: as_csv(
        in_decimals(rows, lambda value: f"{value:.3f}".replace(".", ",")), ";", "utf-8-sig"
    ),
    "floats": lambda rows: workbook(in_decimals(rows, float)),
    "second tab": lambda rows: workbook([{"week": 1, "weight": 5}], rows),
    "shuffled": lambda rows: [dict(reversed(row.items())) for row in reversed(rows)],
    "capitals": lambda rows: as_csv(rows).upper(),
    "title": lambda rows: b"Week 5: each student's sheet\n\n" + as_csv(rows),
    "by sheet": lambda rows: without(rows, "student"),
    "by name": lambda rows: changed(
        without(rows, "sheet"), lambda _, words: words.replace("Student ", " \uff53tudent\u00a0 ")
    ),
    "minus": lambda rows: changed(rows, lambda _, words: words.replace("-", "−")),
    "kept as text": lambda rows: changed(rows, lambda n, w: f'="{w}"' if "_" in n else w),
    "Google": lambda rows: headed(
        rows, "What is it?\n({name})", "What is it?\n({name}) [Score]", Timestamp="1/2/2027 9:00:00"
    ),
    "Microsoft": lambda rows: workbook(
        headed(rows, "Your {name}", "Points - Your {name}", ID=1, Name="anonymous")
    ),
    "Moodle": lambda rows: headed(rows, "Q{n:02}_{name}", Response="9", Username="s1"),
    "问卷星": lambda rows: as_csv(
        headed(rows, "{n}、请填写{name}的值", 序号="1", 所用时间="95秒"), encoding="gbk"
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_responses_as_they_are_saved(form):
    assert [*map(is_full, marks_of(SAVED_AS[form](key_rows(a_set()))))] == [True] * 6


def test_a_table_with_no_numbers_and_points_that_became_a_number():
    saved = a_set(3, ("move",))
    assert all(map(is_full, marks_of(workbook(without(key_rows(saved), "sheet")), saved)))
    rows = key_rows(saved := a_set(20, ("line",)))
    pairs = [row for row in rows if len(row["line_support"].split()) == 2]
    for row in pairs:
        row["line_support"] = float(row["line_support"].replace(" ", "."))
    assert pairs
    assert all(map(is_full, marks_of(workbook(rows), saved)))


BAD_ROWS = {
    "blank": (dict.fromkeys(a_set().columns, ""), "Row 3: The row is blank"),
    "words": ({"line_b": "no idea"}, "Row 3: line_b has “no idea”, which cannot be read"),
    "error": ({"line_b": "#NAME?"}, "cannot be read as a number"),
    "points": ({"line_support": "the top"}, "cannot be read as points"),
    "sheet": ({"sheet": "99"}, "Row 3: Unknown sheet “99”"),
    "part of a sheet": ({"sheet": "2.5"}, "Unknown sheet “2.5”"),
    "student": ({"student": "Student 99"}, "Row 3: Unknown student “Student 99”"),
    "disagree": ({"sheet": "5"}, "sheet 5 belongs to “Student 5”, and “Student 2” has sheet 2"),
    **{
        date: ({"line_b": date}, "turned into a date. Type it again as text. A spreadsheet")
        for date in ("2-Jan", "Jan-40", "46024", "1月2日", "02. Jan", "1/2/2027", "02.01.2027")
    },
}


@pytest.mark.parametrize("case", BAD_ROWS)
def test_a_bad_row_is_reported_and_not_scored(case):
    rows, (cells, cause) = key_rows(a_set()), BAD_ROWS[case]
    rows[1] |= cells
    marks = marks_of(rows)
    bad = marks.pop(1)
    assert [bad[name] for name in ("score", "first_slip", "feedback", "score_line")] == [""] * 4
    assert cause in bad["problem"]
    assert [*map(is_full, marks)] == [True] * 5


def test_a_workbooks_date_is_reported():
    rows = key_rows(a_set())
    rows[0]["line_b"] = datetime.datetime(2027, 1, 2)
    assert "into a date" in marks_of(workbook(rows))[0]["problem"]


def test_absent_duplicate_shifted_and_ownerless_rows():
    rows = key_rows(a_set())
    rows[3]["line_support"] = "SPLIT"
    strays = [rows[0] | {"sheet": "99", "student": "Student 99"}, rows[0] | {"student": "Other"}]
    marks = marks_of(as_csv([*rows[1:], rows[2], *strays]).replace(b"SPLIT", b"1,3"))
    assert [bool(row["score"]) for row in marks] == [False, True, False, False, True, True, False]
    assert marks[0]["problem"].startswith("Row 9: Unknown student “Other”")
    assert marks[2]["problem"].startswith("Rows 3, 7: Duplicate")
    assert "may have shifted" in marks[3]["problem"]
    assert (marks[6]["sheet"], marks[6]["problem"]) == ("99", "Row 8: Unknown sheet “99”.")
    assert marks_of(rows[1:])[0]["problem"] == "No row in the responses."


def test_one_blank_cell_is_unanswered():
    rows = key_rows(a_set())
    rows[0]["line_width"] = ""
    row = marks_of(rows)[0]
    assert (int(row["score"]), row["first_slip"]) == (int(row["out_of"]) - 1, "")
    assert "Not answered" in row["feedback"]


def test_namesakes_need_their_sheets():
    saved = a_set(3, ("line",), students=("学生甲 (01)", "学生甲 (02)", "007"))
    rows = [
        r | {"student": n} for r, n in zip(key_rows(saved), ("学生甲", "学生 甲", "7"), strict=True)
    ]
    assert all(map(is_full, marks_of(rows, saved)))
    marks = marks_of(without(rows, "sheet"), saved)
    assert [bool(row["score"]) for row in marks] == [False, False, True, False, False]
    assert "needs its sheet" in marks[3]["problem"]


@pytest.mark.parametrize(("name", "encoding"), [("学生甲", "gbk"), ("Schüler 1", "cp1252")])
def test_one_name_among_many_shows_the_encoding(name, encoding):
    saved = a_set(20, ("line",), students=(name, *(f"Student {n}" for n in range(2, 21))))
    assert all(map(is_full, marks_of(as_csv(key_rows(saved), ";", encoding), saved)))


def test_without_a_roster_the_names_are_the_rows_own():
    saved = a_set(2, ("line",), students=())
    rows = [row | {"student": "学生乙"} for row in key_rows(saved)]
    assert [(r["student"], is_full(r)) for r in marks_of(rows, saved)] == [("学生乙", True)] * 2
    with pytest.raises(InputError, match="no roster"):
        marks_of(without(rows, "sheet"), saved)


def test_missing_unknown_and_doubled_columns():
    rows = [row | {"line_bias": row["line_b"]} for row in key_rows(a_set())]
    for row in marks_of(without(rows, "line_b")):
        assert row["score"] == ""
        assert "lack these columns: line_b." in row["problem"]
        assert "not used: line_bias." in row["note"]
    with pytest.raises(InputError, match="Two columns of the responses could be line_b"):
        marks_of([row | {"line_b again": "1"} for row in rows])


def test_responses_to_another_set():
    assert "another set" in marks_of(key_rows(a_set(seed=8)))[0]["note"]
    other_kind = marks_of(key_rows(a_set(kinds=("gram",))))[0]
    assert other_kind["score"] == ""
    assert "another set" in other_kind["problem"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / PLACE).write_bytes(to_file(a_set(language="zh")))
    for name in ("key.csv", "filled.csv"):
        (tmp_path / name).write_bytes(as_csv(key_rows(a_set())[1:]))
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        archive.write(tmp_path / PLACE, f"week5/{PLACE}")
    return tmp_path


def mark(folder, source="", output="marks.csv", before=()):
    paths = [str(folder / name) for name in (source, "filled.csv", output)]
    return main([*before, "mark", *paths[:2], "-o", paths[2]])


def test_the_command_takes_a_folder_a_zip_or_the_file(folder, capsys):
    for source in ("", "solutions", "set.zip", PLACE):
        assert mark(folder, source) == 0
        assert "所有的值都正确" in rows_in((folder / "marks.csv").read_bytes())[1]["feedback"]
    assert mark(folder, before=["--lang", "en"]) == 0
    assert "Every value is right" in rows_in((folder / "marks.csv").read_bytes())[1]["feedback"]
    out, err = capsys.readouterr()
    assert "Marked 5 of 6." in out
    assert "Sheet 1 · Student 1 · No row in the responses." in err


def test_the_command_loses_no_file(folder):
    assert mark(folder) == 0
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    for output in ("filled.csv", "key.csv", PLACE, "solutions/../key.csv", "marks.xlsx"):
        assert mark(folder, output=output) == 1
    assert mark(folder, "set.zip", "set.zip") == 1
    assert mark(folder, "key.csv") == 1
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


def test_names_stay_text(folder, capsys):
    saved = a_set(2, ("line",), students=("=1+1", "@Student 2"))
    (folder / PLACE).write_bytes(to_file(saved))
    stray = "-2+3,+Student\x1b[2J 3" + "," * len(saved.columns)
    (folder / "filled.csv").write_bytes(responses_csv(saved, is_key=True) + stray.encode())
    assert mark(folder) == 0
    marks = rows_in((folder / "marks.csv").read_bytes())
    assert [row["student"] for row in marks] == ["'=1+1", "'@Student 2", "'+Student [2J 3"]
    assert [*map(is_full, marks), marks[2]["sheet"]] == [True, True, False, "'-2+3"]
    assert "\x1b" not in "".join(capsys.readouterr())
