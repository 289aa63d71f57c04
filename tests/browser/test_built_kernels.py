from dataclasses import replace

import pytest
from playwright.sync_api import expect

from svmviz import RBF, Bell, Exponential, Linear, Polynomial, Scaled, Sum
from svmviz.course.kernels import LESSON
from svmviz.explain.numbers import objective

pytestmark = pytest.mark.browser


def test_a_built_kernel_is_shown_changed_and_brought_back(visit):
    lab, scene = visit("?lesson=kernels"), LESSON.lab_scene

    def box(name):
        return lab.page.get_by_role("spinbutton", name=name, exact=True)

    def solves_with(kernel):
        run = replace(scene, settings=replace(scene.settings, kernel=kernel)).solve()
        lab.shows(status="optimal", steps=len(run.steps))
        expect(lab.part("status")).to_contain_text(objective(run.dual))

    solves_with(Sum(Linear(), RBF(2), 1, 2))
    expect(box("γ₂")).to_have_value("2")
    lab.type_number("a₂", -1)
    expect(lab.page.get_by_role("alert")).to_contain_text("above 0")
    expect(box("a₂")).to_have_value("2")

    lab.choose("K₂", "Poly")
    lab.type_number("Degree d₂", 2)
    solves_with(Sum(Linear(), Polynomial(2, 0, 2), 1, 2))
    lab.choose("Way of building", "Scaled by a bell")
    expect(box("γ₂")).to_have_count(0)
    lab.choose("K₁", "Exp")
    lab.type_number("γ₁", 0.7)
    lab.type_number("γ of g", 0.7)
    bell = Scaled(Exponential(0.7), Bell(0.7))
    solves_with(bell)

    lab.player.press("Home")
    expect(lab.shows().part("working")).to_contain_text("g(x)=exp")
    expect(lab.part("working")).to_contain_text("= 0.7")

    lab.choose("Data", "Textbook")
    lab.shows(points=3)
    expect(box("γ₁")).to_have_count(0)
    lab.button("Undo").click()
    solves_with(bell)
    expect(box("γ of g")).to_have_value("0.7")
