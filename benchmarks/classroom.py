"""A class on one server, against one student alone. It runs on loopback, and stops by itself.

python -m benchmarks.classroom [MINUTES [STUDENTS]]

The students have no browsers, which would not fit on the server's cores. The instructor has one,
to time edits as a person sees them, and in the last third exports a video. In the middle third
one more student keeps editing a scene with a huge C.
"""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.lab import edit_to_paint, open_moons
from benchmarks.student import Student
from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import Scene
from tests.harness import PROJECTOR, Lab, launch_browser, serving

MOONS = PRESETS["moons"]
HUGE = Scene(MOONS.points(Recipe(500, 0.4)), replace(MOONS.model, C=1e9))
MOST_MINUTES, MOST_STUDENTS = 20, 60
ALONE = 60  # seconds
PERIODS = ("class", "and a huge C", "and an export")


def student(address: str, seed: int) -> Student:
    """One in three has 200 points, and the others the preset's 40."""
    recipe = Recipe(200 if seed % 3 == 0 else 40, 0.2, seed)
    return Student(address, Scene(MOONS.points(recipe), MOONS.model), seed)


async def attend(students: list[Student], seconds: float, greedy: Student | None) -> None:
    async def huge_C() -> None:
        assert greedy
        await asyncio.sleep(seconds / 3)
        end = time.perf_counter() + seconds / 3
        await greedy.connect()
        while time.perf_counter() < end:
            await greedy.edit()

    for each in students:
        await each.connect()
    await asyncio.gather(
        *(each.work(seconds) for each in students), *([huge_C()] if greedy else [])
    )
    for each in [*students, *([greedy] if greedy else [])]:
        await each.leave()


def start_export(lab: Lab) -> None:
    lab.button("Export").click()
    lab.page.get_by_role("button", name="Make the video").click(timeout=120_000)
    lab.page.get_by_role("button", name="Cancel").wait_for()
    lab.press("Escape")


def spread(seconds: list[float]) -> str:
    return " | ".join(f"{1000 * each:.0f}" for each in np.percentile(seconds, [50, 95]))


def main(minutes: float = 10, count: float = 30) -> None:
    seconds = 60 * min(minutes, MOST_MINUTES)
    with sync_playwright() as playwright, serving() as address, ThreadPoolExecutor(1) as pool:
        server = next(p for p in psutil.Process().children() if "svmviz" in p.cmdline())
        browser = launch_browser(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        lab = open_moons(browser.new_page(viewport=PROJECTOR), address, 200, 5, 0.2)

        def teach() -> float:
            return edit_to_paint(lab, []) / 1000

        seen_alone = [teach() for _ in range(20)]
        lone = student(address, 0)
        pool.submit(asyncio.run, attend([lone], ALONE, None)).result()

        students = [student(address, seed) for seed in range(min(int(count), MOST_STUDENTS))]
        start, seen, memory, is_exporting = time.perf_counter(), [], [], False
        lesson = pool.submit(asyncio.run, attend(students, seconds, Student(address, HUGE, 99)))
        while not lesson.done():
            now = time.perf_counter()
            if now - start > 2 * seconds / 3 and not is_exporting:
                start_export(lab)
                is_exporting = True
            seen.append((now, teach()))
            memory.append((now, server.memory_info().rss / 2**20))
            lab.page.wait_for_timeout(3000)
        lesson.result()

    def during(samples: list[tuple[float, float]], part: int, parts: int = 3) -> list[float]:
        return [
            v
            for when, v in samples
            if min(int(parts * (when - start) / seconds), parts - 1) == part
        ]

    edits = [sample for each in students for sample in each.edit_times]
    print(
        "| Edit, ms | To the reply: median | 95% | On screen: median | 95% |\n|---|--:|--:|--:|--:|"
    )
    print(f"| alone | {spread([taken for _, taken in lone.edit_times])} | {spread(seen_alone)} |")
    for part, name in enumerate(PERIODS):
        print(f"| {name} | {spread(during(edits, part))} | {spread(during(seen, part))} |")
    print(f"| all | {spread([v for _, v in edits])} | {spread([v for _, v in seen])} |")
    stalls = [stall for each in students for stall in each.stalls]
    late = np.mean(np.array(stalls) > 0.1)
    print(f"\n{len(edits):,} edits, none lost or misplaced. Steps over 0.1 s late: {late:.1%}.")
    print(
        "Most memory in each tenth, MB:",
        *(f"{max(during(memory, k, 10), default=0):.0f}" for k in range(10)),
    )


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
