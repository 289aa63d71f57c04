"""How soon each lesson answers its controls, against an edit in the Lab in the same run.

python -m benchmarks.lessons [LESSON ...]
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.lab import attribute, edit_to_paint, open_moons, timed
from svmviz.course.contents import NAMES, lesson
from tests.harness import PROJECTOR, Lab, launch_browser, serving

TURNS = 5


def next_change(page: Lab) -> Callable[[], None] | None:
    """Moves the part's last slider by one stop, or else its first choice or switch."""
    controls = page.part("controls")
    if (sliders := controls.get_by_role("slider")).count():
        has_room = sliders.last.evaluate("slider => slider.valueAsNumber < Number(slider.max)")
        return partial(sliders.last.press, "ArrowRight" if has_room else "ArrowLeft")
    others = controls.locator('[aria-pressed="false"], [type="checkbox"]')
    return partial(others.first.press, "Space") if others.count() else None


def part_times(page: Lab, name: str) -> Iterator[tuple[float, str]]:
    for part in lesson(name).parts:
        page.part("parts").locator(f'[value="{part.name}"]').click()
        page.shows(part=part.name)
        if next_change(page):
            changes = (next_change(page) for _ in range(TURNS))
            times = [timed(page.page, "keydown", attribute("rev"), act) for act in changes if act]
            yield median(times), part.name


def main() -> None:
    with sync_playwright() as playwright, serving() as app:
        browser = launch_browser(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        lab = open_moons(browser.new_page(viewport=PROJECTOR), app, 200, C=5, noise=0.2)
        print("| Lesson | Median part | Slowest part | Lab edit | Ratios |\n|---|--:|--:|--:|--:|")
        for name in sys.argv[1:] or NAMES:
            with browser.new_page(viewport=PROJECTOR) as tab:
                tab.goto(f"{app}/{name}")
                times = sorted(part_times(Lab(tab).shows(status="ready"), name))
            edit = median(edit_to_paint(lab, []) for _ in range(7))
            usual, (slowest, part) = median(time for time, _ in times), times[-1]
            cells = f"{usual:.0f} ms | {slowest:.0f} ms ({part}) | {edit:.0f} ms"
            print(f"| {name} | {cells} | {usual / edit:.2f}, {slowest / edit:.2f} |")


if __name__ == "__main__":
    main()
