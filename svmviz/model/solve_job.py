"""Solving a scene a burst at a time. It goes on only when asked to, so it needs no cancelling."""

from svmviz.core.run import Run
from svmviz.errors import InputError
from svmviz.model.scene import Scene


class SolveJob:
    def __init__(self, scene: Scene) -> None:
        self.scene, self._bursts = scene, scene.bursts()
        self.run: Run | None = None
        self.error: InputError | None = None
        self.steps, self.gap = 0, 2.0  # so far
        self.nbytes = 0

    @property
    def is_done(self) -> bool:
        return self.run is not None or self.error is not None

    def advance(self) -> bool:
        """One more burst. Returns whether the job is done."""
        try:
            state = next(self._bursts)
        except InputError as error:
            self.error, self.nbytes = error.with_traceback(None), 0
            return True
        self.nbytes = state.nbytes
        if isinstance(state, Run):
            self.run = state
            self._bursts.close()  # which frees the solver's cache
        else:
            self.steps, self.gap = state.steps_taken, state.gap
        return self.is_done
