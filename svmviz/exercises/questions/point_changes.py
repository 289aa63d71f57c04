"""What deleting or moving one point does to a hard margin."""

from contextlib import suppress
from itertools import combinations, product
from typing import NamedTuple

from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.drawing import window_around
from svmviz.exercises.questions.exactly import (
    Point,
    Rational,
    Vector,
    are_apart,
    best_line,
    functional_margin,
    optimum,
    require,
)
from svmviz.exercises.questions.question import Small, Unfair
from svmviz.exercises.questions.separable import HardMargin, draw_points, fit_a_plot

LONGEST_MOVE = 3  # along each axis
# What can happen to a point, by whether the boundary then moves.
REASONS = {
    True: ("support_deleted", "enters", "retreats", "slides_off"),
    False: ("other_deleted", "stays_outside", "stays_outside", "slides_between"),
}
SLIDES = {"slides_off", "slides_between"}

Change = tuple[Small, tuple[Small, Small] | None]  # a point's number, and its new place if any


class Outcome(NamedTuple):
    points: list[Point]  # after the change
    w: Vector
    b: Rational
    moves: bool
    reason: str


def _action(margin: HardMargin, change: Change) -> str | None:
    """Where the point goes, as against the margin. None if that is too fine a matter."""
    t, place = change
    is_support = t in margin.support
    if place is None:
        return "support_deleted" if is_support else "other_deleted"
    after = functional_margin((*place, margin.points[t - 1][2]), margin.w, margin.b)
    if after == 1:
        return "slides" if is_support else None
    if after < 1:
        return "enters" if after > 0 else None
    return "retreats" if is_support else "stays_outside"


def _best_line_near(margin: HardMargin, points: list[Point]) -> tuple[Vector, Rational]:
    """The best line of a few points is that of all, if the rest are outside its margin.

    Solving for only those that matter is several times quicker.
    """
    old = {point: functional_margin(point, margin.w, margin.b) for point in points}
    nearest = {point[2]: point for point in sorted(points, key=old.__getitem__, reverse=True)}
    few = [point for point in points if old[point] <= 1 or point in nearest.values()]
    while True:
        w, b = best_line(few)
        if not (inside := [point for point in points if functional_margin(point, w, b) < 1]):
            return w, b
        few += inside


def outcome_of(margin: HardMargin, change: Change) -> Outcome:
    (t, place), points = change, list(margin.points)
    require(1 <= t <= len(points))
    if (action := _action(margin, change)) is None:
        raise Unfair
    points[t - 1 : t] = [(*place, points[t - 1][2])] if place else []
    require(points != list(margin.points) and are_apart(points) and fit_a_plot(points))
    w, b = _best_line_near(margin, points)
    moves = (w, b) != (margin.w, margin.b)
    # A margin that widens or narrows about the same boundary could be argued either way.
    old, new = (*margin.w, margin.b), (*w, b)
    require(moves == any(old[i] * new[j] != old[j] * new[i] for i, j in combinations(range(3), 2)))
    if action == "slides":
        action = "slides_off" if moves else "slides_between"
        if not moves:
            on_edges = [point for point in points if functional_margin(point, w, b) == 1]
            require(all(optimum(on_edges).alpha))  # strictly between, and not at the very end
    return Outcome(points, w, b, moves, action)


def _draw_change(dice: Dice, margin: HardMargin, reason: str, taken: list[Change]) -> Change:
    action = "slides" if reason in SLIDES else reason
    (left, right), (low, high) = window_around(margin.points)
    steps = range(-LONGEST_MOVE, LONGEST_MOVE + 1)
    changes: list[Change] = []
    for t, (x1, x2, _) in enumerate(margin.points, 1):
        if action.endswith("deleted"):
            changes.append((t, None))
        elif t in margin.support or action not in ("slides", "retreats"):
            places = ((x1 + across, x2 + up) for across, up in product(steps, steps))
            changes += [(t, (u, v)) for u, v in places if left < u < right and low < v < high]
    for change in dice.shuffled(changes):
        if change not in taken and _action(margin, change) == action:
            with suppress(Unfair):
                if outcome_of(margin, change).reason == reason:
                    return change
    raise Unfair


def draw_changes(dice: Dice, count: int) -> tuple[tuple[Point, ...], tuple[Change, ...]]:
    """Points, and changes to them. Both answers occur, and a support vector always slides."""
    moving, reasons = dice.pick((1, 2, 2, 3, 3, 4)), list[str]()
    while not SLIDES & set(reasons):
        reasons = dice.shuffled(REASONS[True])[:moving]
        reasons += dice.shuffled(REASONS[False])[: count - moving]
    reasons.sort(key=lambda reason: reason not in SLIDES)  # the likeliest to find no room
    support_count = 3 if "slides_between" in reasons else dice.pick((2, 3))
    while True:
        with suppress(Unfair):
            points = draw_points(dice, dice.pick((6, 7)), support_count)
            margin, changes = HardMargin.of(points), list[Change]()
            for reason in reasons:
                changes.append(_draw_change(dice, margin, reason, changes))
            return points, tuple(dice.shuffled(changes))
