"""A reader who types the numbers on screen into a calculator reaches the same verdicts."""

import re
from fractions import Fraction

import numpy as np
import pytest

from svmviz.course.contents import lesson
from svmviz.course.page_data import page_data
from svmviz.course.sides import Sides, fitting_digits
from svmviz.explain.pieces import pieces
from svmviz.player.markup import Markup
from tests.course.playing import part_of, play
from tests.course.test_every_lesson import PARTS

STOPS = 9  # of each slider, from end to end
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def read(text):
    """An exact vector and the unit of its last digit, or None for anything but numbers."""
    written = text.translate(PLAIN).replace("×10", "e").strip("()").split(", ")
    found = [re.fullmatch(r"-?\d+(?:\.(\d+))?(?:e(-?\d+))?", each) for each in written]
    if not all(found):
        return None
    place = max(
        int(each[2]) - len(each[1] or "") if each[2] else -max(len(each[1] or ""), 2)
        for each in found
    )
    return np.array([Fraction(each) for each in written]), Fraction(10) ** place


def sides_of(key, texts):
    """Each side's first piece, its relation, its value, and its unit if it is a lone number."""
    sides = []
    for k, ((operator, _), text) in enumerate(zip(pieces(key), texts, strict=True)):
        value, unit = read(text) or (None, None)
        if operator not in ("+", "-", r"\cdot"):
            sides.append([k, operator, [value], unit])
            continue
        terms, sides[-1][3] = sides[-1][2], None
        if value is None or terms[-1] is None:
            terms.append(None)
        elif operator == r"\cdot":
            product = terms[-1] * value
            terms[-1] = product.sum(keepdims=True) if len(value) == len(terms[-1]) else product
        else:
            terms.append(value if operator == "+" else -value)
    return [
        (k, relation, None if any(each is None for each in terms) else sum(terms), unit)
        for k, relation, terms, unit in sides
    ]


def misprinted(key, texts, verdicts):
    """The relations that do not come out, to half a unit of the last digit of a result."""
    before = None
    for k, relation, value, unit in sides_of(key, texts):
        if before and value is not None and k in verdicts:
            gap, units = before[0] - value, [each for each in (before[1], unit) if each]
            slack = max(units, default=Fraction(1, 100)) / 2 if verdicts[k] else 0
            holds = {
                "=": all(abs(gap) <= slack),
                r"\le": all(gap <= slack),
                r"\ge": all(gap >= -slack),
                "<": all(gap < 0),
                ">": all(gap > 0),
            }
            if holds[relation] != verdicts[k]:
                yield k
        if value is not None or relation != "=":
            before = None if value is None else (value, unit)


def settings_of(board):
    yield {}
    for control in board.controls:
        if control.kind == "slider":
            stops = control.details["stops"]
            chosen = np.unique(np.linspace(0, len(stops) - 1, STOPS).round().astype(int))
            yield from ({control.name: float(stops[k])} for k in chosen)
        elif control.kind == "toggle":
            yield {control.name: not control.value}
        elif control.kind != "button":
            yield from ({control.name: each} for each in list(control.details["options"])[:STOPS])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "part"), PARTS)
def test_they_work_out_over_the_range_of_each_control(name, part):
    for values in settings_of(play(name, part)):
        board = play(name, part, **values)
        shown = page_data(lesson(name), part_of(name, part), board, Markup("en"))["values"]
        for key, sides in board.equations.items():
            texts = [shown[f"{key} {k}"] for k in range(len(pieces(key)))]
            assert not [*misprinted(key, texts, sides.verdict_by_piece)], (key, texts, values)


def test_the_check_finds_a_factor_that_was_rounded_away():
    key, exact = "family.hull_difference", (403.43 * 0.0001, 403.43, 0.0001)
    assert [*misprinted(key, ["0.04", "403.43", "0"], {1: True})] == [1]
    assert Sides(key, exact, True).texts() == ["0.04", "403.4", "0.0001"]


def test_a_quantity_has_the_same_digits_on_every_line():
    third = Sides("margin.best", [1 / 3, 0.5], False)
    beside_a_large_one = Sides("dual", [1000 - 1 / 3, 1000, 1 / 3 + 1e-12], True)
    digits = fitting_digits([third, beside_a_large_one])
    assert beside_a_large_one.texts()[2] == "0.33"
    assert third.texts(digits)[0] == beside_a_large_one.texts(digits)[2] == "0.3333"


@pytest.mark.parametrize(("name", "part"), PARTS)
def test_an_untouched_part_has_a_cross_only_in_a_warning(name, part):
    board = play(name, part)
    page = page_data(lesson(name), part_of(name, part), board, Markup("en"))
    outside = re.sub(
        r'<section class="sv-line sv-(warning|question)".*?</section>',
        "",
        page["prose"],
        flags=re.DOTALL,
    )
    crossed = [key for key in board.equations if page["values"][f"{key} verdict"] == "✗"]
    assert [key for key in crossed if f'data-equation="{key}"' in outside] == []
