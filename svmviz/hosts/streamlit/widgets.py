"""Widgets that show a value which lives elsewhere, and report when the user changes it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svmviz.errors import InputError, Message
from svmviz.hosts.streamlit.current import language


def plain(*parts: object) -> str:
    """Markdown that shows these as they are, for anything that came from a user."""
    words = " ".join(
        each.told(language()) if isinstance(each, Message) else str(each) for each in parts
    )
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", words)
    # Streamlit finds links, emoji and icons after escapes are undone. A word joiner parts them.
    return re.sub(r"(\\[:@](?=\S)|www)", "\\1\u2060", escaped)


def row() -> DeltaGenerator:
    return st.container(horizontal=True, wrap=False, gap="xsmall")


def bound(
    name: str, value: Any, change: Callable[[Any], None], may_be_empty: bool = False
) -> dict[str, Any]:
    """The `key` and `on_change` for a widget that should show `value`.

    When the value is changed by something else, the widget gets a new key. Writing to its
    state would not do: a request already on its way carries the old value, and would undo it.
    """
    shown: dict[str, tuple[int, Any, str]] = st.session_state.setdefault("bound", {})
    version, *last = shown.get(name, (0, value, language()))
    if last != [value, language()]:  # no key comes back, or the browser's old value might too
        version += 1
    shown[name], key = (version, value, language()), f"{name}-{version}"

    def on_change() -> None:
        # A widget that has been replaced seems to change when such a request mentions it.
        if shown[name][0] != version or shown[name][1] == st.session_state[key]:
            return
        shown[name] = version, st.session_state[key], language()
        try:
            if may_be_empty or st.session_state[key] is not None:
                change(st.session_state[key])
        except InputError as error:
            st.toast(plain(error))

    return {"key": key, "on_change": on_change}


def choice(
    name: str,
    label: str,
    options: Sequence[Any],
    value: Any,
    change: Callable[[Any], None],
    describe: Callable[[Any], str],
    **more: Any,
) -> None:
    index = options.index(value) if value in options else None
    st.selectbox(
        label, options, index, describe, filter_mode=None, **bound(name, value, change), **more
    )


def number(name: str, label: str, value: float, change: Callable[[Any], None], **more: Any) -> None:
    style = "%d" if isinstance(value, int) else "%.12g"
    st.number_input(label, value=value, format=style, **bound(name, value, change), **more)
