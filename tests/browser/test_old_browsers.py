"""The app without what the oldest browsers in docs/serving.md lack."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import svmviz
from svmviz.course.contents import NAMES
from tests.harness import ROOT, Lab

pytestmark = [pytest.mark.browser, pytest.mark.hosts("app")]

# Newer than Safari 16.4, Chrome 111 or Firefox 121, by where they are found.
TOO_NEW = {
    "AbortSignal": "any",
    "Array": "fromAsync",
    "Document.prototype": "startViewTransition caretPositionFromPoint",
    "Element.prototype": "checkVisibility setHTMLUnsafe getHTML moveBefore computedStyleMap",
    "HTMLElement.prototype": "showPopover hidePopover togglePopover",
    "Iterator.prototype": "toArray drop",
    "Map": "groupBy",
    "Map.prototype": "getOrInsert getOrInsertComputed",
    "Math": "sumPrecise f16round",
    "Object": "groupBy",
    "Promise": "withResolvers try",
    "RegExp": "escape",
    "Set.prototype": "union intersection difference symmetricDifference isSubsetOf isSupersetOf "
    "isDisjointFrom",
    "String.prototype": "isWellFormed toWellFormed",
    "Uint8Array": "fromBase64 fromHex",
    "Uint8Array.prototype": "toBase64 toHex",
    "URL": "canParse parse",
    "window": "requestIdleCallback Float16Array Temporal",
}
# These share their names with old ones, so only running the code finds them.
TOO_NEW_NAMESAKES = {
    "Blob.prototype": "bytes",
    "Iterator.prototype": "map filter take flatMap reduce forEach some every find includes join",
    "Response.prototype": "bytes",
    "URLSearchParams.prototype": "size",
    "globalThis": "Iterator scheduler navigation",
}
AGEING = "".join(
    f"delete {owner}.{name};"
    for owner, names in [*TOO_NEW.items(), *TOO_NEW_NAMESAKES.items()]
    for name in names.split()
)


@pytest.fixture
def visit_aged(visit, address):
    page = visit(None).page
    page.add_init_script(AGEING)

    def open_page(path):
        page.goto(f"{address}/{path}")
        assert page.evaluate("[typeof Map.groupBy, typeof [].keys().map]") == ["undefined"] * 2
        return Lab(page)

    return open_page


def test_no_script_names_a_function_that_is_too_new():
    calls = [
        {"prototype": ".", "window": ""}.get(owner.split(".")[-1], f"{owner}.") + name
        for owner, names in TOO_NEW.items()
        for name in names.split()
    ]
    pattern = re.compile(f"(?:{'|'.join(map(re.escape, calls))})[(.]")
    scripts = list((ROOT / "svmviz").rglob("*.js"))
    assert scripts
    assert [use for path in scripts for use in pattern.findall(path.read_text("utf-8"))] == []


def test_the_lab_steps_edits_and_paints_a_crowd(visit_aged):
    lab = visit_aged("?preset=moons").shows(points=40)
    lab.press("Home", *["ArrowRight"] * 3, *["ArrowDown"] * 4)
    now, afresh = lab.shows(step=3).drawn_now_and_afresh("plane")
    assert now == afresh
    lab.page.mouse.click(*lab.spot(0.1, 0.1))
    lab.shows(points=41).button("Table").click()
    expect(lab.part("table")).to_be_visible()
    X = np.random.default_rng(0).normal(size=(1400, 2)).round(2)
    lab.upload("crowd.csv", "\n".join(f"{a},{b},{a > b}" for a, b in X).encode())
    expect(lab.shows(points=1400).player.locator("canvas").first).to_be_visible()


def test_every_lesson_is_drawn(visit_aged):
    lesson = visit_aged(NAMES[0]).shows(status="ready")
    for name in NAMES:
        lesson.open_lesson(name)
        expect(lesson.player.locator(".main-svg:visible").first).to_be_visible()


def test_an_html_export_steps(visit_aged, address, tmp_path):
    run = svmviz.solve([[3, 3], [4, 3], [1, 1]], [1, 1, -1], kernel="linear")
    page = visit_aged("_stcore/health").page
    page.route(f"{address}/a.html", lambda route: route.fulfill(path=tmp_path / "a.html"))
    run.export(tmp_path / "a.html")
    player = visit_aged("a.html").shows(step=0)
    player.press("ArrowRight")
    assert player.shows(step=1).trace("plane", "boundary")
