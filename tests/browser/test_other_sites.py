"""Copying and uploading on plain http, inside another site's frame, and behind a proxy."""

import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from svmviz.content import text
from svmviz.export.browser import installed
from tests.harness import BRIEF_PAGES, PATIENCE, PLAYER, PROJECTOR, serving

pytestmark = [pytest.mark.browser, pytest.mark.hosts("app")]

SMALL = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"0,0,1\n1,1,0\n2,0,1\n3,3,0\n"}
UPLOADS = "**/_stcore/upload_file/**"


@pytest.fixture
def framed(browser, tmp_path):
    """Shows an address in a page at localhost, which to the browser is not 127.0.0.1's site."""

    def command(port):
        return [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]

    with (
        serving(command, cwd=tmp_path) as site,
        closing(browser.new_page(viewport=PROJECTOR)) as page,
    ):

        def show(address):
            frame = f'<iframe src="{address}" width="1340" height="740"></iframe>'
            (tmp_path / "index.html").write_text(frame)
            page.goto(site.replace("127.0.0.1", "localhost"))
            app = page.frame_locator("iframe")
            expect(app.locator(PLAYER)).to_have_attribute("data-points", "3", timeout=PATIENCE)
            return app

        yield show


def upload_error(app):
    expect(app.get_by_test_id("stFileChipIconError").first).to_be_visible(timeout=PATIENCE)
    zone = app.get_by_test_id("stFileUploaderDropzone")
    return zone.evaluate("zone => getComputedStyle(zone, '::after').content").strip('"')


@pytest.mark.parametrize("language", ["en", "zh"])
def test_in_a_frame_an_upload_blames_the_frame(framed, address, language):
    app = framed(f"{address}/?preset=textbook&lang={language}")
    app.locator('input[type="file"]').set_input_files(SMALL)
    assert upload_error(app) == text("upload.framed", language)


def test_the_documented_cookie_setting_lets_a_frame_upload(framed):
    cookie = {"SAME_SITE": "none", "PARTITIONED": "true"}
    with serving(env={f"STREAMLIT_SERVER_XSRF_COOKIE_{k}": v for k, v in cookie.items()}) as server:
        app = framed(f"{server}/?preset=textbook")
        app.locator('input[type="file"]').set_input_files(SMALL)
        expect(app.locator(PLAYER)).to_have_attribute("data-points", "4", timeout=PATIENCE)


def test_a_failed_upload_gives_its_cause_and_can_be_tried_again(visit):
    lab = visit("?preset=textbook").shows(points=3)
    causes = {403: "Allow cookies", 413: "a proxy", 502: "502", None: "Check the connection"}
    for count, (status, said) in enumerate(causes.items(), 1):
        lab.page.route(
            UPLOADS, lambda route, _, n=status: route.fulfill(status=n) if n else route.abort()
        )
        lab.upload(SMALL["name"], SMALL["buffer"])
        assert said in upload_error(lab.page)
        lab.page.unroute(UPLOADS)
        lab.upload("b.csv", SMALL["buffer"] + b"4,4,0\n" * count)
        expect(lab.shows(points=4 + count).page.get_by_test_id("stFileChip")).to_have_count(0)


def test_a_second_file_dropped_at_once_is_not_called_too_large(visit):
    page = visit("?preset=textbook").shows(points=3).page
    page.route(UPLOADS, lambda route: None)  # the first is still on its way
    files = page.evaluate_handle("""() => {
      const dragged = new DataTransfer();
      for (const name of ["a.csv", "b.csv"]) dragged.items.add(new File(["0,0,1"], name));
      return dragged;
    }""")
    page.get_by_test_id("stFileUploaderDropzone").dispatch_event("drop", {"dataTransfer": files})
    assert upload_error(page) == text("upload.too_many")


def pasted(context):
    with closing(context.new_page()) as page:
        page.set_content("<textarea></textarea>")
        page.locator("textarea").press("ControlOrMeta+v")
        return page.locator("textarea").input_value()


def copy_link(app, language="en"):
    """Returns the link that is shown."""
    app.locator('[data-ref="share"]').click(timeout=PATIENCE)
    dialog = app.get_by_role("dialog")
    dialog.get_by_text(text("share.presents", language)).click()
    expect(dialog.locator("code")).to_contain_text("present=1")
    dialog.get_by_role("button", name=text("share.copy", language)).click()
    return dialog.locator("code").inner_text()


@pytest.fixture(scope="module")
def classroom(browser):
    """A browser in which a made-up host is this machine, but is not trusted as localhost is."""
    flags = [
        *BRIEF_PAGES,
        "--host-resolver-rules=MAP classroom.test 127.0.0.1",
        "--no-proxy-server",
    ]
    path = next(installed(), None)
    with closing(browser.browser_type.launch(executable_path=path, args=flags)) as own:
        yield own.new_context(viewport=PROJECTOR)


@pytest.mark.parametrize(
    ("name", "language"), [("classroom.test", "en"), ("classroom.test", "zh"), ("127.0.0.1", "en")]
)
def test_share_copies_its_link(classroom, address, name, language):
    page, site = classroom.new_page(), address.replace("127.0.0.1", name)
    page.goto(f"{site}/?preset=textbook&lang={language}")
    assert page.evaluate("'clipboard' in navigator") == (name == "127.0.0.1")
    link = copy_link(page, language)
    expect(page.locator(".sv-copy output")).to_have_text(text("share.copied", language))
    assert link.startswith(site)
    assert pasted(classroom) == link
    page.close()


def test_share_copies_its_link_in_a_frame(framed, address, browser):
    app = framed(f"{address}/?preset=textbook")
    link = copy_link(app)
    expect(app.locator(".sv-copy output")).to_have_text(text("share.copied"))
    with closing(browser.new_context()) as context:
        assert pasted(context) == link


def test_a_link_that_cannot_be_copied_is_left_selected(visit):
    page = visit("?preset=textbook").shows(points=3).page
    page.evaluate("delete Navigator.prototype.clipboard; void (document.execCommand = () => false)")
    link = copy_link(page)
    expect(page.locator(".sv-copy output")).to_have_text(text("share.not_copied"))
    assert page.evaluate("String(getSelection())") == link
