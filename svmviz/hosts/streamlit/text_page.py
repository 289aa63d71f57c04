"""A page that is only Markdown."""

import streamlit as st

from svmviz.content import page
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.current import language


def show_text(name: str) -> None:
    shell.open_page(name)
    shell.keep_session()
    st.container(width=820, key="text_page").markdown(page(name, language()))
