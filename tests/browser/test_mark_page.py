import pytest
from playwright.sync_api import expect

from svmviz.exercises.homework_file import to_file
from tests.exercises.marked_class import a_set, as_csv, key_rows, rows_in
from tests.harness import PATIENCE

pytestmark = pytest.mark.browser

NAMES = ("**Student** $1$ :smile:", "<b>Student</b> 2", "Student 3")


@pytest.mark.hosts("app")
def test_a_class_is_marked_and_its_names_stay_text(visit):
    saved, page = a_set(3, ("line",), students=NAMES), visit("mark").page
    rows = key_rows(saved)
    rows[1]["line_b"], rows[2]["line_width"] = "2-Jan", "99"

    def upload(key, data):
        file = {"name": "file", "mimeType": "text/plain", "buffer": data}
        page.locator(f".st-key-mark-{key} input[type=file]").set_input_files(file)

    upload("set", as_csv(rows))
    expect(page.get_by_role("alert").last).to_contain_text("homework.json", timeout=PATIENCE)
    upload("set", to_file(saved))
    upload("responses", as_csv(rows))
    expect(page.get_by_text("Marked 2 of 3.")).to_be_visible(timeout=PATIENCE)
    unmarked = page.get_by_role("region", name="Not marked: 1")
    expect(unmarked).to_contain_text(NAMES[1])
    expect(unmarked).to_contain_text("Row 3: line_b has “2-Jan”")
    expect(page.get_by_role("region", name="Each student")).to_contain_text(NAMES[0])
    with page.expect_download() as download:
        page.get_by_role("button", name="Download marks.csv").click()
    marks = rows_in(download.value.path().read_bytes())
    assert [(row["score"], row["first_slip"]) for row in marks] == [
        ("5", ""),
        ("", ""),
        ("4", "line_width"),
    ]
