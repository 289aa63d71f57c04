"""The page that explains the Lab's screen."""

import streamlit as st

from svmviz.content import page
from svmviz.ui import shell


def show_guide() -> None:
    shell.open_page("guide")
    st.container(width=820).markdown(page("guide"))
