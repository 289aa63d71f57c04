"""What every page starts with: its set-up, its menu and the visitor's workspace."""

import json
import os
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svmviz.content import LANGUAGES, catalogue, language_for
from svmviz.course.contents import NAMES
from svmviz.figures.theme import THEMES, Theme
from svmviz.hosts.streamlit.component import take_edits
from svmviz.hosts.streamlit.launch import LANGUAGE_VARIABLE
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.upload_errors import explain_upload_errors
from svmviz.hosts.streamlit.widgets import bound, plain
from svmviz.hosts.streamlit.words import text
from svmviz.session.address import Query, desk_at
from svmviz.session.desk import Desk
from svmviz.session.link import Link, TextLink

COURSE = (*NAMES, "notation")
PRACTICE = ("gallery", "race", "homework", "mistake")
PAGES = {"lab": "app.py"} | {name: f"pages/{name}.py" for name in ("guide", *COURSE, *PRACTICE)}
_HERE = Path(__file__).parent
_STYLE = (_HERE / "shell.css").read_text(encoding="utf-8")
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")


def open_page(name: str) -> None:
    visitor = desk()
    st.set_page_config(
        page_title=text("app.title", page=text(f"page.{name}")),
        page_icon=_ICON,
        layout="wide",
        initial_sidebar_state=264,
    )
    # Streamlit has no setting for the words of its uploader.
    upload = json.dumps(text("ui.upload"), ensure_ascii=False)
    st.html(f"<style>{_STYLE} :root {{ --sv-upload: {upload}; }}</style>")
    explain_upload_errors()
    with st.sidebar.container(key="language"):
        st.segmented_control(
            text("ui.language"),
            LANGUAGES,
            default=visitor.language,
            required=True,
            format_func=lambda each: catalogue(each)["language.name"],
            label_visibility="collapsed",
            **bound("language", visitor.language, visitor.speak),
        )
    with st.sidebar.container(horizontal=True, wrap=False, gap="xxsmall", key="menu"):
        st.page_link(PAGES["lab"], label=text("page.lab"))
        st.page_link(PAGES[NAMES[0]], label=text("page.course"))
        st.page_link(PAGES[PRACTICE[0]], label=text("page.exercises"))
        st.page_link(PAGES["guide"], label=text("page.guide"))
    if name in COURSE:
        with st.sidebar.container(gap="xxsmall", key="lessons"):
            for number, page in enumerate(NAMES, 1):
                label = text("page.numbered", number=number, name=text(f"page.{page}"))
                st.page_link(PAGES[page], label=label)
            st.page_link(PAGES["notation"], label=text("page.notation"))
    if name in PRACTICE:
        with st.sidebar.container(gap="xxsmall", key="lessons"):
            for page in PRACTICE:
                st.page_link(PAGES[page], label=text(f"page.{page}"))
            if st.button(text("page.drive"), type="tertiary", key="drive"):
                desk().current.apply({"kind": "drive", "after": 0})
                open_lab()


def open_lab(step: int | None = None, phase: str | None = None) -> None:
    """At that step, or else at the result."""
    place = {"step": step, "phase": phase}
    st.switch_page(
        PAGES["lab"], query_params={k: str(v) for k, v in place.items() if v is not None}
    )


def titled(name: str, introduction: str) -> DeltaGenerator:
    page = st.container(key="practice_page", gap="xsmall")
    page.header(text(f"page.{name}"), anchor=False)
    page.markdown(introduction)
    return page


def theme() -> Theme:
    return THEMES[st.context.theme.type or "light"]


def keep_address(page: str, own: Query | None = None) -> None:
    """For a page without a player, before it reads the desk. `own` joins the address."""
    link, key = TextLink(desk(), own or {}), f"text-{page}"
    request = take_edits(link, key)
    with st.container(key="keeper"):
        show_component("textpage", key, link.reply(request))
    show_trouble()


def desk() -> Desk:
    """It lasts from page to page. The address is read once, on arrival."""
    if "desk" not in st.session_state:
        usual = os.environ.get(LANGUAGE_VARIABLE) or st.context.locale
        st.session_state.desk = desk_at(st.query_params.to_dict(), language_for(usual))
    found: Desk = st.session_state.desk
    return found


def follow(link: Link) -> None:
    """Go to the page that the user asked the component for, if they did."""
    destination, link.destination = link.destination, None
    if destination and destination.page in PAGES:
        st.switch_page(PAGES[destination.page], query_params=destination.query)


def show_trouble() -> bool:
    """Says what is wrong with the address, lest an example be taken for its scene."""
    visitor = desk()
    if visitor.trouble is None or visitor.awaits_browser:
        return False

    @st.dialog(text("app.bad_link"), on_dismiss=visitor.dismiss_trouble)
    def dialog() -> None:
        st.markdown(plain(visitor.trouble))
        if st.button(text("app.go_on"), type="primary"):
            visitor.dismiss_trouble()
            st.rerun()

    dialog()
    return True
