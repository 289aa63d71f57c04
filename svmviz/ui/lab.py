"""The Lab page."""

import streamlit as st

from svmviz.ui import shell, sidebar
from svmviz.ui.component import show_component, take_edits
from svmviz.ui.export import export_controls
from svmviz.ui.own_data import import_dialog, own_data_controls
from svmviz.ui.share import share_dialog
from svmviz.workspace.lab_link import LabLink


def show_lab() -> None:
    shell.open_page("lab")
    desk = shell.desk()
    if "link" not in st.session_state:
        st.session_state.link = LabLink(desk)
    link: LabLink = st.session_state.link

    request = take_edits(link, "player")
    shell.follow(link)
    # The player goes first: the picture is what the user is waiting for.
    show_component("player", "player", link.reply(request))
    with st.sidebar:
        sidebar.task_control(desk)
        sidebar.data_controls(desk.current)
        own_data_controls(link.importing, link.sharing, desk.current)
        sidebar.model_controls(desk.current)
        sidebar.solver_controls(desk.current)
    # Streamlit shows one dialog at a time.
    if not (shell.show_trouble() or import_dialog(link.importing) or share_dialog(link.sharing)):
        export_controls(link.exporting, desk)
