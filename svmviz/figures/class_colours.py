"""Class +1 is blue and class −1 orange, unless their own names say the opposite."""

import re
from functools import lru_cache

from svmviz.content import LANGUAGES, text
from svmviz.model.scene import Names

_WARMTH = {"orange": 2, "warm": 1, "cool": -1, "blue": -2}


def _warmth(name: str) -> int:
    """How much more like orange than blue the name is, in any language."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()
    for colour, warmth in _WARMTH.items():
        words = " ".join(text(f"colour_names.{colour}", each) for each in LANGUAGES).split()
        if re.search(rf"(?<![a-z])(dark|light)?({'|'.join(words)})s?(?![a-z])", spaced):
            return warmth
    return 0


@lru_cache(maxsize=64)
def swaps_colours(names: Names) -> bool:
    return names.has_classes and _warmth(names.positive) > _warmth(names.negative)
