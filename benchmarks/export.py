"""Time a video against kaleido and watch its memory. Then time a lesson's deck against a video.

Run it with `python -m benchmarks.export`, and add `decks` for the second part alone.
"""

import asyncio
import contextlib
import statistics
import sys
import time

import kaleido
import psutil

import svmviz
from svmviz.course.contents import NAMES
from svmviz.course.outline import passages
from svmviz.decks.lecture_deck import lesson_lecture
from svmviz.decks.plan import LecturePlan
from svmviz.export.browser import installed
from svmviz.export.job import Export, Exportable
from svmviz.export.options import Options
from svmviz.export.plan import RunPlan
from svmviz.export.shots import shots
from svmviz.export.slides.order import DeckOptions
from svmviz.model.presets import PRESETS

FRAMES = 100
LENGTHS = (100, 400, 1000)
DECK_FORMATS = ("pptx", "pdf", "tex", "html")
ROUNDS = 3


def moons(**options: float) -> svmviz.Run:
    points = PRESETS["moons"].points()
    return svmviz.solve(points.X, points.y, **options)


async def kaleido_rate(run: svmviz.Run) -> float:
    """At its best: one browser for all the figures, which are built beforehand."""
    figures = [run.figure(step).to_dict() for step in range(1, FRAMES + 1)]
    size = {"width": 1280, "height": 720, "format": "png"}
    async with kaleido.Kaleido(path=next(installed()), mathjax=False) as camera:
        await camera.calc_fig(figures[0], size)
        start = time.perf_counter()
        for figure in figures:
            await camera.calc_fig(figure, size)
        return FRAMES / (time.perf_counter() - start)


def export(
    run: svmviz.Run, steps: int, layout: str, weigh: bool = False
) -> tuple[float, float, float]:
    """An MP4 with a new picture in each frame: frames/s, seconds in all, and the most MB held."""
    plan = RunPlan(
        run, "mp4", Options(first=1, last=steps, most_steps=steps, speed=15, layout=layout)
    )
    assert len(shots(plan)) == steps
    news: list[tuple[float, float]] = []
    memory = [0.0]

    def watch(share: float) -> None:
        if 0 < share < 1:
            news.append((time.perf_counter(), share))
            if weigh and len(news) % 20 == 1:  # which takes time from the export
                with contextlib.suppress(psutil.Error):
                    family = psutil.Process().children(recursive=True)
                    memory.append(sum(each.memory_full_info().uss for each in family) / 1e6)

    start = time.perf_counter()
    Export(plan, lambda path: None).finish(watch)
    (began, first), (ended, last) = news[0], news[-1]
    return (last - first) * steps / (ended - began), time.perf_counter() - start, max(memory)


def seconds_for(plan: Exportable) -> float:
    start = time.perf_counter()
    Export(plan, lambda path: None).finish()
    return time.perf_counter() - start


def decks() -> None:
    """Each round times them all, so that a change in the machine's load falls on both sides."""
    video = RunPlan(moons(gamma=0.5, C=5), "mp4", Options())
    assert len(video.steps) == 50
    by_length = sorted(NAMES, key=lambda name: len(passages(name, "en")))
    lessons = {"the median lesson": by_length[len(NAMES) // 2], "the longest": by_length[-1]}
    plans: dict[str, Exportable] = {
        f"{kind} of {which}, {name}": LecturePlan(
            lesson_lecture(name, "en"), kind, DeckOptions(has_video=False)
        )
        for which, name in lessons.items()
        for kind in DECK_FORMATS
    }
    rounds = [[seconds_for(plan) for plan in (video, *plans.values())] for _ in range(ROUNDS)]
    yardstick, *times = map(statistics.median, zip(*rounds, strict=True))
    print(f"MP4 of 50 steps: {yardstick:.1f} s")
    for name, seconds in zip(plans, times, strict=True):
        print(f"{name}: {seconds:.1f} s, {seconds / yardstick:.2f} of the MP4's (the target is 1)")


def videos() -> None:
    run = moons(gamma=0.5, C=5)
    peer = asyncio.run(kaleido_rate(run))
    print(f"kaleido, the plane: {peer:.1f} frames/s")
    for layout in ("plane", "everything"):
        rate, seconds, _ = export(run, FRAMES, layout)
        print(f"MP4, {layout}: {rate:.1f} frames/s, {rate / peer:.1f}×; {seconds:.1f} s in all")
    long_run = moons(gamma=0.05, C=1e5)
    for steps in LENGTHS:
        megabytes = export(long_run, steps, "everything", weigh=True)[2]
        print(f"MP4 of {steps} frames: {megabytes:.0f} MB at most")


if __name__ == "__main__":
    if sys.argv[1:] != ["decks"]:
        videos()
    decks()
