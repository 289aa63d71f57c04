"""All of SMO: choose a pair, update it, record the step, until the KKT gap is closed.

In place of each error Eₜ = f(xₜ) − yₜ the loop keeps βₜ = b − Eₜ, which does not change with b.
KKT needs b ≥ βₜ for each t in I_up, and b ≤ βₜ for each in I_low. The gap is the highest β of I_up
less the lowest of I_low, and `top` and `bottom` are the two variables that have them.
"""

import math
from enum import IntEnum

import numpy as np

from svmviz.core import guards
from svmviz.core.fast.row_cache import kernel_rows
from svmviz.core.jit import ROUNDING, Floats, Ints, Records
from svmviz.core.pair_update import Move, update_pair
from svmviz.core.record import finished_step, record_step
from svmviz.core.rules import NOBODY, choose_pair, given_pair
from svmviz.core.state import State, accept_step, worst_pair


class Ending(IntEnum):
    """Why the loop returned."""

    OUT_OF_STEPS = 0
    GAP_CLOSED = 1
    RULE_GAVE_UP = 2
    TOO_SMALL_TO_MOVE = 3  # float64 is too coarse to take the step, or to measure the gap
    HULLS_MEET = 4
    UNBOUNDED = 5
    OVERFLOW = 6
    PAUSED = 7  # for the user to give the next pair


def take_steps(
    state: State,
    rule: int,
    given_pairs: Ints,
    thin_margin: float,
    rng: np.random.Generator,
    records: Records,
) -> tuple[int, Ending]:
    """Take steps until `records` is full or the run ends. Returns how many were taken."""
    alpha, beta, y, C = state.alpha, state.beta, state.y, state.bounds
    top, bottom = worst_pair(state)

    for k in range(len(records)):
        # Choose a pair, unless the run is over.
        is_given = k < len(given_pairs)
        if is_given:
            i, j, reason = given_pair(state, given_pairs[k])
        elif not beta[top] - beta[bottom] > state.tol:
            return k, Ending.GAP_CLOSED
        elif guards.margin_is_below(thin_margin, state):
            return k, Ending.HULLS_MEET
        else:
            i, j, reason = choose_pair(rule, state, top, bottom, rng)
        if i == NOBODY:
            return k, Ending.RULE_GAVE_UP

        # Find the best αᵢ and αⱼ, with every other α fixed.
        K_i, K_j = kernel_rows(state.points, state.cache, i, j)
        K_ii, K_jj = K_i[i], K_j[j]
        K_ij = guards.capped_K_ij(K_ii, K_jj, K_i[j], state.is_psd)
        b = state.b[state.group_of[i]]  # only ν-SVM has more than one
        E_i, E_j = b - beta[i], b - beta[j]
        step = update_pair(
            alpha[i], alpha[j], y[i], y[j], E_i, E_j, K_ii, K_jj, K_ij, b, C[i], C[j], ROUNDING
        )
        delta_i, delta_j = step.alpha_i_new - alpha[i], step.alpha_j_new - alpha[j]
        if step.move == Move.END_H and math.isinf(step.H):  # W rises for ever
            return k, Ending.UNBOUNDED
        if guards.overflows(step, state):
            return k, Ending.OVERFLOW
        if not is_given and guards.is_only_noise(delta_i, delta_j, E_i - E_j, K_ii + K_jj, state):
            return k, Ending.TOO_SMALL_TO_MOVE

        # Update α, b and every β, and record the step as it was before and after.
        before = E_i, E_j, alpha[i], alpha[j]
        accept_step(state, i, j, step)
        update_beta(beta, y[i] * delta_i, K_i, y[j] * delta_j, K_j)
        top, bottom = worst_pair(state)
        gap = beta[top] - beta[bottom]
        record_step(records, k, finished_step(state, i, j, reason, before, step, gap))

    return len(records), Ending.OUT_OF_STEPS


def update_beta(beta: Floats, change_i: float, K_i: Floats, change_j: float, K_j: Floats) -> None:
    """Only two terms of f changed, each by yΔα·K, so every β follows from two rows of K."""
    beta -= change_i * K_i + change_j * K_j
