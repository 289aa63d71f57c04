"""Links that were printed for these kinds must open with the same answers in every release."""

import pytest

from svmviz.exercises.questions.answers import as_key
from svmviz.exercises.questions.bank import from_code

STORED = [
    (
        "1.slack.LQqSlZMAAAGT____kwAB_5MC_gGT_wL_Hg",
        "-1/2 3/2 bound 1 0 free 1 0 free 5/2 0 zero 5/2 0 zero 3/2 35/8",
    ),
    (
        "1.tube.mXWTlZIF-5IGAJIEA5L_BJIDBQIG",
        "-5/2 3/2 outside 1/2 0 inside 1 0 on -1 0 on 3/2 1/2 outside 1 3 4 5 49/8",
    ),
    ("1.gram.wbKSk5L_A5IC_5IAAgQ", "196 1 100 81 4 64 8 -4.2426 -2.8284 137"),
    (
        "1.votes.h8CUkgL-lpMB_wSTAP0Ck_0ABZMAAfqT_gECkwEDAZT39gH8EA",
        "8 8 -1 -8 -4 -3 2 0 1 3 D C 120",
    ),
    ("1.match.QzaUoUOjWVpY3AAUGBH9FeYX-AYEGe0Y7QwDBxcaEgjcABTr9g3o_vAG5-38E_UB-ubnFekM7w", "Y Z X"),
    (
        "1.match.b9iUpWdhbW1ho1laWNwAEhIRAxYP9QEJAPsI8hPwFQMDD9wAFvn07_bvBAbr7Rfm8QkJ9wfoBe7q7PA",
        "Y Z X",
    ),
    (
        "1.match.bvKUpmtlcm5lbKNZWljcABAX6A3oCwL-8AbnE_UB-gMH3AAY6_YYEe387QL9FfQC5ufmFwzvBBntGO0M",
        "Y Z X",
    ),
]


@pytest.mark.parametrize(("code", "key"), STORED)
def test_a_printed_link_keeps_its_answers(code, key):
    assert " ".join(map(as_key, from_code(code).key.values())) == key
