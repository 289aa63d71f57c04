"""What every page starts with: its set-up, its menu and the visitor's workspace."""

from pathlib import Path

import streamlit as st

from svmviz.content import text
from svmviz.data.presets import OPENING_PRESET, PRESETS
from svmviz.workspace.editing import Workspace

PAGES = {"lab": "app.py", "guide": "pages/guide.py"}
_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'shell.css').read_text(encoding='utf-8')}</style>"
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")


def open_page(name: str) -> None:
    st.set_page_config(
        page_title=text("app.title", page=text(f"page.{name}")),
        page_icon=_ICON,
        layout="wide",
        initial_sidebar_state=264,
    )
    st.html(_STYLE)
    with st.sidebar.container(horizontal=True, gap="xsmall"):
        for page, file in PAGES.items():
            st.page_link(file, label=text(f"page.{page}"))


def workspace() -> Workspace:
    """It lasts from page to page. The address is read once, on arrival."""
    if "workspace" not in st.session_state:
        preset = st.query_params.get("preset", OPENING_PRESET).lower()
        if preset not in PRESETS:
            st.toast(text("app.unknown_preset", choices=", ".join(PRESETS)), duration="long")
            preset = OPENING_PRESET
        st.session_state.workspace = Workspace(preset)
    found: Workspace = st.session_state.workspace
    return found
