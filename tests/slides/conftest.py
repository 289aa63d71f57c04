import asyncio
import os

import pytest

from svmviz.export.browser import installed


def pytest_runtest_setup(item):
    """Before any fixture, since those that write a deck start a browser of their own."""
    if item.get_closest_marker("browser") and not any(installed()):
        give_up = pytest.fail if os.environ.get("SVMVIZ_REQUIRE_TOOLS") else pytest.skip
        give_up("writing slides needs an installed Chromium, Chrome or Edge")


@pytest.fixture(scope="module", autouse=True)
def _no_running_loop():
    """tests/browser leaves its event loop marked as running, and a writer needs its own."""
    theirs = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(theirs)
