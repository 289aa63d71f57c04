"""Point sets that fit the lessons."""

from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import Points


def two_classes(positive: list[tuple[float, float]], negative: list[tuple[float, float]]) -> Points:
    return Points([(*x, 1) for x in positive] + [(*x, -1) for x in negative])


def generated(preset: str, size: int, noise: float, seed: int = 0) -> Points:
    return PRESETS[preset].points(Recipe(size, noise, seed))


TEXTBOOK = PRESETS["textbook"].points()
# Separable, with three support vectors and a margin that is not obvious to the eye.
SEPARABLE = two_classes(
    positive=[(-0.5, 1.5), (1.5, 0.5), (1, 2), (2.5, 1.5)],
    negative=[(-0.5, -0.5), (-2, -0.5), (0.5, -2), (-1.5, -1.5)],
)
# No line separates these. At C = 1 all three KKT cases occur.
OVERLAPPING = two_classes(
    positive=[(-0.5, 1.5), (1.5, 0.5), (1, 2), (2.5, 1.5), (-0.8, -0.4)],
    negative=[(0.3, 0.1), (-2, -0.2), (0.5, -2), (-1.5, -1.5), (1, -1)],
)
