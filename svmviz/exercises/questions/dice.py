"""Random choices that are the same in every Python."""

import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    """Python promises to keep the stream of random(), but not that of shuffle or choice."""

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def pick(self, items: Iterable[T]) -> T:
        listed = list(items)
        return listed[int(self.random() * len(listed))]
