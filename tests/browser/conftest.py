import os

import pytest
from playwright.sync_api import sync_playwright

from tests.harness import PROJECTOR, Lab, launch_browser, serving


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        found = launch_browser(playwright)
        if found is None:
            give_up = pytest.fail if os.environ.get("SVMVIZ_REQUIRE_TOOLS") else pytest.skip
            give_up("the browser tests need an installed Chromium, Chrome or Edge")
        yield found
        found.close()


@pytest.fixture(scope="session")
def address(browser):
    with serving() as served:
        yield served


@pytest.fixture
def visit(browser, address):
    """Opens a page. The test fails on any script error, traceback or outside request."""
    pages, faults = [], []

    def open_page(path="", server=address, **options):
        page = browser.new_page(**{"viewport": PROJECTOR} | options)
        page.on("pageerror", lambda error: faults.append(error.stack))
        ours = (server, "data:", "blob:")
        page.on(
            "request", lambda request: request.url.startswith(ours) or faults.append(request.url)
        )
        page.goto(f"{server}/{path}")
        pages.append(page)
        return Lab(page)

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert faults == []
