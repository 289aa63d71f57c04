"""The notable things that can happen in a step. The timeline and the captions share these."""

import numpy as np

from svmviz.core.jit import Flags, Records
from svmviz.core.pair_update import Move

# A peak this close to the segment's end, as a share of α, is on it but for rounding.
ON_THE_END = 1e-12


def clipped(records: Records) -> Flags:
    new = records["alpha_j_new"]
    overshoot = np.abs(records["alpha_j_unclipped"] - new)
    at_an_end = (records["move"] == Move.CLIPPED_AT_L) | (records["move"] == Move.CLIPPED_AT_H)
    return np.asarray(at_an_end & (overshoot > ON_THE_END * (new + records["alpha_j_old"])))


def no_peak(records: Records) -> Flags:
    return np.asarray(records["eta"] <= 0)


def enters(records: Records, role: str) -> Flags:
    return np.asarray((records[f"alpha_{role}_old"] == 0) & (records[f"alpha_{role}_new"] > 0))


def leaves(records: Records, role: str) -> Flags:
    return np.asarray((records[f"alpha_{role}_old"] > 0) & (records[f"alpha_{role}_new"] == 0))


def events(records: Records) -> dict[str, Flags]:
    return {
        "clipped": clipped(records),
        "no_peak": no_peak(records),
        "enters": enters(records, "i") | enters(records, "j"),
        "leaves": leaves(records, "i") | leaves(records, "j"),
    }
