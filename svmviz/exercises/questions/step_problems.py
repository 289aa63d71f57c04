"""What a problem of the kind `step` is made of, and single steps of each case."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, permutations

from svmviz.core.exact import ExactStep
from svmviz.core.pair_update import Move
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exact_run import at_zero, steps_from
from svmviz.exercises.questions.exactly import are_small, dot, require
from svmviz.exercises.questions.question import Given, Sign, Small, Unfair

CASES = ("unclipped", "clipped", "no_room", "no_peak")
MOST_POINTS, MOST_STEPS, TABLE_SIZE = 6, 3, 4
QUARTER = Fraction(1, 4)


class StepGiven(Given, frozen=True):
    signs: tuple[Sign, ...]
    rows: tuple[tuple[Small, ...], ...]  # the points, or a table of kernel values
    C: Small  # in quarters, as α and b are
    pairs: tuple[tuple[Small, Small], ...]  # counted from 0
    alpha: tuple[Small, ...] = ()  # none for a run from α = 0
    b: Small = 0
    is_kernel: bool = False


def steps_of(given: StepGiven) -> list[ExactStep]:
    """Raises Unfair."""
    signs, rows, count = given.signs, given.rows, len(given.signs)
    require(count == len(rows) <= MOST_POINTS and set(signs) == {-1, 1} and given.C > 0)
    require(1 <= len(given.pairs) <= (1 if given.alpha else MOST_STEPS))
    require(all(len(row) == (TABLE_SIZE if given.is_kernel else 2) for row in rows))
    require(not given.is_kernel or (given.alpha and rows == tuple(zip(*rows, strict=True))))
    state = at_zero(signs, rows, given.C * QUARTER, given.is_kernel)
    if given.alpha:
        require(len(given.alpha) == count and dot(given.alpha, signs) == 0)
        require(all(0 <= each <= given.C for each in given.alpha))
        alpha = tuple(each * QUARTER for each in given.alpha)
        state = replace(state, alpha=alpha, b=given.b * QUARTER)
    require(given.alpha or given.b == 0)
    steps = steps_from(state, given.pairs)
    for step in steps:
        require(are_small(step.numbers) and not _has_level_ends(step))
    return steps


def _has_level_ends(step: ExactStep) -> bool:
    """With no peak, either end would then do."""
    update = step.update
    slope = step.before.signs[step.j] * (step.E_i - step.E_j)
    middle = (update.L + update.H) / Fraction(2) - step.before.alpha[step.j]
    return bool(update.eta <= 0 and update.L < update.H and slope == update.eta * middle)


def case_of(step: ExactStep) -> str | None:
    """None for a step that is a poor example of any."""
    update = step.update
    if update.L == update.H:
        return "no_room" if update.eta > 0 and update.b_i + update.b_j != 2 * update.b else None
    if not update.gain > 0 or update.alpha_j_unclipped in (update.L, update.H):
        return None
    if update.eta <= 0:
        return "no_peak"
    return "unclipped" if update.move == Move.PEAK else "clipped"


def single_step(dice: Dice, case: str | None) -> StepGiven:
    """Its form is chosen first and apart from its case, so that the form tells nothing."""
    case, is_kernel = case or dice.pick(CASES), dice.random() < 1 / 3
    while True:
        signs, C, alpha = _feasible(dice)
        pairs = dice.shuffled(permutations(range(TABLE_SIZE), 2))
        rows = _table(dice) if is_kernel else _places(dice, pairs[0], case == "no_peak")
        b = dice.pick((-6, -4, -2, 2, 4, 6))
        for pair in pairs[:3]:
            given = StepGiven(signs, rows, C, ((pair[0], pair[1]),), alpha, b, is_kernel)
            with suppress(Unfair):
                if case_of(steps_of(given)[0]) == case:
                    return given


def _feasible(dice: Dice) -> tuple[tuple[Sign, ...], int, tuple[int, ...]]:
    both: tuple[Sign, Sign] = (-1, 1)
    C = dice.pick((2, 4, 4, 8))
    while True:
        signs = tuple(dice.pick(both) for _ in range(TABLE_SIZE))
        alpha = tuple(dice.pick((0, C, *range(0, C + 1, max(1, C // 4)))) for _ in signs)
        if any(alpha) and dot(alpha, signs) == 0:
            return signs, C, alpha


def _places(dice: Dice, pair: tuple[int, ...], is_shared: bool) -> tuple[tuple[int, ...], ...]:
    places = [(dice.pick(range(-2, 3)), dice.pick(range(-2, 3))) for _ in range(TABLE_SIZE)]
    if is_shared:
        places[pair[0]] = places[pair[1]]
    return tuple(places)


def _table(dice: Dice) -> tuple[tuple[int, ...], ...]:
    K = [[0] * TABLE_SIZE for _ in range(TABLE_SIZE)]
    for t, u in combinations_with_replacement(range(TABLE_SIZE), 2):
        K[t][u] = K[u][t] = dice.pick(range(1, 4) if t == u else range(-1, 4))
    return tuple(map(tuple, K))
