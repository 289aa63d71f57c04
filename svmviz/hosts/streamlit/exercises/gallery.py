"""The gallery of edge cases."""

import streamlit as st

from svmviz.exercises.gallery import CASES, case
from svmviz.exercises.gallery_pictures import picture
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.current import language, session, set_session, text


def show_gallery() -> None:
    shell.open_page("gallery")
    shell.keep_session()
    page = shell.titled("gallery", text("gallery.intro"))
    names = list(CASES)
    for start in range(0, len(names), 3):
        for name, column in zip(
            names[start : start + 3], page.columns(3, border=True), strict=True
        ):
            card = column.container(gap="xxsmall")
            drawn = picture(name, st.context.theme.type or "light", language())
            card.plotly_chart(drawn, height=105, theme=None, config={"staticPlot": True}, key=name)
            is_chosen = card.button(text(f"gallery.title.{name}"), width="stretch")
            card.caption(text(f"gallery.notice.{name}"))
            if is_chosen:
                set_session(session().borrowing(case(name), name))
                shell.open_lab()
