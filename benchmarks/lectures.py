"""How soon the clicker shows a lecture's next stop, against an edit in the Lab in the same run.

python -m benchmarks.lectures
"""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.lab import edit_to_paint, open_moons, timed
from svmviz.course.lectures import SHIPPED
from tests.harness import PATIENCE, PROJECTOR, launch_browser, serving

STOP = "document.querySelector('.sv-presenter').dataset.stop"
ON_SHOW = 2500  # ms at each stop, which is less than any lecturer takes


def changes(page: Page, address: str) -> Iterator[tuple[float, float]]:
    """For each stop: by the clicker from the one before, and by a jump from afar."""
    page.goto(address)
    page.locator('.sv-presenter[aria-busy="false"]').wait_for(timeout=PATIENCE)
    stops = page.get_by_label("Go to a stop")
    count = stops.locator("option").count()
    for index in range(1, count):
        jump = partial(stops.select_option, index=(index + count // 2) % count)
        jumped = timed(page, "change", STOP, jump)
        stops.select_option(index=index)
        page.locator(f'.sv-presenter[data-stop="{index + 1}"]').wait_for()
        page.wait_for_timeout(ON_SHOW)
        page.keyboard.press("PageUp")  # to the last click of the stop before
        page.locator(f'.sv-presenter[data-stop="{index}"]').wait_for()
        page.wait_for_timeout(ON_SHOW)
        yield timed(page, "keydown", STOP, partial(page.keyboard.press, "PageDown")), jumped


def main() -> None:
    with sync_playwright() as playwright, serving() as app:
        browser = launch_browser(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        lab = open_moons(browser.new_page(viewport=PROJECTOR), app, 200, C=5, noise=0.2)
        print(
            "| Lecture | Median | Slowest | Jump | Lab edit | Ratios |\n|---|--:|--:|--:|--:|--:|"
        )
        for name in SHIPPED:
            with browser.new_page(viewport=PROJECTOR) as tab:
                clicks, jumps = zip(*changes(tab, f"{app}/?lecture={name}"), strict=True)
            edit = median(edit_to_paint(lab, []) for _ in range(7))
            times = median(clicks), max(clicks), median(jumps)
            cells = " | ".join(f"{time:.0f} ms" for time in (*times, edit))
            print(f"| {name} | {cells} | {', '.join(f'{time / edit:.2f}' for time in times)} |")


if __name__ == "__main__":
    main()
