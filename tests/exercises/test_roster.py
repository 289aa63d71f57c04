import io

import openpyxl
import pytest

from svmviz.errors import InputError
from svmviz.exercises.roster import read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (41)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Seven, Student",71,007,s7,A,9
"Eight, Student",72,008,s8,A,
"seven, student",73,009,s9,B,4
"Student, Test",99,,ab12,A,
"""
REGISTER = """机器学习 点名册
序号,学 号,姓 名,班级
1,2024001,学生甲,一班
2,2024002,学生乙,一班
教师签名,,,
"""
TWO, CHINESE = ("Student One", "Student Two"), ("学生甲", "学生乙")


@pytest.mark.parametrize(
    ("contents", "students"),
    [
        ("Student One\nStudent Two\n", TWO),
        ("Name\r\n\r\nStudent One\r\nStudent  Two", TWO),
        ("Student 1\nStudent 2\n", ("Student 1", "Student 2")),
        ("One, Student\nTwo, Student\n", ("One, Student", "Two, Student")),
        ("Name\nOne, Student\nTwo, Student\n", ("One, Student", "Two, Student")),
        ("7,Student One\n8,Student Two\n", TWO),
        ("7, Student One\n8, Student Two\n", TWO),
        ("First-A,Last-A\nFirst-B,Last-B\n", ("First-A Last-A", "First-B Last-B")),
        ("id;who\n7;Student One\n8;Student Two\n", TWO),
        ("First name,Last name\nStudent,One\nStudent,Two\n", TWO),
        ("Surname\tFirst name\tID number\nOne\tStudent\t7\nTwo\tStudent\t8\n", TWO),
        ("名,姓,电子邮件\n甲,学生,a@example.edu\n乙,学生,b@example.edu\n", CHINESE),
        (REGISTER, CHINESE),
        ("学号 姓名\n01 学生甲\n02 学生乙\n", CHINESE),
        ("学号,姓名,学号,姓名\n1,学生甲,3,学生丙\n2,学生乙,,\n", (*CHINESE, "学生丙")),
        ("学号\n0071\n0072\n", ("0071", "0072")),
        ("Student A\nStudent B\nStudent A\n", ("Student A (#1)", "Student B", "Student A (#3)")),
    ],
)
def test_the_names_are_found(contents, students):
    assert read_roster(contents.encode()).students == students


def test_canvas_is_told_what_was_taken_and_left_out():
    students, notes = read_roster(CANVAS.encode("utf-8-sig"))
    assert students == ("Seven, Student (007)", "Eight, Student", "seven, student (009)")
    taken, left_out, told_apart = map(str, notes)
    assert taken.endswith("Column taken: Student.")
    assert "line 3 (Points Possible), line 7 (Student, Test)" in left_out
    assert "(009)" in told_apart


def test_a_register_as_a_workbook_and_in_gbk():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in REGISTER.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    for data in (file.getvalue(), REGISTER.encode("gbk")):
        students, notes = read_roster(data)
        assert students == CHINESE
        assert "教师签名" in str(notes[-1])


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("\n", "no names"),
        ("Name,ID\n", "no names"),
        ("Name,ID\n,7\n", "no names"),
        ("x" * 101, "Line 1"),
        ("".join(f"Student {k}\n" for k in range(1001)), "more than 1000"),
    ],
    ids=range(5),
)
def test_a_roster_that_cannot_be_used_says_why(contents, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(contents.encode())
