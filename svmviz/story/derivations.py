"""The address of the line of the course that derives each thing the Lab shows."""

from svmviz.core.rules import Reason
from svmviz.story.step import StepStory
from svmviz.story.voice import Voice


def _line(part: str, line: str, lesson: str = "smo") -> str:
    return f"{lesson}?part={part}&line={line}"


def opening(voice: Voice) -> str:
    return _line("dual", "dual", "regression") if voice.is_regression else _line("alone", "problem")


def closing(voice: Voice) -> str:
    if voice.is_regression:
        return _line("inside", "bias", "regression")
    return _line("stopping", "final_b")


def of_step(story: StepStory) -> list[str]:
    """One for each phase, then one for the step as a whole."""
    peak = _line("two_variables", "peak") if story.has_peak else _line("no_peak", "ends")
    errors = _line("two_variables", "errors")
    return [
        _line("two_variables", "errors")
        if story.step.reason == Reason.GIVEN
        else _line("rules", story.run.rule.replace("-", "_")),
        _line("same_smo", "errors", "regression") if story.voice.is_regression else errors,
        _line("box", story.labels),
        peak,
        _line("box", "clip") if story.has_peak else peak,
        _line("bias", "cases"),
        peak,
    ]
