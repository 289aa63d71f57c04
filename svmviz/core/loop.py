"""The SMO loop: test, choose a pair, update it, record it."""

import math
from enum import IntEnum

import numpy as np

from svmviz.core.jit import LAST_BIT, ROUNDING, Ints, Records, compiled
from svmviz.core.kernel_rows import load_row
from svmviz.core.optimality import is_ceiling, is_floor, margin_bound
from svmviz.core.pair_update import Move, update_pair
from svmviz.core.rules import NOBODY, Reason, choose_pair
from svmviz.core.scans import extremes
from svmviz.core.state import State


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


@compiled
def take_steps(
    state: State,
    rule: int,
    given_pairs: Ints,
    thin_margin: float,
    rng: np.random.Generator,
    records: Records,
) -> tuple[int, Ending]:
    """Take steps until `records` is full or the run ends. Returns how many were taken."""
    alpha, beta, y, C = state.alpha, state.beta, state.y, state.C
    cache, tally = state.cache, state.tally[0]
    top, bottom = extremes(beta, state.floors, state.ceilings)

    for k in range(len(records)):
        # Choose.
        given = k < len(given_pairs)
        if given:
            i, j, reason = given_pairs[k, 0], given_pairs[k, 1], Reason.GIVEN
            tally["pairs_tried"] += 1
        elif not beta[top] - beta[bottom] > state.tol:
            return k, Ending.GAP_CLOSED
        elif (
            math.isinf(C)
            and tally["linear_part"] > 0
            and margin_bound(tally["linear_part"], tally["dual"]) <= thin_margin
        ):
            return k, Ending.HULLS_MEET
        else:
            i, j, reason = choose_pair(rule, state, top, bottom, rng)
            if i == NOBODY:
                return k, Ending.RULE_GAVE_UP

        # Update the pair.
        K_i = cache.rows[load_row(state.sites, cache, i, i)]
        K_j = cache.rows[load_row(state.sites, cache, j, i)]
        b = tally["b"]
        E_i, E_j = b - beta[i], b - beta[j]
        K_ii, K_jj, K_ij = K_i[i], K_j[j], K_i[j]
        if state.is_psd:  # η is a squared distance, and only rounding could make it negative
            K_ij = min(K_ij, (K_ii + K_jj) / 2)
        step = update_pair(
            alpha[i], alpha[j], y[i], y[j], E_i, E_j, K_ii, K_jj, K_ij, b, C, ROUNDING
        )
        delta_i, delta_j = step.alpha_i_new - alpha[i], step.alpha_j_new - alpha[j]
        if step.move == Move.END_H and math.isinf(step.H):
            return k, Ending.UNBOUNDED
        if not math.isfinite(step.eta + step.b + step.gain + tally["dual"]):
            return k, Ending.OVERFLOW
        # Where η is lost in rounding, a long step can overshoot the true peak by any amount.
        rounding_in_f = 4 * LAST_BIT * (K_ii + K_jj) * abs(delta_j)
        is_blind = rounding_in_f > max(abs(E_i - E_j), state.target_range)
        if (is_blind or (delta_i == 0 and delta_j == 0)) and not given:
            return k, Ending.TOO_SMALL_TO_MOVE

        record = records[k]
        record["alpha_i_old"], record["alpha_j_old"] = alpha[i], alpha[j]

        # Only two terms of f changed, so every β follows from two rows of K.
        alpha[i], alpha[j] = step.alpha_i_new, step.alpha_j_new
        change_i, change_j = y[i] * delta_i, y[j] * delta_j
        for t in range(len(beta)):
            beta[t] -= change_i * K_i[t] + change_j * K_j[t]
        for t in (i, j):
            state.floors[t] = is_floor(y[t], alpha[t], C)
            state.ceilings[t] = is_ceiling(y[t], alpha[t], C)
        top, bottom = extremes(beta, state.floors, state.ceilings)
        tally["b"] = step.b
        tally["dual"] += step.gain
        tally["linear_part"] += change_i * state.targets[i] + change_j * state.targets[j]

        record["i"], record["j"], record["reason"] = i, j, reason.value
        record["pairs_tried"] = tally["pairs_tried"]
        record["E_i"], record["E_j"] = E_i, E_j
        record["L"], record["H"], record["eta"] = step.L, step.H, step.eta
        record["alpha_j_unclipped"], record["move"] = step.alpha_j_unclipped, step.move.value
        record["alpha_i_new"], record["alpha_j_new"] = step.alpha_i_new, step.alpha_j_new
        record["b_i"], record["b_j"], record["b"] = step.b_i, step.b_j, step.b
        record["bias_case"] = step.bias_case.value
        record["dual"], record["gap"] = tally["dual"], beta[top] - beta[bottom]

    return len(records), Ending.OUT_OF_STEPS


@compiled
def recompute_beta(state: State) -> None:
    """βₜ = τₜ − Σ αᵤyᵤKᵤₜ from α alone, free of the rounding that the steps have piled up."""
    beta = state.beta
    for t in range(len(beta)):
        beta[t] = 0
    for u in range(len(beta)):
        if state.alpha[u] > 0:
            K_u = state.cache.rows[load_row(state.sites, state.cache, u, u)]
            coefficient = state.alpha[u] * state.y[u]
            for t in range(len(beta)):
                beta[t] -= coefficient * K_u[t]
    for t in range(len(beta)):  # last, or a large y would be rounded once for each term
        beta[t] += state.targets[t]
