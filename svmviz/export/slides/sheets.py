"""Runs a handout's pieces down sheets of paper, and splits none of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class Strip(NamedTuple):
    """Something as wide as the text."""

    height: float
    gap: float  # above it, unless it opens a sheet
    html: Callable[[float], str]  # from where its top is
    leads: bool = False  # into the next, so that they should share a sheet
    anchor: str = ""
    opens_sheet: bool = False


Sheet = list[tuple[float, Strip]]  # each with its top


def _chains(strips: Sequence[Strip], height: float) -> Iterator[list[Strip]]:
    """Those that stay together, as far as a sheet can hold them."""
    chain: list[Strip] = []
    for strip in strips:
        if chain and not (chain[-1].leads and _height([*chain, strip]) <= height):
            yield chain
            chain = []
        chain.append(strip)
    if chain:
        yield chain


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips)


def sheets_of(strips: Sequence[Strip], height: float) -> list[Sheet]:
    sheets: list[Sheet] = []
    used = 0.0
    for chain in _chains(strips, height):
        if not sheets or chain[0].opens_sheet or used + _height(chain) > height:
            sheets.append([])
            used = -chain[0].gap
        for strip in chain:
            sheets[-1].append((used + strip.gap, strip))
            used += strip.gap + strip.height
    return sheets
