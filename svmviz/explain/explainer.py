"""The explanations of a run's steps and of its end, in decimals or in fractions."""

from svmviz.core.exact import ExactState, can_be_exact, exact_steps
from svmviz.core.loop import Ending
from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run
from svmviz.explain import ends
from svmviz.explain.lines import Sentence, say
from svmviz.explain.step import Explanation, WorkedStep


class Explainer:
    def __init__(self, run: Run, in_fractions: bool = False, is_standardised: bool = False) -> None:
        self._run, self._is_standardised = run, is_standardised
        self._in_fractions = in_fractions and can_be_exact(run.problem)
        self._exact = exact_steps(run.problem, run.steps) if self._in_fractions else []

    def step(self, number: int) -> WorkedStep:
        exact = self._exact[number - 1] if number <= len(self._exact) else None
        return WorkedStep(self._run, number, exact)

    def exact_after(self, steps: int) -> ExactState | None:
        """None unless fractions were asked for, and have lasted this long."""
        if not self._in_fractions or steps > len(self._exact):
            return None
        return self._exact[steps - 1].after if steps else ExactState.of(self._run.problem)

    def why_decimals(self, number: int) -> list[Sentence]:
        """Nothing, unless fractions were asked for and have run out by this step."""
        has_run_out = self._in_fractions and number > len(self._exact)
        return [say("step.decimals", step=len(self._exact) + 1)] * has_run_out

    def final(self, replay: Replay) -> Moment:
        """A paused run goes on from its last step's b, and has no final one."""
        is_paused = self._run.ending == Ending.PAUSED
        return replay.at(len(self._run.steps)) if is_paused else replay.final()

    def closing(self, final: Moment, brief: bool) -> Explanation:
        steps = len(self._run.steps)
        exact = self.exact_after(steps) if steps else None
        working, caption = ends.closing(final, brief, self._is_standardised, exact)
        return Explanation([*working, *self.why_decimals(steps)], caption)
