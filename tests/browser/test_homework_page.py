import re
import zipfile

import pypdfium2
import pytest
from playwright.sync_api import expect

from svmviz.exercises.homework_file import PLACE, read_set
from tests.harness import PATIENCE

pytestmark = [pytest.mark.browser, pytest.mark.hosts("app")]


def test_the_drawn_seed_survives_a_reload_and_reaches_no_address(visit):
    lab = visit("homework")
    page, box = lab.page, lab.page.get_by_role("textbox", name="Seed")
    expect(box).to_have_value(re.compile(r"^\d{18}$"), timeout=PATIENCE)
    seed = lab.rests() and box.input_value()
    page.reload()
    expect(box).to_have_value(seed, timeout=PATIENCE)
    assert seed not in page.url
    page.get_by_role("button", name="Check the SMO steps").click()
    expect(page).to_have_url(re.compile(r"/mistake\?problem=1\.step\.[\w-]+$"), timeout=PATIENCE)
    page.get_by_role("button", name="Other problems").click()
    expect(box).to_have_value("")


def test_each_student_of_a_roster_has_paper_of_their_own(visit):
    lab = visit("homework?seed=4")
    page = lab.page
    page.get_by_role("combobox", name="Kinds of problem").click(timeout=PATIENCE)
    for title in ("Slack, hinge loss", "The tube of"):
        page.keyboard.type(title)
        page.get_by_role("option", name=title).click()
        expect(page.locator(".sv-sheet")).to_contain_text(title, timeout=PATIENCE)
    page.keyboard.press("Escape")
    lab.upload("class.csv", b"Name\nStudent One\nStudent Two\nStudent Three\n")
    expect(page.get_by_text("Column taken: Name")).to_be_visible()
    page.get_by_role("button", name="Make the set").click()
    with page.expect_download(timeout=120_000) as saving:
        page.get_by_role("button", name="Download the set of 3").click(timeout=120_000)
    assert saving.value.suggested_filename == "homework.zip"
    with zipfile.ZipFile(saving.value.path()) as archive:
        saved = read_set(archive.read(PLACE))
        whole, third = (
            [
                each.get_textpage().get_text_range()
                for each in pypdfium2.PdfDocument(archive.read(name))
            ]
            for name in ("all-sheets.pdf", "sheets/sheet-03.pdf")
        )
    assert [each.kind for each in saved.sheets[2].questions] == ["step", "slack", "tube"]
    assert len(third) == 3
    assert all("Student Three" in words for words in third)
    assert (whole[8:], whole[3], whole[7]) == ([*third, ""], "", "")
