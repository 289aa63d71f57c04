"""The address of the line of the course that derives each thing the Lab shows."""

from svmviz.core.rules import Reason
from svmviz.explain.notation import Notation
from svmviz.explain.step import WorkedStep


def _line(part: str, line: str, lesson: str = "smo") -> str:
    return f"{lesson}?part={part}&line={line}"


def opening(notation: Notation) -> str:
    return (
        _line("dual", "dual", "regression") if notation.is_regression else _line("alone", "problem")
    )


def closing(notation: Notation) -> str:
    if notation.is_regression:
        return _line("inside", "bias", "regression")
    return _line("stopping", "final_b")


def of_step(story: WorkedStep) -> list[str]:
    """One for each phase, then one for the step as a whole."""
    peak = _line("two_variables", "peak") if story.has_peak else _line("no_peak", "ends")
    errors = _line("two_variables", "errors")
    return [
        _line("two_variables", "errors")
        if story.step.reason == Reason.GIVEN
        else _line("rules", story.run.rule.replace("-", "_")),
        _line("same_smo", "errors", "regression") if story.notation.is_regression else errors,
        _line("box", story.labels),
        peak,
        _line("box", "clip") if story.has_peak else peak,
        _line("bias", "cases"),
        peak,
    ]
