"""Starts the app and a browser, for the browser tests and the benchmarks."""

import contextlib
import math
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Error, TimeoutError, expect

from svmviz.content import text
from svmviz.course.prose import prose
from svmviz.export.browser import FLAGS, installed

ROOT = Path(__file__).parent.parent
PROJECTOR = {"width": 1366, "height": 768}
PLAYER = "[data-svmviz-player]"
PATIENCE = 45_000  # ms, which a busy machine can need
# A test's page lasts a second or two. So pages share their compiled scripts, and none is optimised.
BRIEF_PAGES = [
    "--process-per-site",
    "--disable-features=ScriptStreaming",
    "--js-flags=--no-flush-bytecode --no-maglev --no-turbofan",
]

# What Plotly has drawn, without the names that it makes up for each drawing.
DRAWING = """(plot) => [...plot.querySelectorAll(".scatterlayer :is(path, text)")]
  .map((shape) => [shape.getAttribute("d"), shape.getAttribute("transform"), shape.style.fill,
    shape.getAttribute("x"), shape.getAttribute("y"), shape.textContent].join())
  .filter((shape) => !shape.startsWith("M0,0Z"))"""
DRAW_AFRESH = """async (plot) => {
  await Plotly.newPlot(plot, structuredClone(plot.data), plot.layout, { staticPlot: true });
}"""
# After a frame, in which a key or a click that has just been sent makes the player busy.
SHOWS = """(wanted) => {
  const player = document.querySelector("[data-svmviz-player]");
  const { hasWaited } = wanted;
  wanted.hasWaited = true;
  const awaitsPython = player?.matches("[data-python] :not([data-live])");
  return hasWaited && player?.ariaBusy === "false" && (wanted.early || !awaitsPython)
    && Object.entries(wanted.state).every(([name, value]) => player.dataset[name] === value);
}"""
AT_REST = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const unfinished = '[data-testid="stSkeleton"], [data-stale="true"], [aria-busy="true"], '
    + '.sv-loading, [data-testid="stSidebar"] [data-svmviz-dock]:empty';
  return all(':is([data-test-script-state="notRunning"], [data-python="ready"]) :is(h1, h2)').length
    && !all(unfinished).length
    && all(".st-key-paper-sheet, .st-key-statement").every((part) => part.querySelector("section"));
}"""


def launch_browser(playwright, flags=()):
    """An installed Chromium, Chrome or Edge, or None."""
    for path in (*installed(), Path(playwright.chromium.executable_path)):
        with contextlib.suppress(Error):
            return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
    return None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command=None, cwd=ROOT, env=None, port=None, is_checked=True):
    """Runs the app on loopback and yields its address. `command(port)` runs another server."""
    port = port or free_port()
    svmviz = [sys.executable, "-m", "svmviz", "--no-browser", "--port", str(port)]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        process = subprocess.Popen(
            command(port) if command else svmviz,
            cwd=cwd,
            env=os.environ | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            _wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            process.wait(30)
            log.seek(0)
            output = log.read()
            assert not is_checked or "Traceback" not in output, output


def serving_files(folder, port=None):
    """The plainest of static hosts."""
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1"]
    # It would report each download that a closing page breaks off.
    return serving(lambda port: [*command, str(port)], folder, port=port, is_checked=False)


def server_at(address):
    """The process that `serving` started for this address."""
    port = address.rpartition(":")[2]
    return next(child for child in psutil.Process().children() if port in child.cmdline())


def eventually(holds, seconds=PATIENCE / 1000):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)


def _wait_for_port(port, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")


class Lab:
    """The Lab as a user meets it."""

    def __init__(self, page, server=None, host="app"):
        self.page, self._server, self.host = page, server, host
        self.sidebar = page.locator('[data-testid="stSidebar"], #sidebar')
        self.player = page.locator(PLAYER)
        self.plane = page.locator("[data-svmviz-plane]")

    def load(self, path):
        """`path` is as the app has it, such as ?preset=xor or smo?part=alone."""
        page, mark, query = path.partition("?")
        if self.host == "site":
            page = "" if page == "start" else f"{page or 'lab'}/"
        self.page.goto(f"{self._server}/{page}{mark}{query}")
        return self

    def path(self, pattern=""):
        """Waits until the address, as the app would have it, matches."""

        def as_in_the_app():
            url = self.page.evaluate("location.href").removeprefix(f"{self._server}/")
            return re.sub(r"^lab/|^(\w+)/", r"\1", url)

        eventually(lambda: re.search(pattern, as_in_the_app()))
        return as_in_the_app()

    def shows(self, early=False, **state):
        """Waits until nothing is pending and the player's data attributes have these values.

        Unless `early`, it also waits for the site's Python.
        """
        wanted = {name: str(value) for name, value in state.items()}
        try:
            self.page.wait_for_function(
                SHOWS, arg={"state": wanted, "early": early}, timeout=PATIENCE
            )
        except TimeoutError:
            found = self.player.evaluate_all("all => all.map((each) => ({ ...each.dataset }))")
            raise AssertionError(f"wanted {wanted} at rest, and found {found}") from None
        return self

    def rests(self):
        """Waits until the host has drawn the whole page, and every component has its reply."""
        self.page.wait_for_function(AT_REST, timeout=PATIENCE)
        return self

    def go_to(self, *links):
        """Through the menu."""
        for name in links:
            self.sidebar.get_by_role("link", name=name).click()
        return self

    def open_lesson(self, name, language="en"):
        """Through the course's menu, which is much quicker than loading the page."""
        self.sidebar.locator(f'a[href="{name}"], a[data-page="{name}"]').last.click()
        expect(self.part("title")).to_have_text(prose(name, language).title, timeout=PATIENCE)
        return self.shows(status="ready")

    def speak(self, language):
        """Streamlit has radio buttons where the site has plain ones."""
        self.sidebar.get_by_text(text("language.name", language), exact=True).click()
        return self

    def open_case(self, title):
        self.page.locator("button, a").filter(has_text=title).click(timeout=PATIENCE)
        return self

    def in_mode(self, name):
        self.part("modes").get_by_role("button", name=name).click()
        return self.shows(mode=name.lower())

    def count(self, name):
        return int(self.player.get_attribute(f"data-{name}"))

    def part(self, name):
        return self.player.locator(f'[data-ref="{name}"]')

    def button(self, name):
        return self.player.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def spot(self, across, down):
        """The pixel at these shares of the plane's width and height."""
        box = self.plane.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def pixel_of(self, x, y):
        layout = "element => [element.layout.xaxis.range, element.layout.yaxis.range]"
        (left, right), (low, high) = self.panel("plane").evaluate(layout)
        return self.spot((x - left) / (right - left), (high - y) / (high - low))

    def panel(self, name):
        return self.player.locator(f'[data-panel="{name}"]')

    def trace(self, panel, name):
        """The (x, y) pairs that Plotly holds for a trace."""
        find = "(element, name) => element.data.find(trace => trace.name === name)"
        trace = self.panel(panel).evaluate(find, name)
        return [(x, y) for x, y in zip(trace["x"], trace["y"], strict=True) if x is not None]

    def eye(self, name):
        """Where the camera of a figure in three dimensions is."""
        return self.panel(name).evaluate("plot => plot._fullLayout.scene._scene.getCamera().eye")

    def turn(self, name, across, down):
        """By a drag from its top. Plotly ignores one in the moment that it sets a scene up."""
        box, before, mouse = self.panel(name).bounding_box(), self.eye(name), self.page.mouse
        x, y = box["x"] + 200, box["y"] + 20

        def has_turned():
            mouse.move(x, y)
            mouse.down()
            mouse.move(x + across, y + down, steps=4)
            mouse.up()
            return math.dist(self.eye(name).values(), before.values()) > 0.1

        eventually(has_turned)

    def drawn_now_and_afresh(self, name):
        """A panel's shapes as they stand, and after Plotly has drawn its data from scratch."""
        now = self.panel(name).evaluate(DRAWING)
        self.panel(name).evaluate(DRAW_AFRESH)
        return now, self.panel(name).evaluate(DRAWING)

    def choose(self, label, option):
        """In one of the player's lists, or of Streamlit's."""
        field = self.page.get_by_role("combobox", name=label)
        if field.evaluate("field => field.tagName") == "SELECT":
            expect(field).to_contain_text(option)
            matches = field.get_by_role("option", name=option).all_text_contents()
            field.select_option(label=min(matches, key=len))
            return
        field.click()
        self.page.get_by_role("listbox").get_by_role("option", name=option).click()

    def type_number(self, label, value):
        box = self.page.get_by_role("spinbutton", name=label, exact=True)
        box.fill(str(value))
        box.press("Enter")

    def upload(self, name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.locator('input[type="file"]').set_input_files(file)
