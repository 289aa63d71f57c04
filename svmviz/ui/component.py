"""Puts the player on a Streamlit page, with every file served from this machine."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from svmviz.figures.theme import THEMES
from svmviz.player.film import packed
from svmviz.player.kit import MATH_FONT, PLOTLY_JS, STATIC, STYLES
from svmviz.player.markup import Markup
from svmviz.story.lines import Line
from svmviz.ui.widgets import plain
from svmviz.ui.words import language
from svmviz.workspace.link import Link, Request

_MOUNT = Path(__file__).with_name("mount.js")


@cache
def _served(folder: Path) -> str:
    """The address of a folder's files.

    Streamlit serves the folder of any declared v1 component, even one that is never shown.
    The name changes with the files, so that a browser never keeps an outdated one.
    """
    stamps = [
        (file.name, file.stat().st_size, file.stat().st_mtime) for file in sorted(folder.iterdir())
    ]
    name = hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]
    return f"component/{declare_component(name, path=folder).name}"


@cache
def _component(module: str) -> Callable[..., Any]:
    player = _served(STATIC)
    assets: dict[str, object] = {"player": player}
    if module != "textpage":
        assets["styles"] = [f"{player}/{file.name}" for file in STYLES]
        assets["font"] = f"{_served(MATH_FONT.parent)}/{MATH_FONT.name}"
    if draws := module not in ("textpage", "lines"):
        assets["plotly"] = f"{_served(PLOTLY_JS.parent)}/{PLOTLY_JS.name}"
    preamble = f"const ASSETS = {json.dumps(assets)}, MODULE = {json.dumps(module)};\n"
    return st.components.v2.component(
        f"svmviz_{module}",
        html='<p class="sv-loading"><progress></progress></p>\n' if draws else None,
        js=preamble + _MOUNT.read_text(encoding="utf-8"),
        isolate_styles=False,
    )


def take_edits(link: Link, key: str) -> Request:
    """Apply what the player has sent. Call it before drawing anything that shows the scene."""
    request: Request = (st.session_state.get(key) or {}).get("request") or {}
    for refusal in link.receive(request):
        st.toast(plain(refusal))
    return request


def show_component(module: str, key: str, reply: bytes) -> None:
    """`module` is the file in player/static whose default export draws the reply."""
    _component(module)(key=key, data=reply, on_request_change=lambda: None)


def show_html(key: str, markup: str) -> None:
    """The project's own HTML, in the player's styles and with its maths font."""
    show_component("lines", key, packed({"html": markup, "themes": THEMES}))


def show_lines(key: str, lines: Sequence[Line]) -> None:
    parts = "".join(map(Markup(language()).html, lines))
    show_html(key, f'<div class="sv-paper" aria-live="polite"><section>{parts}</section></div>')
