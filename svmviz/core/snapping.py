"""Puts an α exactly on the bound that it has reached, where rounding left it a hair away."""

from svmviz.core.jit import jitable


@jitable
def nearer_bound(alpha: float, C: float) -> float:
    return 0 if alpha < C / 2 else C


@jitable
def rounding_residue(alpha_i: float, alpha_j: float, delta: float, rounding: float) -> float:
    """What rounding can leave over: it is small beside the pair, and beside the move too.

    No fixed threshold would do: with a large kernel, a true α can be 1e-40.
    """
    return min(rounding * (alpha_i + alpha_j + abs(delta)), abs(delta) / 1000)


@jitable
def snap_to_bound(alpha: float, C: float, residue: float) -> float:
    """`alpha`, or exactly 0 or C where no more than `residue` keeps it from there."""
    if alpha <= residue:
        return 0
    if alpha >= C - residue:
        return C
    return alpha
