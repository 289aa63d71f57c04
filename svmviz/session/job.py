"""Solves a scene on a thread of its own, so that a long run can give way to the next edit."""

import threading
from concurrent.futures import CancelledError, Future, wait

from svmviz.core.run import Run
from svmviz.core.solver import Solver
from svmviz.model.scene import Scene


class Job:
    # Until one run has ended in this process, the wait may be Numba's rather than the solver's.
    solver_is_ready = False

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.progress: tuple[int, float] | None = None  # steps so far, and the KKT gap
        self._cancelled = False
        self._future: Future[Run] = Future()
        threading.Thread(target=self._work, name="svmviz-solver", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True

    def result(self, seconds: float) -> Run | None:
        """The run, or None if it needs longer than this. Raises whatever the solver raised."""
        return self._future.result() if wait([self._future], seconds).done else None

    def _work(self) -> None:
        try:
            run = self.scene.solve(self._watch)
        except Exception as error:
            self._future.set_exception(error)
        else:
            Job.solver_is_ready = True
            self._future.set_result(run)

    def _watch(self, solver: Solver) -> None:
        if self._cancelled:
            raise CancelledError
        self.progress = solver.steps_taken, solver.gap
