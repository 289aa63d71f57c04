"""What the learner is told of a mark, and the help that they can ask for, a little at a time."""

from collections.abc import Sequence

from svmviz.exercises.marking import Mark
from svmviz.exercises.slips import Case
from svmviz.explain.lines import Line, Sentence, Worked, say
from svmviz.explain.step import WorkedStep

MOST_HELP = 3  # a reminder, the formula with this step's numbers, the answer


def causes_of(causes: Sequence[str]) -> list[Sentence]:
    found = [say(f"slip.{cause}") for cause in causes]
    if len(found) > 1:
        found.insert(0, say("mistake.several_causes"))
    return found or [say("mistake.no_known_slip")]


def verdict(mark: Mark) -> list[Line]:
    if mark.name is None:
        return [say("mistake.right")]
    found = say(f"mistake.{mark.kind}")._replace(subject=mark.name)
    return [found, *causes_of(mark.causes)] if mark.kind == "wrong" else [found]


def formulas_for(name: str, case: Case, labels: str) -> list[str]:
    candidates = {"from_i": ["b_i"], "from_j": ["b_j"], "mean": ["b_i", "b_j"]}
    return {
        "E_i": ["f_i", "E_i"],
        "E_j": ["f_j", "E_j"],
        "L": [f"L_{labels}"],
        "H": [f"H_{labels}"],
        "eta": ["eta"],
        "alpha_j_new": ["peak", "clip"]
        if case.has_peak
        else ["gain_L", "gain_H", f"end_{case.end}"],
        "alpha_i_new": ["follow"],
        "b_new": [*candidates.get(case.bias, []), f"b_{case.bias}"],
    }[name]


def working(name: str, worked_step: WorkedStep) -> list[Line]:
    formulas = formulas_for(name, Case.of(worked_step), worked_step.labels)
    return worked_step.quantities.work_through(formulas)


def help_with(name: str, worked_step: WorkedStep, level: int) -> list[Line]:
    lines: list[Line] = [say(f"hint.{name}", worked_step.notation)] * (level > 0)
    first, *_ = worked = working(name, worked_step)
    if level == 2:
        assert isinstance(first, Worked)
        return [*lines, first._replace(is_question=True)]
    return lines + worked * (level >= MOST_HELP)
