"""A visitor's runs, finished or under way. Any of them can be dropped, and solved again."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol, TypeVar

from svmviz.figures.view import View
from svmviz.model.scene import Scene
from svmviz.model.solve_job import SolveJob
from svmviz.player.frames import FrameBuilder

PATIENCE = 0.25  # seconds of solving before a reply tells of its progress
URGENT_FRAMES = 2  # of those that are asked for, these make the picture on show
ABANDONED_AFTER = 5  # seconds in which nobody has asked for more of a run


class Scheduler:
    """Decides when work is done. This one has a visitor to itself, and a server has its own."""

    patience = PATIENCE

    def work(self, burst: Callable[[], bool], is_new: bool) -> None:
        """Call `burst` until it returns True, or until it is time to reply."""
        deadline = time.perf_counter() + self.patience
        while not burst() and time.perf_counter() < deadline:
            pass

    def urgently(self) -> AbstractContextManager[None]:
        """Around the work that a visitor is waiting to see."""
        return nullcontext()

    def in_time(self, frames: Sequence[int]) -> Iterator[int]:
        """Those of the frames that there is time to make now."""
        return iter(frames)


class Job(Protocol):
    """Work on a scene that advances in bursts, and only when it is asked to."""

    @property
    def scene(self) -> Scene: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def is_done(self) -> bool: ...
    def advance(self) -> bool:
        """One more burst. Returns whether the job is done."""


J = TypeVar("J", bound=Job)


class Runs:
    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self._jobs: dict[str, Job] = {}
        self._builder: FrameBuilder | None = None
        self._worked_at = -math.inf

    def advanced(self, purpose: str, scene: Scene, start: Callable[[Scene], J]) -> J:
        """The job for this purpose, after as much work as there is time for.

        Another scene's job is dropped, which is all that it takes to cancel it.
        """
        job = self._jobs.get(purpose)
        is_new = job is None or job.scene != scene
        if job is None or is_new:
            self._jobs[purpose] = job = start(scene)
            self._builder = None if purpose == "scene" else self._builder
        if not job.is_done:
            self._worked_at = time.monotonic()
            self.scheduler.work(job.advance, is_new)
        return job  # type: ignore[return-value]

    def solved(self, scene: Scene, purpose: str = "scene") -> SolveJob:
        return self.advanced(purpose, scene, SolveJob)

    def builder(self, job: SolveJob, view: View, language: str) -> FrameBuilder | None:
        """None until there is a run."""
        known = self._builder
        if job.run is None:
            return None
        if not (known and (known.run, known.view, known.language) == (job.run, view, language)):
            known = self._builder = FrameBuilder(job.run, view, language, scene=job.scene)
        return known

    @property
    def nbytes(self) -> int:
        return sum(job.nbytes for job in list(self._jobs.values()))

    @property
    def is_under_way(self) -> bool:
        is_asked_for = time.monotonic() - self._worked_at < ABANDONED_AFTER
        return is_asked_for and not all(job.is_done for job in list(self._jobs.values()))

    def drop(self, but: str | None = None) -> None:
        self._jobs = {purpose: job for purpose, job in list(self._jobs.items()) if purpose == but}
        self._builder = self._builder if but == "scene" else None
