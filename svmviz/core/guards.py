"""What the loop checks at each step, because float64 rounds and a hard margin may not exist."""

import math

from svmviz.core.jit import LAST_BIT, jitable
from svmviz.core.optimality import margin_bound
from svmviz.core.pair_update import PairUpdate
from svmviz.core.state import State


@jitable
def margin_is_below(width: float, state: State) -> bool:
    """Whether W already proves that no hard margin is wider. No margin is below a width of −∞."""
    linear_part, dual = state.linear_part[0], state.dual[0]
    return bool(width >= 0 and linear_part > 0 and margin_bound(linear_part, dual) <= width)


@jitable
def capped_K_ij(K_ii: float, K_jj: float, K_ij: float, is_psd: bool) -> float:
    """With a PSD kernel η is a squared distance, and only rounding could make it negative."""
    return min(K_ij, (K_ii + K_jj) / 2) if is_psd else K_ij


@jitable
def overflows(step: PairUpdate, state: State) -> bool:
    return not math.isfinite(step.eta + step.b + step.gain + state.dual[0])


@jitable
def is_only_noise(
    delta_i: float, delta_j: float, error_difference: float, diagonal_sum: float, state: State
) -> bool:
    """Whether the step moves nothing, or brings more rounding into f than the error it mends.

    Where η is lost in rounding, a long step can overshoot the true peak by any amount.
    """
    rounding_in_f = 4 * LAST_BIT * diagonal_sum * abs(delta_j)
    is_blind = rounding_in_f > max(abs(error_difference), state.error_range)
    return is_blind or (delta_i == 0 and delta_j == 0)
