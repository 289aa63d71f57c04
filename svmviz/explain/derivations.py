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
    if story.notation.is_regression:  # the SMO lesson's parts with points draw two classes
        choose, errors, hill = (
            _line("same_smo", line, "regression") for line in ("variables", "errors", "update")
        )
        bias = hill
    else:
        errors, hill = _line("two_variables", "errors"), _line("two_variables", "peak")
        rule, bias = _line("rules", story.run.rule.replace("-", "_")), _line("bias", "cases")
        choose = errors if story.step.reason == Reason.GIVEN else rule
    peak = hill if story.has_peak else _line("no_peak", "ends")
    clip = _line("box", "clip") if story.has_peak else peak
    return [choose, errors, _line("box", story.labels), peak, clip, bias, peak]
