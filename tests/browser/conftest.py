import os

import pytest
from playwright.sync_api import sync_playwright

from tests.harness import BRIEF_PAGES, PROJECTOR, Lab, launch_browser, serving


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        found = launch_browser(playwright, BRIEF_PAGES)
        if found is None:
            give_up = pytest.fail if os.environ.get("SVMVIZ_REQUIRE_TOOLS") else pytest.skip
            give_up("the browser tests need an installed Chromium, Chrome or Edge")
        yield found
        found.close()


@pytest.fixture(scope="session")
def address(browser):
    with serving() as served:
        yield served


@pytest.fixture(scope="session")
def usual_context(browser, address):
    """Shared, so that Streamlit's and Plotly's code is fetched and compiled once."""
    context = browser.new_context(viewport=PROJECTOR)
    context.new_page().goto(f"{address}/_stcore/health")  # keeps the site's process alive
    return context


@pytest.fixture
def visit(browser, usual_context, address):
    """Opens a tab, which is blank if `path` is None.

    The test fails on any script error, traceback or outside request.
    """
    pages, faults = [], []

    def open_page(path="", server=address, has_clock=False, **options):
        is_usual = server == address and not (options or has_clock)
        page = (
            usual_context.new_page()
            if is_usual
            else browser.new_page(**{"viewport": PROJECTOR} | options)
        )
        if has_clock:
            page.clock.install()
        page.on("pageerror", lambda error: faults.append(error.stack))
        ours = (server, "data:", "blob:")
        page.on(
            "request", lambda request: request.url.startswith(ours) or faults.append(request.url)
        )
        if path is not None:
            page.goto(f"{server}/{path}")
        pages.append(page)
        return Lab(page)

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        if page.context is usual_context:
            kept = {"origin": address, "storageTypes": "local_storage"}
            usual_context.new_cdp_session(page).send("Storage.clearDataForOrigin", kept)
        page.close()
    assert faults == []
