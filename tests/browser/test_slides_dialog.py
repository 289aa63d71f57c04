"""Export, on a lesson's page."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SLOW = 120_000


@pytest.mark.hosts("app")
def test_exporting_a_lesson(visit):
    lesson = visit("soft_margin?part=dual").shows(part="dual", status="ready")
    page, dialog = lesson.page, lesson.page.get_by_role("dialog")
    download = dialog.get_by_role("button", name="Download")

    lesson.button("Export").click()
    lesson.choose("What to export", "The whole course")
    expect(dialog).to_contain_text(re.compile(r"\d\d parts"))
    dialog.get_by_role("button", name="Make the PowerPoint deck").click()
    expect(dialog).to_contain_text("Making the PowerPoint deck")
    lesson.press("Escape")
    lesson.sidebar.get_by_role("button", name="Cancel").click()
    expect(lesson.sidebar).not_to_contain_text("Making")

    lesson.button("Export").click()
    dialog.get_by_text("GIF animation").click()
    expect(dialog).to_contain_text(re.compile("Figure 1 of 2 .* sweeping “C”"))
    lesson.choose("Animation", "μ")
    expect(dialog).to_contain_text(re.compile("Figure 2 of 2 .* sweeping “μ"))
    expect(dialog.get_by_text("Live numbers")).to_have_count(0)

    dialog.get_by_text("Beamer", exact=True).click()
    lesson.choose("What to export", "This part")
    expect(dialog).to_contain_text("1 part.")
    dialog.get_by_role("button", name="Make the Beamer source").click()
    expect(download).to_be_visible(timeout=SLOW)
    dialog.get_by_text("Live numbers").click()  # the file is not of these choices
    expect(download).to_have_count(0)
    dialog.get_by_text("Live numbers").click()
    expect(download).to_be_visible()

    lesson.press("Escape")
    points = lesson.count("points")
    page.mouse.click(*lesson.spot(0.1, 0.1))
    lesson.shows(points=points + 1)
    lesson.button("Export").click()  # nor of these points
    expect(dialog.get_by_role("button", name="Make the Beamer source")).to_be_visible()
    expect(download).to_have_count(0)

    lesson.press("Escape")
    lesson.open_lesson("margin")
    expect(lesson.sidebar.get_by_role("button", name="✕")).to_be_in_viewport(ratio=1)
    with page.expect_download() as saved:
        lesson.sidebar.get_by_role("button", name="Download").click()
    assert saved.value.suggested_filename == "soft-margin-dual.zip"
    with ZipFile(saved.value.path()) as archive:
        assert r"\begin{frame}" in archive.read("slides.tex").decode()


@pytest.mark.hosts("site")
def test_the_site_says_how_to_get_slides(visit):
    lesson = visit("kkt").shows(status="ready")
    lesson.button("Export").click()
    dialog = lesson.page.get_by_role("dialog")
    expect(dialog).to_contain_text("svmviz export --lesson kkt -o slides.pptx")
    expect(dialog).to_contain_text("Copy LaTeX")
