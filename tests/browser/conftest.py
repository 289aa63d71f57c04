"""A test that uses `visit` runs against the app and against the site, unless `hosts` marks it."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.harness import BRIEF_PAGES, PROJECTOR, Lab, launch_browser, serving, serving_files

HOSTS = {"app": "app", "site": pytest.param("site", marks=pytest.mark.site)}


def pytest_generate_tests(metafunc):
    if "visit" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("hosts")
        metafunc.parametrize("host", [HOSTS[name] for name in (marker.args if marker else HOSTS)])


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
def app_address(browser):
    with serving() as served:
        yield served


@pytest.fixture(scope="session")
def site_address(browser, built_site):
    """Under a sub-path."""
    with serving_files(built_site.parent) as served:
        yield f"{served}/{built_site.name}"


@pytest.fixture
def host():
    return "app"


@pytest.fixture
def address(request, host):
    return request.getfixturevalue(f"{host}_address")


@pytest.fixture(scope="session")
def usual_contexts():
    """One for each host, so that its code is fetched and compiled once."""
    return {}


@pytest.fixture
def visit(browser, usual_contexts, host, address):
    """Opens a tab, at a path as the app has it. The tab is blank if that is None.

    The test fails on any script error, traceback or outside request.
    """
    pages, faults = [], []
    usual = {"viewport": PROJECTOR, "service_workers": "block"}
    if host not in usual_contexts:
        usual_contexts[host] = browser.new_context(**usual)
        idle = "_stcore/health" if host == "app" else "third-party-notices.txt"
        usual_contexts[host].new_page().goto(f"{address}/{idle}")  # keeps their process alive
    context = usual_contexts[host]

    def open_page(path="", server=address, has_clock=False, **options):
        is_usual = server == address and not (options or has_clock)
        page = context.new_page() if is_usual else browser.new_page(**usual | options)
        if has_clock:
            page.clock.install()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Traceback" in said.text and faults.append(said.text))
        ours = (server, "data:", "blob:")
        page.on(
            "request", lambda request: request.url.startswith(ours) or faults.append(request.url)
        )
        pages.append(page)
        lab = Lab(page, server, host)
        return lab if path is None else lab.load(path)

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        if page.context is context:
            kept = {"origin": "/".join(address.split("/")[:3]), "storageTypes": "local_storage"}
            context.new_cdp_session(page).send("Storage.clearDataForOrigin", kept)
        page.close()
    assert faults == []
