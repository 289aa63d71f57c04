"""One story serves both tasks. Regression has its own words and symbols under `svr`."""

import re
from collections.abc import Container
from typing import NamedTuple

from svmviz.core.problem import Problem, Regression
from svmviz.explain.numbers import SUBSCRIPT


class Notation(NamedTuple):
    is_regression: bool = False
    stars: str = ""  # those of "i" and "j" whose variable is an α*

    def key(self, key: str, among: Container[str], table: str = "") -> str:
        """Regression's own entry for this key, if it has one."""
        return f"svr.{key}" if self.is_regression and f"{table}svr.{key}" in among else key


PLAIN = Notation()


def notation_of(problem: Problem, **pair: int) -> Notation:
    stars = "".join(role for role, t in pair.items() if t >= len(problem.X))
    return Notation(isinstance(problem, Regression), stars)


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
    """ "7" in classification, where a variable is known by its point; "α₇" or "α₇*" otherwise."""
    number = str(problem.point_of[t] + 1)
    if not isinstance(problem, Regression):
        return number
    return f"α{number.translate(SUBSCRIPT)}{'*' * (t >= len(problem.X))}"
