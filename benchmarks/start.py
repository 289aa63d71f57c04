"""From starting the server to the first picture, against a Streamlit page with one Plotly chart.

python -m benchmarks.start
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.lab import plain_command
from tests.harness import PATIENCE, PLAYER, PROJECTOR, launch_browser, serving

ROUNDS = 5


def first_picture(
    browser: Browser, command: Callable[[int], list[str]] | None, picture: str
) -> float:
    with browser.new_page(viewport=PROJECTOR) as page:  # with an empty cache
        start = time.perf_counter()
        with serving(command) as address:
            page.goto(address, wait_until="commit")
            page.wait_for_function(
                "it => document.querySelector(it)", arg=picture, timeout=PATIENCE
            )
            return time.perf_counter() - start


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        ours = partial(first_picture, browser, None, f'{PLAYER}[data-status="optimal"]')
        peer = partial(
            first_picture, browser, partial(plain_command, app="one_chart_app.py"), ".point"
        )
        ours()  # warms Numba's cache
        own, theirs = map(median, zip(*((ours(), peer()) for _ in range(ROUNDS)), strict=True))
    print(f"svmviz {own:.2f} s, one chart {theirs:.2f} s, ratio {own / theirs:.2f}")


if __name__ == "__main__":
    main()
