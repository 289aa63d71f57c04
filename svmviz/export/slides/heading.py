"""A video has no title or caption, so each of its pictures says itself where it has come to."""

from dataclasses import replace

from svmviz.export.slides.deck import Figure
from svmviz.figures.theme import THEMES, merged

HEIGHT = 26  # px


def headed(figure: Figure, words: str, theme: str) -> Figure:
    """`words` are in Plotly's markup."""
    layout = figure.plot["layout"]
    font = {"size": 17, "weight": 600, "color": THEMES[theme].ink}
    # From the left, so that a name stays put while its number changes its length.
    place = {"x": 0, "xanchor": "left", "xref": "paper", "y": 1, "yanchor": "top"}
    title = {"text": words, "font": font, "pad": {"t": 6}} | place
    changes = {"title": title, "margin": {"t": layout["margin"]["t"] + HEIGHT}}
    return replace(figure, plot=figure.plot | {"layout": merged(layout, changes)})
