"""Labelled points in whole numbers and fractions: solved, checked and written out."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from svmviz.core.exact_optimum import ExactOptimum, exact_optimum
from svmviz.core.kernels import Linear
from svmviz.core.problem import classification
from svmviz.exercises.questions.question import Answers, Sign, Small, Unfair
from svmviz.explain.lines import Sentence, Table, say
from svmviz.explain.numbers import listed_numbers, signed, written
from svmviz.model.scene import Points, Scene
from svmviz.model.settings import Settings

LARGEST_DENOMINATOR, LARGEST_NUMERATOR = 10, 30

Rational = Fraction | int
Vector = Sequence[Rational]
Point = tuple[Small, Small, Sign]  # x₁, x₂ and the label


def require(is_fair: object) -> None:
    if not is_fair:
        raise Unfair


def are_small(
    values: Iterable[Rational],
    denominator: int = LARGEST_DENOMINATOR,
    numerator: int = LARGEST_NUMERATOR,
) -> bool:
    return all(v.denominator <= denominator and abs(v.numerator) <= numerator for v in values)


def are_apart(points: Sequence[Point]) -> bool:
    return len({point[:2] for point in points}) == len(points)


def dot(x: Vector, z: Vector) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(x, z, strict=True)))


def weights(points: Sequence[Point], alpha: Vector) -> tuple[Fraction, Fraction]:
    """w = Σ αyx, for any α, which may be a student's."""
    first, second = (dot(alpha, [point[2] * point[k] for point in points]) for k in (0, 1))
    return first, second


def functional_margin(point: Point, w: Vector, b: Rational) -> Fraction:
    return point[2] * (dot(w, point[:2]) + b)


def optimum(points: Sequence[Point], C: float = math.inf) -> ExactOptimum:
    """With the linear kernel. Raises Unfair if there is none."""
    return _optimum(tuple(points), C)


@lru_cache(maxsize=256)  # drawing a problem, and marking it, ask for the same one several times
def _optimum(points: tuple[Point, ...], C: float) -> ExactOptimum:
    require({y for _, _, y in points} == {-1, 1})
    rows = Points(points)
    if (found := exact_optimum(classification(rows.X, rows.y, Linear(), C))) is None:
        raise Unfair
    return found


def best_line(points: Sequence[Point]) -> tuple[tuple[Fraction, ...], Fraction]:
    """The hard margin's w and b, which are unique even where α is not."""
    found = optimum(points)
    assert found.w is not None
    return found.w, found.b


def scene_of(points: Sequence[Point], C: float = math.inf) -> Scene:
    return Scene(Points(points), Settings("linear", C=C), in_fractions=True)


def numbers_in(answers: Answers, *names: str) -> list[Fraction]:
    """The values of these number blanks."""
    values = [answers[name] for name in names]
    return [Fraction(value) for value in values if not isinstance(value, str | frozenset)]


def shown(value: Rational) -> str:
    return written(Fraction(value))


def factor(value: Rational) -> str:
    """In brackets if it is negative or a fraction, to stand in a product."""
    return shown(value) if value >= 0 and value.denominator == 1 else f"({shown(value)})"


def vector(values: Vector) -> str:
    return listed_numbers([shown(value) for value in values])


def products(x: Vector, z: Vector) -> str:
    """A dot product written out, such as 2·3 + (−1)·4."""
    return " + ".join(f"{factor(a)}·{factor(b)}" for a, b in zip(x, z, strict=True))


def weights_written_out(points: Sequence[Point], alpha: Vector) -> str:
    """Σ αyx, such as (1/4)·(3, 3) − (1/4)·(1, 1), without the terms that are 0."""
    terms = [
        f"{'+' if point[2] > 0 else '−'} {factor(each)}·{vector(point[:2])}"
        for point, each in zip(points, alpha, strict=True)
        if each
    ]
    return " ".join(terms).removeprefix("+ ")


def points_table(points: Sequence[Point], *more: tuple[Sentence, Sequence[str]]) -> Table:
    """Numbered from 1. Each further column is its heading and its cells."""
    headings = [say(f"closing.column.{name}") for name in ("point", "x", "y")]
    rows = [
        [str(t + 1), vector(point[:2]), signed(point[2]), *(cells[t] for _, cells in more)]
        for t, point in enumerate(points)
    ]
    return Table([*headings, *(heading for heading, _ in more)], rows)
