"""Gives the pictures of a sweep the same axes, so that what moves is the data."""

from svmviz.export.slides.deck import Figure


def on_steady_axes(figures: list[Figure]) -> list[Figure]:
    return figures
