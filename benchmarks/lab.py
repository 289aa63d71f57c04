"""The Lab in a real browser, against a plain `st.plotly_chart` rerun in the same run.

python -m benchmarks.lab
"""

import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, expect, sync_playwright

from svmviz.launch import LOOPBACK, server_command
from tests.harness import PATIENCE, PLAYER, PROJECTOR, Lab, launch_browser, serving

REPEATS = 15
PAUSE = 700  # ms between actions, as a person would leave

# From the input event's own time stamp until the frame that shows the change has been painted.
STOPWATCH = """([eventName, reading]) => {
  const read = new Function(`return ${reading}`), before = read();
  window.stopwatch = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("nothing changed")), 10000);
    let start;
    const options = { once: true, capture: true };
    addEventListener(eventName, (event) => (start = event.timeStamp), options);
    const watcher = new MutationObserver(() => {
      if (read() === before || read() === undefined) return;
      watcher.disconnect();
      const stop = () => setTimeout(() => resolve(performance.now() - start));
      // The player draws inside the browser's frame; the plain page draws before one.
      reading.includes("dataset") ? stop() : requestAnimationFrame(stop);
    });
    watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
  });
}"""
FRAME_RATE = """(selector) => new Promise((resolve) => {
  const player = document.querySelector(selector), start = performance.now();
  const first = Number(player.dataset.step);
  const rate = () => (Number(player.dataset.step) - first) / ((performance.now() - start) / 1000);
  setTimeout(() => resolve(rate()), 10000);
})"""


def timed(page: Page, event: str, reading: str, action: Callable[[], None]) -> float:
    page.wait_for_timeout(PAUSE)
    page.evaluate(STOPWATCH, [event, reading])
    action()
    return float(page.evaluate("window.stopwatch"))


def plain_rerun(browser: Browser, address: str, size: int) -> float:
    with browser.new_page(viewport=PROJECTOR) as page:
        page.goto(f"{address}/?size={size}")
        expect(page.locator(".gtitle")).to_be_visible(timeout=PATIENCE)
        title = "document.querySelector('.gtitle')?.textContent"
        button = page.get_by_role("button", name="Next")
        return median(timed(page, "pointerup", title, button.click) for _ in range(REPEATS))


def open_moons(page: Page, address: str, size: int, C: float, noise: float) -> Lab:
    page.goto(f"{address}/?preset=moons")
    lab = Lab(page).shows(status="optimal")
    for label, value in (("Points", size), ("Noise", noise), ("C, typed", C)):
        lab.type_number(label, value)
        page.wait_for_timeout(PAUSE)
    lab.shows(points=size, status="optimal").player.focus()
    return lab


def attribute(name: str) -> str:
    return f"document.querySelector('{PLAYER}').dataset.{name}"


def key_to_paint(lab: Lab) -> float:
    lab.press("Home")
    lab.shows(step=0)
    return median(
        timed(lab.page, "keydown", attribute("step"), lambda: lab.press("ArrowRight"))
        for _ in range(REPEATS)
    )


def playback(lab: Lab) -> float:
    assert lab.count("steps") > 650, "the run would end before the measurement"
    lab.part("speed").select_option("60")
    lab.press("Home")
    lab.shows(step=0).button("Play").click()
    return float(lab.page.evaluate(FRAME_RATE, PLAYER))


def edit_to_paint(lab: Lab) -> tuple[float, int]:
    """Adds a point and takes it back, so that every edit is timed on a run of similar length."""
    times, steps = [], []
    for repeat in range(REPEATS):
        spot = lab.spot(0.1 + 0.02 * repeat, 0.9)
        click = lambda spot=spot: lab.page.mouse.click(*spot)  # noqa: E731
        times.append(timed(lab.page, "pointerup", attribute("points"), click))
        assert lab.player.get_attribute("data-status") == "optimal"
        steps.append(lab.count("steps"))
        lab.button("Undo").click()
        lab.shows(points=200)
    return median(times), int(median(steps))


def plain_command(port: int) -> list[str]:
    """The Lab's own server options, so that only the page differs."""
    command = server_command(LOOPBACK, port, open_browser=False)
    command[command.index("run") + 1] = str(Path(__file__).with_name("plain_app.py"))
    return command


def report(measure: str, size: int, ours: float, peer: float, unit: str) -> None:
    print(f"| {measure} | {size} | {ours:.3g} {unit} | {peer:.3g} {unit} | {ours / peer:.2f} |")


def main() -> None:
    with sync_playwright() as playwright, serving() as app, serving(plain_command) as plain:
        browser = launch_browser(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        print("| Measure | Points | svmviz | Plain rerun | Ratio |\n|---|--:|--:|--:|--:|")
        peers = {}
        for size in (40, 200):
            peers[size] = peer = plain_rerun(browser, plain, size)
            with browser.new_page(viewport=PROJECTOR) as page:
                lab = open_moons(page, app, size, C=1000, noise=0.4)
                key, rate = key_to_paint(lab), playback(lab)
            report("Key to painted step", size, key, peer, "ms")
            report("Playback", size, rate, 1000 / peer, "frames/s")
        for C, noise in ((5, 0.2), (5000, 0.4)):
            with browser.new_page(viewport=PROJECTOR) as page:
                edit, steps = edit_to_paint(open_moons(page, app, 200, C, noise))
            report(f"Edit to repainted solution, {steps:,} steps", 200, edit, peers[200], "ms")


if __name__ == "__main__":
    main()
