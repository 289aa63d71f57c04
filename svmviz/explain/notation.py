"""One explanation serves every task. A task may have its own form of a word or a symbol."""

import re
from collections.abc import Container
from typing import NamedTuple

from svmviz.core.problem import Problem
from svmviz.explain.numbers import SUBSCRIPT
from svmviz.model.settings import CLASSIFICATION
from svmviz.model.tasks import task_named, task_of


class Notation(NamedTuple):
    task: str = CLASSIFICATION
    stars: str = ""  # those of "i" and "j" whose variable is an α*
    is_weighted: bool = False  # whether each class has a C of its own

    @property
    def prefix(self) -> str:
        return "weighted." if self.is_weighted else task_named(self.task).key_prefix

    def key(self, key: str, among: Container[str], table: str = "") -> str:
        """The task's own entry for this key, if it has one."""
        own = self.prefix + key
        return own if table + own in among else key


PLAIN = Notation()


def notation_of(problem: Problem, **pair: int) -> Notation:
    stars = "".join(role for role, t in pair.items() if t >= len(problem.X))
    return Notation(task_of(problem).name, stars, not problem.has_one_bound)


def starred(latex: str, stars: str) -> str:
    """With αᵢ written αᵢ*, if i is among the stars, and αⱼ likewise."""
    for role in stars:
        latex = re.sub(
            rf"(\\alpha_{role})(?:\^\{{(\\text\{{\w+\}})\}})?",
            lambda found: f"{found[1]}^{{*{found[2] or ''}}}",
            latex,
        )
    return latex


def variable_name(problem: Problem, t: int) -> str:
    """ "7" where a variable is known by its point, as its only one; "α₇" or "α₇*" otherwise."""
    number, task = str(problem.point_of[t] + 1), task_of(problem)
    if len(task.variables) == 1:
        return number
    return task.variable(problem, t).replace("α", f"α{number.translate(SUBSCRIPT)}")


def named_bounds(problem: Problem) -> dict[str, float]:
    """Each bound on α, by what it is called."""
    if problem.has_one_bound:
        return {"C": problem.C}
    signs = {"C₊": 1, "C₋": -1}
    return {name: float(problem.bounds[problem.signs == sign][0]) for name, sign in signs.items()}


def bound_name(problem: Problem, t: int) -> str:
    names = list(named_bounds(problem))
    return names[0 if problem.signs[t] > 0 else -1]
