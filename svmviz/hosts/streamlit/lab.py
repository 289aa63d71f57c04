"""The Lab page."""

import streamlit as st

from svmviz.hosts.streamlit import shell, sidebar
from svmviz.hosts.streamlit.component import take_edits
from svmviz.hosts.streamlit.export import export_controls
from svmviz.hosts.streamlit.mounting import show_component
from svmviz.hosts.streamlit.own_data import import_dialog, own_data_controls
from svmviz.hosts.streamlit.share import share_dialog
from svmviz.session.lab_link import LabLink


def show_lab() -> None:
    shell.open_page("lab")
    desk = shell.desk()
    if "link" not in st.session_state:
        st.session_state.link = LabLink(desk)
    link: LabLink = st.session_state.link

    # The player goes first: the picture is what the user is waiting for.
    show_component("player", "player", b"null")
    with st.container(key="keeper"):
        _wire(link)
    with st.sidebar:
        sidebar.task_control(desk)
        sidebar.data_controls(desk.current)
        own_data_controls(link.importing, link.sharing)
        sidebar.standardise_control(desk.current)
        sidebar.model_controls(desk.current)
        sidebar.solver_controls(desk.current)
    # Streamlit shows one dialog at a time.
    if not (shell.show_trouble() or import_dialog(link.importing) or share_dialog(link.sharing)):
        export_controls(link.exporting, desk)


@st.fragment
def _wire(link: LabLink) -> None:
    """Carries the player's requests and their replies, without running the rest of the page.

    The player itself stays outside, because Streamlit sometimes mounts a fragment afresh.
    """
    before = link.surroundings
    request = take_edits(link, "wire")
    shell.follow(link)
    if link.surroundings != before:
        st.rerun()
    show_component("wire", "wire", link.reply(request))
