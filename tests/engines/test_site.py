"""One walk through the static site in each engine. It is one test, as Python starts slowly."""

from functools import partial
from urllib.parse import parse_qs, urlsplit

import numpy as np
import openpyxl
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from svmviz.content import text
from svmviz.course.contents import NAMES, lesson
from svmviz.course.prose import prose
from svmviz.exercises.gallery import CASES, case
from svmviz.explain.numbers import objective
from svmviz.io.links import from_link

pytestmark = pytest.mark.engines

ROWS = [(1, 5, "no"), (2, 7, "no"), (4, 4, "no"), (4, 6, "yes"), (6, 3, "yes"), (7, 7, "yes")]
TITLE = '[data-ref="title"]'
# Each panel on show has a line, a marker or a bar with some size, or a scene in WebGL.
FIGURES_ARE_DRAWN = """
  const shown = [...document.querySelectorAll(".sv-pictures .sv-plot")]
    .filter((plot) => plot.checkVisibility());
  const shapes = ".trace path, .hm image, .gl-container canvas";
  const isDrawn = (plot) => !plot.querySelector(".no-webgl") && [...plot.querySelectorAll(shapes)]
    .some((shape) => shape.getBoundingClientRect().width > 0);
  return shown.length > 0 && shown.every(isDrawn);"""
PROBLEM_IS_SET = 'return Boolean(document.querySelector("[data-blank]")?.offsetWidth);'


def test_the_whole_site_works(visitor, server, tmp_path):
    visitor.open("lab/").shows(status="optimal")
    place_points(visitor)
    step(visitor)
    move_c(visitor)
    go_through_the_modes(visitor)
    upload(visitor, tmp_path)
    paste_and_choose_columns(visitor)
    reload_with_the_work_kept(visitor)
    for name in NAMES:
        read_lesson(visitor, name)
    open_an_edge_case(visitor)
    switch_to_chinese(visitor)
    work_offline(visitor, server, tmp_path)


def shared_scene(visitor):
    """From the Share dialog's link. The address has it too, but may be a moment behind."""
    link = visitor.click('[data-ref="share"]').shows().find("dialog code").text
    visitor.click("dialog header button").shows()
    return from_link(parse_qs(urlsplit(link).query)["scene"][0]).scene


def check_w(visitor):
    """Against the same scene, solved by this machine's Python."""
    scene = shared_scene(visitor.shows(status="optimal"))
    assert len(scene.points) == int(visitor.state["points"])
    assert objective(scene.solve().dual) in visitor.find('[data-ref="status"]').text


def place_points(visitor):
    visitor.click('[data-edit="clear"]').shows(status="no-points")
    for spot in (0.2, 0.2), (0.4, 0.3), (0.7, 0.6):
        visitor.mouse_at(*spot).click().perform()
    visitor.shows(status="one-class", points=3).click('[data-tool="negative"]')
    for spot in (0.8, 0.8), (0.5, 0.7), (0.6, 0.4):
        visitor.mouse_at(*spot).click().perform()
    check_w(visitor.shows(points=6))

    first, second, _ = before = np.array(visitor.points("positive"))
    visitor.drag((0.2, 0.2), (0.3, 0.5)).shows(points=6)
    moved, *others = visitor.points("positive")
    assert moved == pytest.approx(first + (second - first) * (0.5, 3), abs=0.1)
    assert np.array_equal(others, before[1:])
    check_w(visitor)


def step(visitor):
    visitor.click('[data-go="first"]').shows(step=0)
    visitor.click('[data-go="forward"]').shows(step=1)
    visitor.press(Keys.RIGHT).shows(step=2)
    visitor.press(Keys.LEFT).shows(step=1)
    visitor.click('[data-go="back"]').shows(step=0)
    visitor.press(Keys.END).shows(step=visitor.state["steps"])


def move_c(visitor):
    before = shared_scene(visitor).settings.C
    visitor.drag((0.5, 0.5), (0.25, 0.5), over='[data-control="C"] [type="range"]').shows()
    assert before > shared_scene(visitor).settings.C
    check_w(visitor)


def go_through_the_modes(visitor):
    for mode, part, words in (
        ("predict", '[data-ref="caption"]', "the model predicts"),
        ("evaluate", '[data-ref="caption"]', "cross-validation error"),
        ("tune", '[data-ref="mapNote"]', "The lowest is"),
        ("compare", ".sv-planes p", "cross-validation error"),
        ("sweep", '[data-ref="caption"]', "to raise"),
        ("train", '[data-ref="heading"]', "The result"),
    ):
        visitor.click(f'.sv-modes [value="{mode}"]').shows(mode=mode)
        assert words in visitor.find(part).text


def choose_file(visitor, path):
    visitor.all('input[type="file"]')[0].send_keys(str(path))


def upload(visitor, folder):
    lines = [",".join(map(str, row)) for row in [("a", "b", "kind"), *ROWS[1:]]]
    (folder / "five.csv").write_text("\n".join(lines))
    choose_file(visitor, folder / "five.csv")
    assert visitor.shows(points=5).points("negative") == [(2, 7), (4, 4)]
    check_w(visitor)

    book = openpyxl.Workbook()
    for row in [("a", "b", "kind"), *ROWS]:
        book.active.append(row)
    book.save(folder / "six.xlsx")
    choose_file(visitor, folder / "six.xlsx")
    assert visitor.shows(points=6).points("negative") == [(1, 5), (2, 7), (4, 4)]
    check_w(visitor)


def paste_and_choose_columns(visitor):
    visitor.click('[data-control="paste"]')
    lines = ["a,b,c,kind", "9,5,3,z", "2,4,3,z", "5,1,1,y", "7,0,0,y"]
    box = visitor.find("dialog textarea")
    box.send_keys(Keys.ENTER.join(lines))
    for shortcut in "axv":  # through the browser's own clipboard
        visitor.press(shortcut, Keys.CONTROL)
        assert (box.get_property("value") == "") == (shortcut == "x")
    for name, column in ("across", "b"), ("up", "c"):
        chooser = visitor.shows().find(f'[data-control="dialog.{name}"] select')
        Select(chooser).select_by_visible_text(column)
    visitor.shows().click('[data-control="dialog.load"]')
    assert visitor.shows(points=4).points("positive") == [(5, 3), (4, 3)]
    check_w(visitor)


def reload_with_the_work_kept(visitor):
    visitor.reload()
    assert visitor.shows(points=4).points("positive") == [(5, 3), (4, 3)]
    # The address holds the points, but only the tab's snapshot holds what came before them.
    check_w(visitor.click('[data-edit="undo"]').shows(points=6))


def follow(visitor, page):
    return visitor.click(f'#sidebar a[data-page="{page}"]')


def read_lesson(visitor, name):
    follow(visitor, name).reads(TITLE, prose(name, "en").title)
    for part in lesson(name).parts:
        visitor.shows().click(f'[data-ref="parts"] [value="{part.name}"]')
        visitor.shows(part=part.name, status="ready")
        script = PROBLEM_IS_SET if part.name == "check" else FIGURES_ARE_DRAWN
        visitor.until(partial(visitor.run, script), f"a figure or a problem in {name}, {part.name}")


def open_an_edge_case(visitor):
    name = next(iter(CASES))
    follow(visitor, "gallery").find(f"#picture-{name} .trace")
    visitor.click(f'article a[href*="case={name}"]').shows(points=len(case(name).scene.points))
    visitor.click('[data-control="take_back"]').shows(points=6)


def switch_to_chinese(visitor):
    visitor.click('[data-language="zh"]').reads('[data-edit="clear"]', text("tool.clear", "zh"))
    visitor.shows(points=6)


def work_offline(visitor, server, folder):
    visitor.until(lambda: visitor.run("return Boolean(navigator.serviceWorker.controller)"))
    server.close()
    visitor.reload()
    visitor.shows(points=6).mouse_at(0.1, 0.9).click().perform()
    check_w(visitor.shows(points=7))
    choose_file(visitor, folder / "six.xlsx")
    check_w(visitor.shows(points=6))
    visitor.open("smo/?lang=zh").shows(status="ready").reads(TITLE, prose("smo", "zh").title)
