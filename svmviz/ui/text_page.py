"""A page that is only Markdown."""

import streamlit as st

from svmviz.content import page
from svmviz.ui import shell
from svmviz.ui.component import show_component, take_edits
from svmviz.workspace.link import TextLink


def show_text(name: str) -> None:
    shell.open_page(name)
    st.container(width=820, key="text_page").markdown(page(name))
    link, key = TextLink(shell.desk()), f"text-{name}"
    show_component("textpage", key, link.reply(take_edits(link, key)))
    shell.show_trouble()
