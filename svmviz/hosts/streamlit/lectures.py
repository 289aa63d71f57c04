"""The page of lectures."""

from functools import partial

from svmviz.hosts.streamlit import shell
from svmviz.hosts.streamlit.carrier import reply_to
from svmviz.hosts.streamlit.current import visitor
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.slides_dialog import slides_export_controls
from svmviz.session.lecture_edits import lecture_named
from svmviz.session.lectures_endpoint import LecturesEndpoint
from svmviz.session.pages import LECTURES


def show_lectures() -> None:
    shell.open_page(LECTURES)
    reply = reply_to(LECTURES, LecturesEndpoint)
    edits = shell.take_host_edits()
    show_component(LECTURES, LECTURES, reply)
    slides_export_controls(edits, partial(lecture_named, visitor().visit))
