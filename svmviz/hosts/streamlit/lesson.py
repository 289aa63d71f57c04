"""A lesson's page."""

import streamlit as st

from svmviz.course.contents import lesson
from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.component import take_edits
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.session.lesson_link import LessonLink


def show_lesson(name: str) -> None:
    shell.open_page(name)
    links: dict[str, LessonLink] = st.session_state.setdefault("lesson_links", {})
    if name not in links:
        links[name] = LessonLink(shell.desk(), lesson(name))
    link, key = links[name], f"lesson-{name}"

    request = take_edits(link, key)
    shell.follow(link)
    if not request:  # the learner has just arrived
        link.theme = st.context.theme.type or link.theme
        link.open(st.query_params.get("part"))
    show_component("lesson", key, link.reply(request))
    shell.show_trouble()
