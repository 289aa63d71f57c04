import contextlib
import os
import re
import shutil
import subprocess
import sys

import pytest

from svmviz.hosts.browser.building.site import build
from tests.engines.browsers import ENGINES, HERE, NotInstalled, browser
from tests.engines.visitor import NOTES_ERRORS, Visitor

SUB_PATH = "some/path/"


@contextlib.contextmanager
def serving(folder):
    command = [sys.executable, "-u", "-m", "http.server", "--bind", HERE, "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:
        try:
            yield re.search(r"http://[\d.:]+/", process.stdout.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def web_root(tmp_path_factory):
    """A folder with the site some way down. SVMVIZ_SITE names a site that is built already."""
    root = tmp_path_factory.mktemp("web")
    if built := os.environ.get("SVMVIZ_SITE"):
        shutil.copytree(built, root / SUB_PATH)
    else:
        build(root / SUB_PATH)
    for page in root.rglob("index.html"):
        before, script, after = page.read_text("utf-8").partition("<script")
        page.write_text(before + NOTES_ERRORS + script + after, "utf-8")
    return root


@pytest.fixture(params=ENGINES)
def driver(request):
    with contextlib.ExitStack() as stack:
        try:
            started = stack.enter_context(browser(request.param))
        except NotInstalled as missing:
            pytest.skip(f"{request.param} cannot be driven: {missing}")
        yield started


@pytest.fixture
def server():
    """Closing it stops the site's server."""
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def visitor(driver, server, request):
    root = request.getfixturevalue("web_root")  # only now, so that a skipped test builds nothing
    return Visitor(driver, server.enter_context(serving(root)) + SUB_PATH)
