"""Reads what a mode of the Lab shows."""

import re

from tests.reading import words
from tests.session.tab import Tab


def in_mode(mode, **query):
    tab = Tab(**query)
    tab.edit("mode", mode=mode)
    return settled(tab)


def settled(tab):
    """After the work that waits for a pause in the editing."""
    while tab.reply["mode"]["hasMore"]:
        tab.ask()
    return tab


def frame(tab, k=None):
    """By default, the result."""
    k = tab.shown["steps"] + 1 if k is None else k
    return tab.ask(showing=[k])["frames"][str(k)]


def told(tab, lines):
    return words(tab.reply["templates"], lines)


def plain(html):
    return re.sub("<[^>]*>", "", html)


def set_display(tab, **values):
    for name, value in values.items():
        tab.edit("set", name=f"display.{name}", value=value)
    return settled(tab)


def choose(tab, name, words):
    (control,) = (
        each for each in tab.reply["mode"]["controls"] if each["name"] == f"display.{name}"
    )
    return set_display(tab, **{name: next(v for v, label in control["options"] if label == words)})
