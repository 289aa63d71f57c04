"""Strings in the visitor's language."""

import streamlit as st

from svmviz import content


def language() -> str:
    desk = st.session_state.get("desk")
    return str(desk.language) if desk else content.DEFAULT_LANGUAGE


def text(key: str, /, **values: object) -> str:
    return content.text(key, language(), **values)
