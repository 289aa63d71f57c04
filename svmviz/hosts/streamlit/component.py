"""What goes to and from a page's components."""

from collections.abc import Sequence

import streamlit as st

from svmviz.explain.lines import Line
from svmviz.figures.theme import THEMES
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.widgets import plain
from svmviz.hosts.streamlit.words import language
from svmviz.player.frames import packed
from svmviz.player.markup import Markup
from svmviz.session.link import Link, Request


def take_edits(link: Link, key: str) -> Request:
    """Apply what the player has sent. Call it before drawing anything that shows the scene."""
    request: Request = (st.session_state.get(key) or {}).get("request") or {}
    for refusal in link.receive(request):
        st.toast(plain(refusal))
    return request


def show_html(key: str, markup: str) -> None:
    """The project's own HTML, in the player's styles and with its maths font."""
    show_component("lines", key, packed({"html": markup, "themes": THEMES}))


def show_lines(key: str, lines: Sequence[Line]) -> None:
    parts = "".join(map(Markup(language()).html, lines))
    show_html(key, f'<div class="sv-paper" aria-live="polite"><section>{parts}</section></div>')
