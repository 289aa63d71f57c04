"""A lesson's page."""

import streamlit as st

from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.carrier import reply_to
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.slides_dialog import slides_export_controls
from svmviz.session.lesson_endpoint import LessonEndpoint


def show_lesson(name: str) -> None:
    shell.open_page(name)
    key = f"lesson-{name}"
    reply = reply_to(key, lambda: LessonEndpoint(st.context.theme.type or "light"))
    edits = shell.take_host_edits()
    show_component("lesson", key, reply)
    slides_export_controls(edits)
