"""The address of the line of the course that derives each thing the Lab shows."""

from svmviz.story.step import StepStory


def _line(part: str, line: str) -> str:
    return f"smo?part={part}&line={line}"


OPENING = _line("alone", "problem")
CLOSING = _line("stopping", "final_b")


def of_step(story: StepStory) -> list[str]:
    """One for each phase, then one for the step as a whole."""
    peak = _line("two_variables", "peak") if story.has_peak else _line("no_peak", "ends")
    return [
        _line("rules", story.run.rule.replace("-", "_")),
        _line("two_variables", "errors"),
        _line("box", "same" if story.y_i == story.y_j else "opposite"),
        peak,
        _line("box", "clip") if story.has_peak else peak,
        _line("bias", "cases"),
        peak,
    ]
