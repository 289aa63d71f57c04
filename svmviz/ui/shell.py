"""What every page starts with: its set-up, its menu and the visitor's workspace."""

from pathlib import Path

import streamlit as st

from svmviz.content import text
from svmviz.data.presets import PRESETS
from svmviz.lessons.course import NAMES, lesson
from svmviz.workspace.desk import Desk
from svmviz.workspace.lesson_link import lend_scene
from svmviz.workspace.link import Link

COURSE = (*NAMES, "notation")
PAGES = {"lab": "app.py"} | {name: f"pages/{name}.py" for name in ("guide", *COURSE)}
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
    with st.sidebar.container(horizontal=True, wrap=False, gap="xxsmall", key="menu"):
        st.page_link(PAGES["lab"], label=text("page.lab"))
        st.page_link(PAGES[NAMES[0]], label=text("page.course"))
        st.page_link(PAGES["guide"], label=text("page.guide"))
    if name in COURSE:
        with st.sidebar.container(gap="xxsmall", key="lessons"):
            for number, page in enumerate(NAMES, 1):
                label = text("page.numbered", number=number, name=text(f"page.{page}"))
                st.page_link(PAGES[page], label=label)
            st.page_link(PAGES["notation"], label=text("page.notation"))


def desk() -> Desk:
    """It lasts from page to page. The address is read once, on arrival."""
    if "desk" not in st.session_state:
        preset = st.query_params.get("preset", "").lower() or None
        if preset and preset not in PRESETS:
            st.toast(text("app.unknown_preset", choices=", ".join(PRESETS)), duration="long")
            preset = None
        st.session_state.desk = Desk(preset)
        if (name := st.query_params.get("lesson")) in NAMES:
            lend_scene(st.session_state.desk, lesson(name))
    found: Desk = st.session_state.desk
    return found


def follow(link: Link) -> None:
    """Go to the page that the user asked the component for, if they did."""
    destination, link.destination = link.destination, None
    if destination and destination.page in PAGES:
        st.switch_page(PAGES[destination.page], query_params=destination.query)
